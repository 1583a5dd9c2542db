"""Functions that keep an override active after a game update removes the overridden binding."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from inputframe._bindings.binding_ids import find_siblings
from inputframe._bindings.conflicts import Overrides
from inputframe._bindings.rules import RebindError, RebindRules
from inputframe._model.asset import InputAsset, InputBinding
from inputframe._model.paths import PathError, parse_path

#: Appended to the `action` of a saved entry whose binding was removed, after its notice is shown.
REMOVED_SUFFIX = " (removed binding)"
# Each lookup reads the whole asset. An update removes a few overridden bindings, not dozens.
_MAX_RETAINED = 32


def get_removed_action(asset: InputAsset, entry: Mapping[str, str]) -> str | None:
    """Return the name of the action of `entry` if `asset` no longer has the entry's binding.

    Otherwise return None.
    """
    action = asset.find_action(entry["action"].removesuffix(REMOVED_SUFFIX))
    return action.name if action and entry["action"].endswith(REMOVED_SUFFIX) else None


def create_retained_bindings(
    asset: InputAsset,
    rules: RebindRules,
    overrides: Overrides,
    entries: Iterable[Mapping[str, str]],
) -> dict[str, list[InputBinding]]:
    """Return extra bindings by action name, for the `entries` whose binding is not in `asset`.

    Each extra binding is a copy of a sibling binding with the entry's control. An entry is skipped
    if the control conflicts with a binding under `overrides` and `rules`, or if the entry has no
    sibling outside a composite.
    """
    retained: dict[str, list[InputBinding]] = {}
    removed = [entry for entry in entries if get_removed_action(asset, entry)]
    for entry in removed[:_MAX_RETAINED]:
        sibling_ids = sorted(find_siblings(asset, [entry["id"]]) & asset.bindings.keys())
        sibling = asset.bindings[sibling_ids[0]] if sibling_ids else None
        if sibling is None or sibling.part:
            continue
        with suppress(PathError, RebindError):
            control = parse_path(entry["path"])
            rules.check_control(sibling, control)
            if not rules.find_conflicts(overrides, sibling, control):
                binding = sibling._replace(id=entry["id"], path=str(control), control=control)
                retained.setdefault(sibling.action, []).append(binding)
    return retained
