"""Functions that resolve conflicts between default bindings and the player's overrides."""

from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import islice

from inputframe._assets.secondary_bindings import pair_bindings
from inputframe._bindings.conflicts import Overrides
from inputframe._bindings.rules import BindingChange, RebindError, RebindRules, Resolution
from inputframe._model.asset import InputAsset, InputBinding
from inputframe._model.controls import CATALOG, InputControl, expand_control, get_traits
from inputframe._model.labels import PadFamily, get_control_label
from inputframe._model.translation import mark_translatable, translate

# Each move rebuilds the conflict index. A game update adds a few conflicts, not dozens.
_MAX_MOVES = 32
_MAX_CANDIDATES = 32
_SHARED_NOTICE = mark_translatable(
    "You chose {control} for {action}, and the game now uses it for {other} too."
)
_CLEARED_NOTICE = mark_translatable("You chose {control} for {action}, so {other} does not use it.")
_MOVED_NOTICE = mark_translatable(
    "You chose {control} for {action}, so {other} is on {new_control}."
)


def find_default_conflicts(
    asset: InputAsset, rules: RebindRules, overrides: Overrides
) -> Iterator[tuple[InputBinding, InputBinding]]:
    """Yield each pair of a default in `asset` and a binding in `overrides` that conflict.

    `rules` detects the conflicts.
    """
    if not overrides:
        return
    for binding in asset.bindings.values():
        if binding.id not in overrides and not binding.is_modifier:
            conflicts = rules.iterate_overridden_conflicts(overrides, binding)
            for other in conflicts:
                if other.action != binding.action or rules.is_for_other_player(binding, other):
                    yield binding, other
                    break


def resolve_default_conflicts(
    asset: InputAsset, rules: RebindRules, overrides: Overrides, accepted_ids: Container[str]
) -> tuple[Overrides, list[str]]:
    """Rebind each default of `asset` that conflicts with `overrides`, except `accepted_ids`.

    Return the new overrides, and a notice for the player about each conflict. `rules` validates
    each change.
    """
    conflicts = find_default_conflicts(asset, rules, overrides)
    new_conflicts = [pair for pair in conflicts if pair[0].id not in accepted_ids]
    notices = []
    for index, (binding, overridden) in enumerate(new_conflicts):
        if binding.id in overrides:  # It moved with a linked binding.
            continue
        is_movable = index < _MAX_MOVES
        moves = (
            _plan_default_rebind(asset, rules, overrides, binding, overridden) if is_movable else []
        )
        if not moves:
            template = _SHARED_NOTICE
        else:
            overrides = {**overrides, **{move.binding.id: move.new for move in moves}}
            template = _MOVED_NOTICE if moves[0].new else _CLEARED_NOTICE
        notices.append(
            translate(
                template,
                control=format_control(binding.control),
                action=rules.get_row_label(overridden),
                other=rules.get_row_label(binding),
                new_control=format_control(moves[0].new if moves else None),
            )
        )
    return overrides, notices


def format_control(control: InputControl | None) -> str:
    return get_control_label(control, PadFamily.GENERIC, {}) if control else translate("no control")


def _plan_default_rebind(
    asset: InputAsset,
    rules: RebindRules,
    overrides: Overrides,
    binding: InputBinding,
    overridden: InputBinding,
) -> list[BindingChange]:
    """Return the changes that resolve the conflict of `binding` with `overridden`.

    In order of preference, `binding` gets a default control that `overrides` replaced, no control,
    or an unused control of the same kind. A secondary binding is cleared in preference to those.
    `asset` supplies the defaults, and `rules` validates each change.
    """
    schemes = [scheme for scheme in asset.schemes.values() if scheme.includes_binding(binding)]
    default_controls = (
        asset.bindings[binding_id].control for binding_id in (overridden.id, *overrides)
    )
    vacated_controls = [control for control in islice(default_controls, _MAX_CANDIDATES) if control]
    is_secondary = any(
        binding == secondary
        for scheme in schemes
        for _, secondary in pair_bindings(asset.actions[binding.action], scheme)
    )
    for control in (
        *([None] if is_secondary else []),
        *vacated_controls,
        None,
        *_list_similar_controls(binding),
    ):
        if control and (
            not any(scheme.includes_control(control) for scheme in schemes)
            or rules.find_conflicts(overrides, binding, control)
        ):
            continue
        with suppress(RebindError):
            return rules.plan_changes(overrides, binding, control, Resolution.SHARE)
    return []


def _list_similar_controls(binding: InputBinding) -> list[InputControl]:
    """Return controls of the same device and kind as the default of `binding`."""
    if binding.control is None:
        return []
    default = expand_control(binding.control)[0]
    traits = get_traits(default)
    names = (name for name, other in CATALOG[default.device].items() if other[:2] == traits[:2])
    return [default._replace(name=name) for name in islice(names, _MAX_CANDIDATES)]
