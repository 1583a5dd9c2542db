"""Diagnoses why an actuated control did not trigger an action."""

from collections.abc import Iterator
from typing import Any

from inputframe._runtime.action_state import ActionState
from inputframe._runtime.binding_state import BindingState
from inputframe._runtime.control_state import ControlState, MotionState, PositionState
from inputframe._runtime.player_actions import PlayerActions

_MIN_ACTUATION = 0.05


def get_actuated_states(player: PlayerActions[Any]) -> list[ControlState]:
    states = player.system.control_states.values()
    return [
        state
        for state in states
        if not isinstance(state, PositionState | MotionState)
        and abs(state.raw_value) > _MIN_ACTUATION
    ]


def diagnose_control(player: PlayerActions[Any], state: ControlState) -> Iterator[tuple[str, str]]:
    """Yield (action name, reason) for each action of `player` that is bound to `state`.

    The reason describes what blocks the action, and is empty if the action is not blocked.
    """
    is_bound = is_modifier = False
    for action in player.actions.values():
        for binding in action.bindings:
            is_modifier = is_modifier or state in binding.control_states
            if state in binding.trigger_bindings:
                is_bound = True
                yield action.spec.name, _describe_blocker(player, action, binding, state)
                break
    if not is_bound:
        yield "", "only a chord's modifier" if is_modifier else "bound to nothing"


def _describe_blocker(
    player: PlayerActions[Any], action: ActionState, binding: BindingState, state: ControlState
) -> str:
    if not player.is_map_enabled(action.spec.map):
        return "its map is off"
    if not action.is_enabled:
        return "a rebind or a screen has the input"
    if state.is_suppressed:
        return "claimed, until it is let go"
    if binding.is_blocked:
        return "masked: it was already down"
    if any(gate.is_closed for gate in binding.gates):
        suppressors = [
            suppressor
            for suppressor in binding.compiled.suppressors
            if player.is_map_enabled(suppressor.map)
        ]
        consuming_map = next(
            (suppressor.map for suppressor in suppressors if suppressor.chord is None), None
        )
        return f"the map {consuming_map} consumes it" if consuming_map else "a longer chord has it"
    if binding.is_down or (binding.rank and not action.is_button):
        return ""
    if binding.compiled.get_modifiers():
        return "its modifier must be down first"
    return "short of its press point" if binding.rank else "inside the dead zone, or cancelled out"
