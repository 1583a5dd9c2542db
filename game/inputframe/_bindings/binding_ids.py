"""Functions that match the ids in a saved file to the bindings of the current asset.

A binding without an id gets a derived id, `PREFIX:RANK:DEFAULT`. Bindings with the same prefix are
siblings, which have the same action, device kind and part.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from inputframe._model.asset import ActionSpec, CompositeBinding, InputAsset, InputBinding

_DERIVED_ID = re.compile(r"\A(.*):(\d+):([^:]*)\Z", re.DOTALL)
# Replacement templates for `_DERIVED_ID`.
_WHOLE_ID = r"\g<0>"
_WITHOUT_RANK = r"\1::\3"
_WITHOUT_DEFAULT = r"\1:\2:"


class OverrideTarget(NamedTuple):
    """A binding or composite that a saved entry can override."""

    action: ActionSpec
    entry: InputBinding | CompositeBinding
    #: Whether only the rank of the saved id matched, so that the default control has changed.
    has_new_default: bool = False


def iterate_targets(asset: InputAsset) -> Iterator[OverrideTarget]:
    for action in asset.actions.values():
        for entry in action.entries:
            yield OverrideTarget(action, entry)
            if isinstance(entry, CompositeBinding):
                yield from (OverrideTarget(action, part) for part in entry.parts)


def match_ids(asset: InputAsset, saved_ids: Collection[str]) -> dict[str, OverrideTarget]:
    """Return the matching target in `asset` for each id in `saved_ids`, omitting unmatched ids.

    Ids are matched exactly first, then by default control, then by rank.
    """
    known_ids = _list_known_ids(asset)
    matches: dict[str, OverrideTarget] = {}
    for template in (_WHOLE_ID, _WITHOUT_RANK, _WITHOUT_DEFAULT):
        matched_ids = {target.entry.id for target in matches.values()}
        index = {_DERIVED_ID.sub(template, key): target for key, target in reversed(known_ids)}
        for saved_id in saved_ids:
            target = index.get(_DERIVED_ID.sub(template, saved_id.casefold()))
            if target and saved_id not in matches and target.entry.id not in matched_ids:
                matches[saved_id] = target._replace(has_new_default=template == _WITHOUT_DEFAULT)
                matched_ids.add(target.entry.id)
    return matches


def find_siblings(asset: InputAsset, saved_ids: Collection[str]) -> set[str]:
    """Return the binding ids in `asset` that share a prefix with a derived id in `saved_ids`."""
    prefixes = {match[1] for key in saved_ids if (match := _DERIVED_ID.match(key.casefold()))}
    if not prefixes:
        return set()
    return {
        target.entry.id
        for key, target in _list_known_ids(asset)
        if (match := _DERIVED_ID.match(key)) and match[1] in prefixes
    }


def _list_known_ids(asset: InputAsset) -> list[tuple[str, OverrideTarget]]:
    """Return `(case-folded id, target)` pairs for `asset`, with former action names first."""
    targets = list(iterate_targets(asset))
    former_ids = [
        (former_name + target.entry.id.removeprefix(target.action.name), target)
        for target in targets
        if target.entry.id.startswith(f"{target.action.name}:")
        for former_name in target.action.former_names
    ]
    current_ids = [(target.entry.id, target) for target in targets]
    return [(key.casefold(), target) for key, target in (*former_ids, *current_ids)]
