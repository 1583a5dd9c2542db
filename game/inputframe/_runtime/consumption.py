"""Functions that consume a press, to hide the press from other actions or later frames."""

from functools import partial
from typing import Any

from inputframe._model.action import ActionName
from inputframe._model.states import ButtonState
from inputframe._runtime.player_actions import PlayerActions


def claim_press(player: PlayerActions[Any], name: ActionName) -> bool:
    """Suppress the active control of the action `name` of `player`.

    Return whether the action had an active control.
    """
    binding, value = player.get_action(name).get_active_binding(), player.frame[name]
    if isinstance(value, ButtonState):
        value = value.pressed or value.held or value.performed
    if binding is None or not value:
        return False
    system, state = player.system, binding.get_active_trigger()
    if state.is_suppressed or state.claim_frame_index == system.frame_index:
        return False
    state.claim_frame_index = system.frame_index
    state.suppress_until_release()
    system.schedule_before_events(partial(system.notify_interrupted, [state]))
    return True


def consume_buffered_press(player: PlayerActions[Any], name: ActionName) -> bool:
    """Clear the buffers of the action `name` of `player`.

    Return whether any buffer contained an unexpired press.
    """
    action = player.get_action(name)
    buffered_states = [state for state in action.list_interaction_states() if state.buffered]
    for state in buffered_states:
        state.reset_phase()
    binding = action.last_pressed_binding
    if binding and binding.last_trigger.claim_frame_index == player.system.frame_index:
        return False
    return bool(buffered_states) and player.is_map_enabled(action.spec.map)


def end_hold(player: PlayerActions[Any], name: ActionName) -> None:
    """Interrupt the action `name` of `player` in the next update, and require a new press."""
    action = player.get_action(name)

    def restart_action() -> None:
        if action.is_enabled:
            action.stop_bindings()
            action.start_bindings(requires_new_press=True)

    def clear_release_requirement() -> None:
        action.requires_release = False

    consume_buffered_press(player, name)
    player.system.schedule_before_events(restart_action)
    # An `enable` may be in the event queue, and must start the action in the same way.
    action.requires_release = True
    player.system.enqueue_callback(clear_release_requirement)
