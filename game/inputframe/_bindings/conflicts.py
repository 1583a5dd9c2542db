"""`ConflictDetector`, which finds bindings whose controls overlap."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from itertools import product
from typing import cast

from inputframe._model.asset import CompositeBinding, InputAsset, InputBinding
from inputframe._model.controls import (
    PAD_DEVICES,
    ControlType,
    InputControl,
    get_primitives,
    get_traits,
)

#: The overridden controls, by binding id. None means that the binding is unbound.
#: The conflict index is cached by the mapping's identity, so never add a key to an existing one.
Overrides = Mapping[str, InputControl | None]


class ConflictCategory(StrEnum):
    LOCKED = "fixed or protected"
    BUTTON = "button"
    ANALOG = "axis or stick"


#: Bindings by map name, primitive control and category.
_ConflictIndex = dict[tuple[str, InputControl, ConflictCategory], list[InputBinding]]


class ConflictDetector:
    def __init__(self, asset: InputAsset) -> None:
        self._asset = asset
        #: The schemes of the players who share the keyboard with the first player.
        self.player_schemes: set[str] = set()
        #: The first player's scheme, or None if that player may use any of the remaining schemes.
        self.first_player_scheme: str | None = None
        self._indexed_overrides: Overrides | None = None
        self._override_index: _ConflictIndex = {}

    def get_control(self, overrides: Overrides, binding: InputBinding) -> InputControl | None:
        return overrides.get(binding.id, self._asset.bindings[binding.id].control)

    def get_linked_bindings(self, binding: InputBinding) -> tuple[InputBinding, ...]:
        """Return `binding` and the bindings linked to `binding`, with the link target first."""
        return self._linked_groups.get(binding.id) or (self._asset.bindings[binding.id],)

    def find_conflicts(
        self, overrides: Overrides, binding: InputBinding, control: InputControl | None
    ) -> list[InputBinding]:
        """Return the bindings that `control` also triggers in the map and schemes of `binding`.

        Other players' bindings on the same device are included, whatever their map. Each binding's
        control is looked up in `overrides` first.
        """
        return list(self._iterate_conflicts(overrides, binding, control))

    def find_in_maps(
        self, overrides: Overrides, binding: InputBinding, map_names: Iterable[str]
    ) -> list[InputBinding]:
        """Return this player's bindings in `map_names` that the control of `binding` triggers."""
        control = self.get_control(overrides, binding)
        buckets = product(self._get_indexes(overrides), ConflictCategory)
        return [
            other
            for other in self._iterate_candidates(overrides, binding, control, map_names, buckets)
            if not binding.is_modifier and self._is_same_input(overrides, binding, other)
        ]

    def is_for_other_player(self, binding: InputBinding, other: InputBinding) -> bool:
        """Return whether `binding` and `other` belong to different players at one keyboard."""
        if self.player_schemes.isdisjoint((*binding.schemes, *other.schemes)):
            return False
        used_schemes = {*self.player_schemes, self.first_player_scheme}
        is_unused = self.first_player_scheme and any(
            used_schemes.isdisjoint(schemes) for schemes in (binding.schemes, other.schemes)
        )
        return not (is_unused or _has_common_scheme(binding, other))

    def iterate_overridden_conflicts(
        self, overrides: Overrides, binding: InputBinding
    ) -> Iterator[InputBinding]:
        """Yield the bindings in `overrides` that conflict with the default control of `binding`."""
        conflicts = self._iterate_conflicts(
            overrides, binding, binding.control, is_overridden_only=True
        )
        return (other for other in conflicts if other.id in overrides)

    def _iterate_conflicts(
        self,
        overrides: Overrides,
        binding: InputBinding,
        control: InputControl | None,
        categories: Iterable[ConflictCategory] = ConflictCategory,
        *,
        is_overridden_only: bool = False,
    ) -> Iterator[InputBinding]:
        """Yield the bindings in `categories` that conflict with `binding` set to `control`.

        Controls are looked up in `overrides` first. `is_overridden_only` excludes bindings without
        an override. Iteration is lazy, because all bindings may share one control.
        """
        indexes = self._get_indexes(overrides)
        if not binding.is_modifier:
            searched_indexes = (self._override_index,) if is_overridden_only else indexes
            buckets = product(searched_indexes, categories)
            yield from self._iterate_overlapping_bindings(overrides, binding, control, buckets)
            return
        if control is None:
            return
        # Chords conflict if their triggers overlap. Yield the modifiers that a resolution changes.
        new_overrides = ChainMap[str, InputControl | None](
            {binding.id: control}, cast("dict[str, InputControl | None]", overrides)
        )
        triggers = (
            part for part in self._composites_by_part_id[binding.id].parts if not part.is_modifier
        )
        for trigger in triggers:
            buckets = product(indexes, ConflictCategory)
            for other_trigger in self._iterate_overlapping_bindings(
                new_overrides, trigger, self.get_control(new_overrides, trigger), buckets
            ):
                for modifier in self._get_modifiers(other_trigger):
                    if is_overlapping(control, self.get_control(overrides, modifier)):
                        yield modifier

    def _iterate_overlapping_bindings(
        self,
        overrides: Overrides,
        binding: InputBinding,
        control: InputControl | None,
        buckets: Iterable[tuple[_ConflictIndex, ConflictCategory]],
    ) -> Iterator[InputBinding]:
        actions = self._asset.actions
        own_maps = dict.fromkeys(
            actions[linked.action].map for linked in self.get_linked_bindings(binding)
        )
        is_shared = self.player_schemes and control and control.device not in PAD_DEVICES
        map_names = self._asset.maps if is_shared else own_maps
        for other in self._iterate_candidates(overrides, binding, control, map_names, buckets):
            if (is_shared and self.is_for_other_player(binding, other)) or (
                actions[other.action].map in own_maps
                and self._is_same_input(overrides, binding, other)
            ):
                yield other

    def _iterate_candidates(
        self,
        overrides: Overrides,
        binding: InputBinding,
        control: InputControl | None,
        map_names: Iterable[str],
        buckets: Iterable[tuple[_ConflictIndex, ConflictCategory]],
    ) -> Iterator[InputBinding]:
        """Yield the bindings of `map_names` on `control`, except `binding` and those linked."""
        seen_ids = {linked.id for linked in self.get_linked_bindings(binding)}
        primitives = sorted(_get_conflict_primitives(control)) if control else ()
        for map_name, (index, category), primitive in product(map_names, buckets, primitives):
            for other in index.get((map_name, primitive, category), ()):
                if other.id not in seen_ids and is_overlapping(
                    control, self.get_control(overrides, other)
                ):
                    seen_ids.add(other.id)
                    yield other

    def _get_indexes(self, overrides: Overrides) -> tuple[_ConflictIndex, _ConflictIndex]:
        if self._indexed_overrides is not overrides:
            self._override_index = self._build_index(overrides.items())
            self._indexed_overrides = overrides
        return self._default_index, self._override_index

    def _is_same_input(
        self, overrides: Overrides, first: InputBinding, second: InputBinding
    ) -> bool:
        """Return whether `first` and `second` have a common scheme and the same modifiers."""
        return _has_common_scheme(first, second) and self._has_same_modifiers(
            overrides, first, second
        )

    def _is_fixed_or_protected(self, binding: InputBinding) -> bool:
        return binding.fixed or self._asset.actions[binding.action].protected

    def _get_modifiers(self, binding: InputBinding) -> list[InputBinding]:
        composite = self._composites_by_part_id.get(binding.id)
        return [part for part in composite.parts if part.is_modifier] if composite else []

    def _has_same_modifiers(
        self, overrides: Overrides, first: InputBinding, second: InputBinding
    ) -> bool:
        first_controls = [self.get_control(overrides, part) for part in self._get_modifiers(first)]
        second_controls = [
            self.get_control(overrides, part) for part in self._get_modifiers(second)
        ]
        return _are_all_controls_overlapped(
            first_controls, second_controls
        ) and _are_all_controls_overlapped(second_controls, first_controls)

    def _build_index(self, controls: Iterable[tuple[str, InputControl | None]]) -> _ConflictIndex:
        index: _ConflictIndex = {}
        for binding_id, control in controls:
            binding = self._asset.bindings[binding_id]
            if control is None or binding.is_modifier:
                continue
            if self._is_fixed_or_protected(binding):
                category = ConflictCategory.LOCKED
            elif is_button_control(control):
                category = ConflictCategory.BUTTON
            else:
                category = ConflictCategory.ANALOG
            map_name = self._asset.actions[binding.action].map
            for primitive in _get_conflict_primitives(control):
                index.setdefault((map_name, primitive, category), []).append(binding)
        return index

    @cached_property
    def _default_index(self) -> _ConflictIndex:
        return self._build_index(
            (binding_id, binding.control) for binding_id, binding in self._asset.bindings.items()
        )

    @cached_property
    def _composites_by_part_id(self) -> dict[str, CompositeBinding]:
        entries = (entry for action in self._asset.actions.values() for entry in action.entries)
        return {
            part.id: entry
            for entry in entries
            if isinstance(entry, CompositeBinding)
            for part in entry.parts
        }

    @cached_property
    def _linked_groups(self) -> dict[str, tuple[InputBinding, ...]]:
        actions = self._asset.actions
        groups: dict[str, tuple[InputBinding, ...]] = {}
        for action in actions.values():
            if not action.linked_to:
                continue
            leaders = actions[action.linked_to].iterate_bindings()
            for leader, follower in zip(leaders, action.iterate_bindings(), strict=False):
                linked_bindings = (*groups.get(leader.id, (leader,)), follower)
                groups.update(
                    dict.fromkeys((linked.id for linked in linked_bindings), linked_bindings)
                )
        return groups


def is_button_control(control: InputControl) -> bool:
    return get_traits(control).type is ControlType.BUTTON


def _get_conflict_primitives(control: InputControl) -> frozenset[InputControl]:
    """Return the primitives of `control`, or none for `anyKey`, which overlaps keys by design."""
    return frozenset() if control.name == "anyKey" else get_primitives(control._replace(pad=0))


def is_overlapping(first: InputControl | None, second: InputControl | None) -> bool:
    if first is None or second is None or (first.pad and second.pad and first.pad != second.pad):
        return False
    return not _get_conflict_primitives(first).isdisjoint(_get_conflict_primitives(second))


def _are_all_controls_overlapped(
    controls: list[InputControl | None], others: list[InputControl | None]
) -> bool:
    """Return whether each of `controls` overlaps one of `others`."""
    return all(any(is_overlapping(control, other) for other in others) for control in controls)


def _has_common_scheme(first: InputBinding, second: InputBinding) -> bool:
    return (
        not first.schemes or not second.schemes or not set(first.schemes).isdisjoint(second.schemes)
    )
