"""Edge receivers that apply an action's interactions or toggle to its bindings."""

from collections.abc import Sequence
from typing import Protocol

from inputframe._model.asset import ActionKind, ActionSpec
from inputframe._model.interaction_context import Interaction, InteractionContext
from inputframe._runtime.binding_state import (
    ABORT,
    INTERRUPT,
    INTERRUPTION_EDGES,
    MOVE,
    PRESS,
    RELEASE,
    BindingEdge,
    BindingState,
    EdgeReceiver,
    find_highest_ranked_binding,
)
from inputframe._runtime.interaction_state import InteractionOwner, InteractionState
from inputframe.interactions import Press


class GroupOwner(InteractionOwner, EdgeReceiver, Protocol):
    """The members of `ActionState` that an `InteractionGroup` uses."""

    spec: ActionSpec
    triggering_binding: BindingState | None


def _perform_on_change(context: InteractionContext) -> None:
    if not context.changed:
        return
    if context.value:
        context.perform(stay=True)
    else:
        context.cancel()


def _pass_value_through(context: InteractionContext) -> None:
    is_any_actuated = bool(context.value)
    context.value = context.own_value
    context.perform(stay=is_any_actuated)


_DEFAULT_INTERACTIONS: dict[ActionKind, Interaction] = {
    ActionKind.BUTTON: Press(),
    ActionKind.VALUE: _perform_on_change,
    ActionKind.PASS_THROUGH: _pass_value_through,
}


class InteractionGroup:
    """An edge receiver that runs `interactions` on several bindings as if on a single control."""

    def __init__(self, action: GroupOwner, interactions: Sequence[Interaction]) -> None:
        self.interactions = interactions
        self.bindings: list[BindingState] = []
        self.states = [
            InteractionState(action, interaction, is_default=not interactions)
            for interaction in interactions or [_DEFAULT_INTERACTIONS[action.spec.kind]]
        ]
        self._action = action
        self._is_pass_through = action.spec.kind is ActionKind.PASS_THROUGH
        self._down_count = 0
        self._value = action.rest_value
        self._last_binding: BindingState | None = None

    def handle_edge(self, binding: BindingState, edge: BindingEdge) -> None:
        self._action.handle_edge(binding, edge)
        was_held = self._down_count > 0
        if edge is PRESS:
            self._down_count += 1
        elif edge is RELEASE or edge is INTERRUPT:
            self._down_count -= 1
        is_held = self._down_count > 0
        strongest = find_highest_ranked_binding(self.bindings)
        value = strongest.value if strongest else binding.rest_value
        if edge in INTERRUPTION_EDGES:
            if not is_held and (edge is INTERRUPT or binding is self._last_binding):
                self.reset_interactions()
                was_held = False
            # The same interruption may not have reached `strongest`, whose value is then stale.
            if value == self._value or (strongest and strongest.source.value != value):
                return
        has_changed = value != self._value or (binding.is_relative and binding is strongest)
        self._value = value
        self._last_binding = binding
        self._action.triggering_binding = binding if self._is_pass_through else strongest or binding
        for state in self.states:
            state.pressed = is_held and not was_held
            state.released = was_held and not is_held
            state.changed = has_changed
            state.held = is_held
            state.value = value
            state.own_value = binding.value
            state.interaction(state)

    def reset_interactions(self) -> None:
        self._value = self._action.rest_value
        self._last_binding = None
        for state in self.states:
            state.reset_interaction()


class ToggleLatch:
    """An edge receiver that latches a button as held from one press to the next."""

    def __init__(self, receiver: EdgeReceiver) -> None:
        self.receiver = receiver
        self._holding_binding: BindingState | None = None

    def handle_edge(self, binding: BindingState, edge: BindingEdge) -> None:
        is_interruption = edge in INTERRUPTION_EDGES
        if edge is PRESS:
            self._holding_binding = None if self._holding_binding else binding
            self.receiver.handle_edge(binding, PRESS if self._holding_binding else RELEASE)
        elif is_interruption and binding is self._holding_binding:
            self._holding_binding = None
            self.receiver.handle_edge(binding, INTERRUPT)
        elif self._holding_binding is None:
            self.receiver.handle_edge(binding, ABORT if is_interruption else MOVE)
