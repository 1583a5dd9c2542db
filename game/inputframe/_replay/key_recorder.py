"""`KeyRecorder`, which records only the key presses that the game observes."""

from inputframe._model.controls import InputControl
from inputframe._replay.event_log import UNREAD_KEY, EventLog
from inputframe._runtime.control_state import ControlState
from inputframe._runtime.input_system import InputSystem


class _KeyPress:
    """The recorded events of one key, from the press until the first update after the release."""

    def __init__(self) -> None:
        self.is_observed = False
        #: The event log index and the value of each event that is recorded as `UNREAD_KEY`.
        self.redacted_events: list[tuple[int, float]] = []


class KeyRecorder:
    """Records each key event as `UNREAD_KEY`, and restores the key once the press is observed.

    An enabled binding, a listening rebind or a raw read observes a press, at any time while the key
    is down. If an unobserved press makes the keyboard the active device, the event has the value 1.
    Other unobserved events have the value 0, and the replay file omits those events.
    """

    def __init__(self, system: InputSystem, event_log: EventLog) -> None:
        self._system = system
        self._event_log = event_log
        self._unread_code = event_log.get_path_code(UNREAD_KEY)[0]
        self.presses: dict[ControlState, _KeyPress] = {}

    def record_event(self, key: InputControl, value: float) -> None:
        if self._event_log.is_stopped:
            return
        state = self._system.get_control_state(key)
        press = self.presses.get(state) or self.presses.setdefault(state, _KeyPress())
        press.is_observed = press.is_observed or bool(state.observers)
        press.redacted_events.append((len(self._event_log.numbers), value))
        self._event_log.append_numbers((self._unread_code, 0.0))

    def restore_observed_presses(self) -> None:
        """Restore the redacted events of observed presses.

        Must be called after each input update, and before the event log is encoded.
        """
        system, numbers = self._system, self._event_log.numbers
        for state, press in tuple(self.presses.items()):
            press.is_observed = (
                press.is_observed or bool(state.observers) or state in system.polled_states
            )
            if press.is_observed:
                self._restore_redacted_events(state, press)
            if system.event_queue:  # The newest events have not been processed.
                continue
            if state in system.activating_states:
                system.activating_states.remove(state)
                for index, value in press.redacted_events:
                    numbers[index + 1] = float(value > 0)
            if not state.raw_value:
                del self.presses[state]
                system.polled_states.discard(state)

    def _restore_redacted_events(self, state: ControlState, press: _KeyPress) -> None:
        for index, value in press.redacted_events:
            self._event_log.numbers[index] = self._event_log.get_path_code(str(state.control))[0]
            self._event_log.numbers[index + 1] = value
        press.redacted_events.clear()
