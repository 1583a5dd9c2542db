"""`RebindRules`, which validates and plans binding changes, and the related result types."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from inputframe._assets.binding_validator import get_expected_type, is_compatible
from inputframe._bindings.conflicts import (
    ConflictCategory,
    ConflictDetector,
    Overrides,
    is_button_control,
    is_overlapping,
)
from inputframe._bindings.row_labels import format_row_label
from inputframe._model.asset import TRIGGER_PART, InputBinding
from inputframe._model.controls import HALVES, ControlKind, InputControl, get_traits
from inputframe._model.errors import InputFrameError
from inputframe._model.translation import mark_translatable, translate
from inputframe.interactions import Hold, SlowTap


class Refusal(StrEnum):
    """The reason why a binding change is rejected."""

    PROTECTED = "protected"
    FIXED = "fixed"
    RESERVED = "reserved"
    DOES_NOT_FIT = "does not fit"
    COLLIDES_WITH_FIXED = "collides with a fixed binding"
    PART_OF_A_STICK = "part of a stick"
    WOULD_UNBIND = "would unbind"
    CANNOT_BE_HELD = "cannot be held"
    OTHER_PLAYER = "used by another player"


_OPPOSITE_PARTS = ({"negative", "positive"}, {"left", "right"}, {"up", "down"})
_REFUSAL_MESSAGES = {
    Refusal.PROTECTED: mark_translatable("{action} cannot be changed"),
    Refusal.FIXED: mark_translatable("that control of {action} cannot be changed"),
    Refusal.RESERVED: mark_translatable("{control} is kept for {action}"),
    Refusal.DOES_NOT_FIT: mark_translatable("{control} does not suit {action}"),
    Refusal.COLLIDES_WITH_FIXED: mark_translatable("{control} is always used for {action}"),
    Refusal.PART_OF_A_STICK: mark_translatable("{control} overlaps the directions of {action}"),
    Refusal.WOULD_UNBIND: mark_translatable("{action} would have no control"),
    Refusal.CANNOT_BE_HELD: mark_translatable("{control} cannot be held, as {action} requires"),
    Refusal.OTHER_PLAYER: mark_translatable("another player uses {control} for {action}"),
}


class RebindError(InputFrameError, ValueError):
    """The exception for a rejected binding change.

    `reason` is the cause, `action` is the label of the affected action, and `control` is the
    rejected control.
    """

    def __init__(self, reason: Refusal, action: str, control: InputControl | None) -> None:
        super().__init__(reason, action, control)
        self.reason = reason
        self.action = action
        self.control = control

    def format_message(self, control_name: str) -> str:
        """Return the player-facing message for `reason`, with `action` and `control_name`."""
        return translate(_REFUSAL_MESSAGES[self.reason], action=self.action, control=control_name)

    def __str__(self) -> str:
        return self.format_message(str(self.control))


class Resolution(StrEnum):
    """The strategy for resolving a conflict with another action bound to the same control.

    `SHARE` acts as `EXCHANGE` for another player's binding, and for the opposite direction.
    """

    EXCHANGE = "exchange"
    SHARE = "share"
    TAKE = "take"


class BindingChange(NamedTuple):
    """A change of the control of `binding` from `old` to `new`."""

    binding: InputBinding
    old: InputControl | None
    new: InputControl | None


class RebindRules(ConflictDetector):
    def get_row_label(self, binding: InputBinding) -> str:
        actions = self._asset.actions
        linked_actions = [actions[linked.action] for linked in self.get_linked_bindings(binding)]
        return format_row_label(linked_actions, binding)

    def check_binding_editable(self, binding: InputBinding) -> None:
        if self._asset.actions[binding.action].protected:
            raise self._create_error(Refusal.PROTECTED, binding, None)
        if binding.fixed:
            raise self._create_error(Refusal.FIXED, binding, None)

    def check_control(self, binding: InputBinding, control: InputControl | None) -> None:
        """Raise `RebindError` if `control` is invalid for `binding`, regardless of overrides."""
        self.check_binding_editable(binding)
        if control is None or control == self._asset.bindings[binding.id].control:
            return
        expected_type = get_expected_type(self._asset.actions[binding.action].type, binding.part)
        if not is_compatible(control, expected_type) or control.name == "anyKey":
            raise self._create_error(Refusal.DOES_NOT_FIT, binding, control)
        for reserved in self._reserved_bindings:
            if is_overlapping(control, reserved.control):
                raise self._create_error(Refusal.RESERVED, reserved, control)

    def check_conflicts(
        self, overrides: Overrides, binding: InputBinding, control: InputControl | None
    ) -> None:
        """Raise `RebindError` if setting `binding` to `control` causes an unresolvable conflict.

        `overrides` gives the current controls of the other bindings.
        """
        if control is None or control == self._asset.bindings[binding.id].control:
            return
        opposite_category = (
            ConflictCategory.ANALOG if is_button_control(control) else ConflictCategory.BUTTON
        )
        for other in self._iterate_conflicts(
            overrides, binding, control, (ConflictCategory.LOCKED, opposite_category)
        ):
            other_control = self.get_control(overrides, other)
            if self._is_fixed_or_protected(other):
                raise self._create_error(Refusal.COLLIDES_WITH_FIXED, other, control)
            if other_control and is_button_control(other_control) != is_button_control(control):
                raise self._create_error(Refusal.PART_OF_A_STICK, other, control)

    def check_action_bound(self, overrides: Overrides, binding: InputBinding) -> None:
        """Raise `RebindError` if `overrides` leaves the action or part of `binding` unbound.

        Each scheme is checked separately.
        """
        default = self._asset.bindings[binding.id]
        if default.control is None:  # It may be the substitute of a binding that was cleared.
            for other in self._asset.actions[binding.action].iterate_bindings():
                if other.control and other.id in overrides:
                    self.check_action_bound(overrides, other)
            return
        # A standalone binding can substitute for any binding; a part only for the same part.
        is_standalone = default.part in ("", TRIGGER_PART)
        parts = ("", TRIGGER_PART) if is_standalone or default.is_modifier else ("", default.part)
        substitutes = [
            (other, control)
            for other in self._asset.actions[binding.action].iterate_bindings()
            if (other.id == binding.id or other.part in parts)
            and (control := self.get_control(overrides, other))
            and all(
                self.get_control(overrides, modifier) for modifier in self._get_modifiers(other)
            )
        ]
        schemes = [
            scheme
            for scheme in self._asset.schemes.values()
            if scheme.includes_binding(default) and scheme.includes_control(default.control)
        ]
        # A binding that the asset assigns to a scheme must be on one of that scheme's devices.
        if not substitutes or not all(
            any(
                scheme.includes_binding(other)
                and (scheme.includes_control(control) or not other.schemes)
                for other, control in substitutes
            )
            for scheme in schemes
        ):
            raise self._create_error(Refusal.WOULD_UNBIND, binding, None)

    def plan_changes(
        self,
        overrides: Overrides,
        binding: InputBinding,
        control: InputControl | None,
        resolution: Resolution,
    ) -> list[BindingChange]:
        """Return the changes to `overrides` that set `binding` to `control` under `resolution`.

        Raises `RebindError` if the change is rejected.
        """
        self.check_control(binding, control)
        self.check_conflicts(overrides, binding, control)
        old_control = self.get_control(overrides, binding)
        new_controls = {linked.id: control for linked in self.get_linked_bindings(binding)}
        replacement = None if resolution is Resolution.TAKE else old_control
        if control != old_control:
            for conflict in self.find_conflicts(overrides, binding, control):
                if resolution is not Resolution.SHARE or not self._can_share(binding, conflict):
                    for linked in self.get_linked_bindings(conflict):
                        new_controls[linked.id] = replacement
        new_overrides = {**overrides, **new_controls}
        for target in map(self._asset.bindings.__getitem__, new_controls):
            if self.is_for_other_player(binding, target):
                try:
                    self.check_action_bound(new_overrides, target)
                except RebindError:
                    raise self._create_error(Refusal.OTHER_PLAYER, target, control) from None
        changes = []
        for binding_id, new_control in new_controls.items():
            target = self._asset.bindings[binding_id]
            self.check_override(new_overrides, target)
            if new_control != self.get_control(overrides, target):
                self._check_hold(target, new_control)
                self._check_opposite(new_overrides, target)
            changes.append(BindingChange(target, self.get_control(overrides, target), new_control))
        return [change for change in changes if change.old != change.new]

    def _can_share(self, binding: InputBinding, other: InputBinding) -> bool:
        return not (self._is_opposite(binding, other) or self.is_for_other_player(binding, other))

    def _is_opposite(self, binding: InputBinding, other: InputBinding) -> bool:
        composites = self._composites_by_part_id
        return {binding.part, other.part} in _OPPOSITE_PARTS and (
            composites[binding.id] is composites[other.id]
        )

    def _check_opposite(self, overrides: Overrides, binding: InputBinding) -> None:
        """Raise `RebindError` if the opposite direction has its control, which cancels both."""
        for other in self.find_conflicts(overrides, binding, overrides[binding.id]):
            if self._is_opposite(binding, other):
                raise self._create_error(Refusal.WOULD_UNBIND, binding, None)

    def check_override(self, overrides: Overrides, binding: InputBinding) -> None:
        control = self.get_control(overrides, binding)
        self.check_control(binding, control)
        self.check_conflicts(overrides, binding, control)
        self.check_action_bound(overrides, binding)
        for other in (
            self.find_conflicts(overrides, binding, control) if self.player_schemes else ()
        ):
            is_default = (control, self.get_control(overrides, other)) == (
                binding.control,
                other.control,
            )
            if self.is_for_other_player(binding, other) and not is_default:
                raise self._create_error(Refusal.OTHER_PLAYER, other, control)

    def _check_hold(self, binding: InputBinding, control: InputControl | None) -> None:
        """Raise `RebindError` if `binding` must be held, and `control` only reports movement."""
        if not _is_momentary(control) or _is_momentary(binding.control):
            return
        action = self._asset.actions[binding.action]
        composite = self._composites_by_part_id.get(binding.id, binding)
        interactions = (*action.interactions, *composite.interactions, *binding.interactions)
        if (
            action.needs_hold
            or "toggle" in action.preferences
            or binding.is_modifier
            or binding.part in HALVES
            or any(isinstance(interaction, Hold | SlowTap) for interaction in interactions)
        ):
            raise self._create_error(Refusal.CANNOT_BE_HELD, binding, control)

    def remove_override(
        self, overrides: Overrides, binding: InputBinding
    ) -> dict[str, InputControl | None]:
        """Return `overrides` with `binding` reset, and any swap involving `binding` reverted."""
        remaining = dict(overrides)
        self._revert_override(remaining, binding)
        return remaining

    def _revert_override(
        self, overrides: dict[str, InputControl | None], binding: InputBinding
    ) -> list[str]:
        # This only removes keys, so the cached conflict index remains a valid superset.
        reverted_ids = []
        pending = [binding]
        while pending:
            for linked in self.get_linked_bindings(pending.pop()):
                if linked.id in overrides:
                    del overrides[linked.id]
                    reverted_ids.append(linked.id)
                    pending += self.iterate_overridden_conflicts(overrides, linked)
        return reverted_ids

    def drop_invalid_overrides(self, overrides: Overrides) -> tuple[Overrides, dict[str, str]]:
        """Return the valid subset of `overrides`, and the reason for each dropped binding id."""
        remaining = dict(overrides)
        drop_reasons: dict[str, str] = {}
        is_stable = False
        while not is_stable:
            is_stable = True
            for binding_id in tuple(remaining):
                try:
                    if binding_id in remaining:
                        self.check_override(remaining, self._asset.bindings[binding_id])
                except RebindError as error:
                    reverted_ids = self._revert_override(
                        remaining, self._asset.bindings[binding_id]
                    )
                    reason = translate(
                        "it goes with a change that is refused: {reason}", reason=error
                    )
                    drop_reasons |= dict.fromkeys(reverted_ids, reason)
                    drop_reasons[binding_id] = str(error)
                    is_stable = False
        return remaining, drop_reasons

    def _create_error(
        self, reason: Refusal, binding: InputBinding, control: InputControl | None
    ) -> RebindError:
        return RebindError(reason, self.get_row_label(binding), control)

    @cached_property
    def _reserved_bindings(self) -> list[InputBinding]:
        """The bindings of protected actions in rebindable maps, whose controls are reserved."""
        return [
            binding
            for action in self._asset.actions.values()
            if action.protected and self._asset.maps[action.map].rebindable
            for binding in action.iterate_bindings()
            if not self._get_modifiers(binding)
        ]


def _is_momentary(control: InputControl | None) -> bool:
    kinds = (ControlKind.WHEEL, ControlKind.MOTION)
    return control is not None and get_traits(control).control_kind in kinds
