"""The runtime state of an action, which collects a frame's edges and phase changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from typing import Any, cast

from inputframe._model.asset import ActionKind, ActionSpec
from inputframe._model.controls import ControlType
from inputframe._model.fast_tuples import create_tuple
from inputframe._model.frame import ValueMetadata
from inputframe._model.states import (
    BUTTON_AT_REST,
    BUTTON_DISABLED,
    ActionEvent,
    ActionPhase,
    ActionStatus,
    ButtonState,
    PhaseEventName,
)
from inputframe._runtime.binding_compiler import CompiledBinding
from inputframe._runtime.binding_state import (
    INTERRUPT,
    PRESS,
    RELEASE,
    BindingEdge,
    BindingState,
    find_highest_ranked_binding,
)
from inputframe._runtime.frame_builder import FrameBuilder
from inputframe._runtime.input_system import InputSystem
from inputframe._runtime.interaction_group import InteractionGroup
from inputframe._runtime.interaction_state import InteractionState
from inputframe._runtime.source_builder import get_rest_value

Subscriber = Callable[[ActionEvent], object]
Subscription = tuple[PhaseEventName, Subscriber]

_PRESS_EVENTS: tuple[PhaseEventName, ...] = ("started", "performed")
_RELEASE_EVENTS: tuple[PhaseEventName, ...] = ("canceled",)
_get_status = cache(ActionStatus)


class ActionState(ABC):
    def __init__(self, system: InputSystem, builder: FrameBuilder[Any], spec: ActionSpec) -> None:
        self.system = system
        self.spec = spec
        self.rest_value = get_rest_value(spec.type)
        self.is_button = spec.type is ControlType.BUTTON or spec.kind is ActionKind.BUTTON
        self.compiled_bindings: list[CompiledBinding] | None = None
        self.bindings: list[BindingState] = []
        self.groups: list[InteractionGroup] = []
        self.subscriptions: list[Subscription] = []
        #: Each combo that has this action as a step, with that step's name.
        self.combo_steps: list[tuple[InteractionState, str]] = []
        self.last_pressed_binding: BindingState | None = None
        #: The binding to report in the events of interactions.
        self.triggering_binding: BindingState | None = None
        self.is_enabled = False
        #: Whether the next `start_bindings` must ignore controls that are already actuated.
        self.requires_release = False
        self._attribute = spec.attribute
        self._builder = builder
        self._phase_events: set[PhaseEventName] = set()
        #: The name of the interaction that performed in this frame, and its value at that time.
        self._last_perform: tuple[str, Any] | None = None

    @abstractmethod
    def handle_edge(self, binding: BindingState, edge: BindingEdge) -> None: ...

    @abstractmethod
    def write_values(self, values: dict[str, Any]) -> bool: ...

    def mark_dirty(self) -> None:
        self._builder.dirty_writers[self] = None

    def start_bindings(self, *, requires_new_press: bool) -> None:
        self.is_enabled = True
        self.mark_dirty()
        for binding in self.bindings:
            binding.start_observing(requires_new_press=requires_new_press)

    def stop_bindings(self) -> None:
        self.is_enabled = False
        self.mark_dirty()
        for binding in self.bindings:
            binding.stop_observing()
        for group in self.groups:
            group.reset_interactions()

    def list_interaction_states(self) -> list[InteractionState]:
        return [state for group in self.groups for state in group.states]

    def get_active_binding(self) -> BindingState | None:
        """Return the binding that supplies the action's value, or else the last pressed binding."""
        return find_highest_ranked_binding(self.bindings) or self.last_pressed_binding

    def add_subscribers(
        self, subscribers: Mapping[PhaseEventName, Subscriber | None]
    ) -> Callable[[], None]:
        """Add the `subscribers` that are not None, and return a function that unsubscribes them."""
        added = [item for item in subscribers.items() if item[1] is not None]
        remaining = cast("list[Subscription]", added)
        self.subscriptions += remaining

        def remove_subscribers() -> None:
            while remaining:
                self.subscriptions.remove(remaining.pop())

        return remove_subscribers

    def emit_phase_event(
        self, moment: PhaseEventName, value: Any, interaction_name: str | None
    ) -> None:
        if not self.is_enabled and moment != "canceled":
            return
        self._phase_events.add(moment)
        if moment == "performed" and interaction_name:
            self._last_perform = interaction_name, value
        self.mark_dirty()
        if self.subscriptions:
            binding = self.triggering_binding or self.get_active_binding()
            self._queue_event(moment, binding, value, interaction_name)

    def discard_phase_events(self) -> None:
        self._phase_events.clear()

    def _queue_event(
        self,
        moment: PhaseEventName,
        binding: BindingState | None,
        value: Any,
        interaction_name: str | None,
    ) -> None:
        control = binding.get_active_trigger().control if binding else None
        event = ActionEvent(self.spec.name, moment, value, control, interaction_name)
        self.system.pending_callbacks += [
            partial(self._call_subscriber, subscription, event)
            for subscription in self.subscriptions
            if subscription[0] == moment
        ]

    def _call_subscriber(self, subscription: Subscription, event: ActionEvent) -> None:
        # An earlier subscriber in the same frame may have removed the subscription.
        if subscription in self.subscriptions:
            subscription[1](event)

    def _advance_combos(self) -> None:
        for state, step_name in self.combo_steps:
            state.advance_combo(step_name)

    def _consume_status(self) -> ActionStatus:
        """Return the combined status of the interactions, and clear this frame's event flags."""
        phase = ActionPhase.WAITING if self.is_enabled else ActionPhase.DISABLED
        progress, is_buffered = 0.0, False
        for group in self.groups:
            for state in group.states:
                if state.phase is not ActionPhase.WAITING and phase is not ActionPhase.PERFORMED:
                    phase = state.phase
                if state.progress > progress:
                    progress = state.progress
                is_buffered = is_buffered or state.buffered
        moments = self._phase_events
        status = _get_status(
            phase, "started" in moments, "performed" in moments, "canceled" in moments
        )
        if progress or is_buffered or self._last_perform:
            interaction_name, value = self._last_perform or (None, None)
            status = ActionStatus(*status[:4], progress, is_buffered, interaction_name, value)
        moments.clear()
        self._last_perform = None
        return status


