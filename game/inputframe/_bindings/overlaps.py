"""Finds the bindings of other maps that a change would trigger along with the changed binding."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from inputframe._bindings.conflicts import Overrides, is_overlapping
from inputframe._bindings.rules import BindingChange, RebindRules
from inputframe._model.asset import ActionMap, ActionSpec, InputAsset, InputBinding


class BindingOverlap(NamedTuple):
    """After `change`, one control drives both `change.binding` and `other`, of another map."""

    change: BindingChange
    other: InputBinding


def find_overlaps(
    asset: InputAsset, rules: RebindRules, overrides: Overrides, changes: Sequence[BindingChange]
) -> list[BindingOverlap]:
    """Return the overlaps that `changes` add to `overrides`, between maps that can both be enabled.

    Two actions that share a default control do so deliberately, and are omitted.
    """
    new_overrides = {**overrides, **{change.binding.id: change.new for change in changes}}
    overlaps = []
    for change in changes:
        action = asset.actions[change.binding.action]
        map_names = [
            name
            for name, action_map in asset.maps.items()
            if _can_both_be_enabled(asset.maps[action.map], action_map)
        ]
        overlaps += [
            BindingOverlap(change, other)
            for other in rules.find_in_maps(new_overrides, change.binding, map_names)
            if not _has_common_default(action, asset.actions[other.action])
        ]
    return overlaps


def _can_both_be_enabled(own_map: ActionMap, other_map: ActionMap) -> bool:
    """A map that is not rebindable counts as a menu, which replaces the other maps."""
    is_exclusive = own_map.exclusive_group and own_map.exclusive_group == other_map.exclusive_group
    return other_map != own_map and other_map.rebindable and not is_exclusive


def _has_common_default(first: ActionSpec, second: ActionSpec) -> bool:
    return not any(binding.part for binding in first.iterate_bindings()) and any(
        not other.part and is_overlapping(binding.control, other.control)
        for binding, other in product(first.iterate_bindings(), second.iterate_bindings())
    )
