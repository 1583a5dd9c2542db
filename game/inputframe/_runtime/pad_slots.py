"""`PadSlots`, which assigns slot numbers to pads and controls the rumble motors."""

from collections.abc import Callable
from typing import NamedTuple

from inputframe._model.controls import MAX_PADS
from inputframe._model.labels import PadFamily, detect_pad_family

MAX_RUMBLE_SECONDS = 5.0
#: Runs a pad's strong and weak motors, each from 0 to 1, for a duration in seconds.
Motor = Callable[[float, float, float], object]


class PadInfo(NamedTuple):
    """A gamepad or joystick. `number` is the slot number in paths such as `<Gamepad>2/start`."""

    number: int
    name: str = ""
    family: PadFamily = PadFamily.GENERIC
    standard: bool = True
    connected: bool = True


def _clamp_value(value: float, limit: float) -> float:
    return min(value, limit) if value > 0 else 0.0


class PadSlots(dict[int, PadInfo]):
    """The pads by slot number. A disconnected pad's slot stays reserved for reconnection."""

    def __init__(self) -> None:
        self._motors: dict[int, Motor | None] = {}

    def list_pads(self) -> list[PadInfo]:
        return sorted(self.values())

    def connect_pad(self, name: str, vendor: int, motor: Motor | None, *, standard: bool) -> int:
        disconnected_pads = [pad for pad in self.values() if not pad.connected]
        matching_slots = [
            pad.number for pad in disconnected_pads if (pad.name, pad.standard) == (name, standard)
        ]
        free_slots = [slot for slot in range(1, MAX_PADS + 1) if slot not in self]
        candidate_slots = matching_slots or free_slots or [pad.number for pad in disconnected_pads]
        if not candidate_slots:
            raise ValueError(f"at most {MAX_PADS} pads can be connected")
        slot = candidate_slots[0]
        self[slot] = PadInfo(slot, name, detect_pad_family(name, vendor), standard)
        self._motors[slot] = motor
        return slot

    def disconnect_pad(self, slot: int) -> None:
        if slot in self:
            # Reinsert at the end, so that identical pads reconnect in order of disconnection.
            self[slot] = self.pop(slot)._replace(connected=False)
            self._motors[slot] = None

    def run_motors(
        self, slot: int, strong: float, weak: float, seconds: float, strength: float = 1.0
    ) -> bool:
        motor = self._motors.get(slot)
        if motor is None:
            return False
        try:
            strong, weak = _clamp_value(strong, 1.0) * strength, _clamp_value(weak, 1.0) * strength
            seconds = _clamp_value(seconds, MAX_RUMBLE_SECONDS)
            motor(strong, weak, seconds)
        except Exception:  # A rumble failure must not crash the game.
            return False
        return seconds > 0 and strong + weak > 0