class ButtonActionState(ActionState):
    """The runtime state of an action whose value in a frame is a `ButtonState`."""

    def __init__(self, system: InputSystem, builder: FrameBuilder[Any], spec: ActionSpec) -> None:
        super().__init__(system, builder, spec)
        self._down_count = 0
        self._press_time = 0.0
        # This frame's edges, and the duration of the last hold that ended.
        self._press_count = 0
        self._is_released = self._is_interrupted = False
        self._ended_hold_seconds = 0.0

    def get_active_binding(self) -> BindingState | None:
        # A trigger that rests slightly above 0 must not be reported as the source of a tap.
        pressed_bindings = (binding for binding in self.bindings if binding.is_down)
        return find_highest_ranked_binding(pressed_bindings) or self.last_pressed_binding

    def handle_edge(self, binding: BindingState, edge: BindingEdge) -> None:
        if edge is PRESS:
            self.last_pressed_binding = binding
            self._down_count += 1
            if self._down_count > 1:
                return
            self._press_count += 1
            self._press_time = self.system.now
            if self.combo_steps:
                self._advance_combos()
        elif edge is RELEASE or edge is INTERRUPT:
            self._down_count -= 1
            if self._down_count > 0:
                return
            if edge is RELEASE:
                self._is_released = True
            else:
                self._is_interrupted = True
            self._ended_hold_seconds = self.system.now - self._press_time
        else:
            return
        self._builder.dirty_writers[self] = None
        if self.subscriptions and not self.groups:
            for moment in _PRESS_EVENTS if edge is PRESS else _RELEASE_EVENTS:
                self._queue_event(moment, binding, binding.value, None)

    def write_values(self, values: dict[str, Any]) -> bool:
        is_held = self._down_count > 0
        press_count = self._press_count
        is_pressed = press_count > 0
        has_ended = self._is_released or self._is_interrupted
        is_changing = is_held or has_ended
        if self.groups:
            is_changing = is_changing or bool(self._phase_events)
            status = self._consume_status()
        elif is_changing:
            status = _DEFAULT_BUTTON_STATUSES[self.is_enabled, is_pressed, is_held, has_ended]
        else:
            values[self._attribute] = BUTTON_AT_REST if self.is_enabled else BUTTON_DISABLED
            return False
        if is_held:
            held_for = 0.0 if is_pressed else self.system.now - self._press_time
        else:
            held_for = self._ended_hold_seconds if has_ended else 0.0
        fields = (
            is_pressed,
            is_held,
            self._is_released,
            held_for,
            self._is_interrupted,
            status,
            press_count,
        )
        values[self._attribute] = create_tuple(ButtonState, fields)
        self._press_count = 0
        if has_ended:
            self._is_released = self._is_interrupted = False
        return is_changing


def _create_default_button_status(
    is_enabled: bool, is_pressed: bool, is_held: bool, has_ended: bool
) -> ActionStatus:
    """Return the status of a button with no interaction.

    `is_enabled` and `is_held` select the phase, `is_pressed` sets `started` and `performed`, and
    `has_ended` sets `canceled`.
    """
    enabled_phase = ActionPhase.PERFORMED if is_held else ActionPhase.WAITING
    phase = enabled_phase if is_enabled else ActionPhase.DISABLED
    return ActionStatus(phase, started=is_pressed, performed=is_pressed, canceled=has_ended)


_DEFAULT_BUTTON_STATUSES = {
    flags: _create_default_button_status(*flags) for flags in product((False, True), repeat=4)
}


class ValueActionState(ActionState):
    """The runtime state of an action whose value in a frame is a float or a `Vec2`."""

    def handle_edge(self, binding: BindingState, edge: BindingEdge) -> None:
        if edge is PRESS:
            self.last_pressed_binding = binding
            if self.combo_steps and sum(other.is_down for other in self.bindings) == 1:
                self._advance_combos()
        self.mark_dirty()

    def write_values(self, values: dict[str, Any]) -> bool:
        has_phase_events = bool(self._phase_events)
        status = self._consume_status()
        binding = find_highest_ranked_binding(self.bindings)
        if binding is None:
            values[self._attribute] = self.rest_value
            values[self.spec.name] = ValueMetadata(status)
        else:
            values[self._attribute] = binding.value
            metadata = (status, binding.normalization_factor, binding.is_relative)
            values[self.spec.name] = create_tuple(ValueMetadata, metadata)
        return has_phase_events


def create_action_state(
    system: InputSystem, builder: FrameBuilder[Any], spec: ActionSpec
) -> ActionState:
    state_type = ButtonActionState if spec.type is ControlType.BUTTON else ValueActionState
    return state_type(system, builder, spec)
