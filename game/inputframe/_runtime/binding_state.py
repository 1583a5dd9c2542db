"""`BindingState`, which converts changes of a binding's controls to edges."""

from __future__ import annotations

from collections.abc import Container, Iterable
from enum import Enum, auto
from itertools import count
from typing import Any, Protocol

from inputframe._model.controls import ControlKind, ControlType, get_traits
from inputframe._runtime.binding_compiler import CompiledBinding
from inputframe._runtime.control_state import RELEASE_RATIO, ControlState
from inputframe._runtime.input_system import InputSystem
from inputframe._runtime.source_builder import SourceBuilder, get_rest_value

# A position outranks every magnitude, and a later move outranks an earlier one.
_POSITION_BASE_RANK = 1e12
_move_counter = count()


class BindingEdge(Enum):
    """A change of a binding's value."""

    MOVE = auto()
    PRESS = auto()
    RELEASE = auto()
    #: A hold ended without a release.
    INTERRUPT = auto()
    #: An interruption reached a binding that was not down, but may be between two taps.
    ABORT = auto()


MOVE, PRESS, RELEASE, INTERRUPT, ABORT = BindingEdge
INTERRUPTION_EDGES = (INTERRUPT, ABORT)


class EdgeReceiver(Protocol):
    def handle_edge(self, binding: BindingState, edge: BindingEdge) -> None: ...


class BindingState:
    """Observes the controls of one `CompiledBinding`, and reports each edge to `receiver`."""

    receiver: EdgeReceiver

    def __init__(
        self,
        system: InputSystem,
        active_maps: Container[str],
        compiled: CompiledBinding,
        action_type: ControlType,
    ) -> None:
        self.compiled = compiled
        builder = SourceBuilder(system, active_maps, compiled.suppressors)
        self.source = builder.build_binding_source(compiled, action_type)
        self.control_states = builder.control_states
        self.trigger_bindings = builder.trigger_bindings
        self.gates = builder.gates
        self._vector_composites = builder.vector_composites
        self._press_point = compiled.press_point
        self._release_point = compiled.press_point * RELEASE_RATIO
        for state in self.trigger_bindings:
            state.release_point = min(state.release_point, self._release_point)
        kinds = [get_traits(control).control_kind for control in compiled.iterate_triggers()]
        self._is_position = compiled.parameters is None and kinds[0] is ControlKind.POSITION
        self.is_relative = ControlKind.MOTION in kinds or ControlKind.WHEEL in kinds
        self.rest_value = get_rest_value(action_type)
        self.value: Any = self.rest_value
        #: The binding with the highest rank gives the action's value. It is 0 at rest.
        self.rank = 0.0
        self.is_down = False
        #: Whether it was already down when it started, and is ignored until its release.
        self.is_blocked = False
        self.last_trigger = next(iter(self.trigger_bindings))

    @property
    def normalization_factor(self) -> float:
        composites = self._vector_composites
        return composites[-1].normalization_factor if composites else 1.0

    def start_observing(self, *, requires_new_press: bool) -> None:
        for state in self.control_states:
            state.observers.append(self)
        self.is_blocked = requires_new_press and not self._is_position
        self.handle_control_change(self.last_trigger)

    def stop_observing(self) -> None:
        for state in self.control_states:
            state.observers.remove(self)
        edge = INTERRUPT if self.is_down else ABORT
        self.value = self.rest_value
        self.rank = 0.0
        self.is_down = False
        self.receiver.handle_edge(self, edge)

    def handle_control_change(self, state: ControlState, is_interruption: bool = False) -> None:
        value = self.source.value
        magnitude = abs(value)
        if self.is_blocked:
            if magnitude >= self._release_point:
                return
            self.is_blocked = False
        # The same motion in two consecutive frames is two changes.
        if value == self.value and not (magnitude and self.is_relative and state.value):
            return
        self.value = value
        self.rank = _POSITION_BASE_RANK + next(_move_counter) if self._is_position else magnitude
        if not self.is_down:
            if magnitude and state in self.trigger_bindings:
                self.last_trigger = state
            if magnitude >= self._press_point:
                self.is_down = True
                edge = PRESS
            else:
                edge = ABORT if is_interruption else MOVE
        elif magnitude >= self._release_point:
            edge = MOVE
        else:
            self.is_down = False
            is_suppressed = self.gates and any(gate.is_closed for gate in self.gates)
            edge = INTERRUPT if is_interruption or is_suppressed else RELEASE
        self.receiver.handle_edge(self, edge)

    def handle_control_interruption(self, state: ControlState) -> None:
        previous_rank = self.rank
        self.handle_control_change(state, is_interruption=True)
        if not previous_rank and not self.rank:
            self.receiver.handle_edge(self, ABORT)

    def get_active_trigger(self) -> ControlState:
        """Return the state of the control that supplies, or last supplied, the binding's value."""
        return max((self.last_trigger, *self.trigger_bindings), key=lambda state: abs(state.value))


def find_highest_ranked_binding(bindings: Iterable[BindingState]) -> BindingState | None:
    """Return the first of `bindings` with the highest `rank`, or None if all are at rest."""
    highest_ranked_binding, highest_rank = None, 0.0
    for binding in bindings:
        if binding.rank > highest_rank:
            highest_ranked_binding, highest_rank = binding, binding.rank
    return highest_ranked_binding
