"""`RawPad`, which translates the controls of a non-standard pad to the standard layout."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from inputframe._model.controls import HALVES, DeviceType, InputControl
from inputframe._runtime.control_state import PRESS_POINT
from inputframe._runtime.input_system import InputSystem

#: A hat that is encoded as one axis runs clockwise from up in eight steps, from -1 to 1.
_HAT_DIRECTIONS = ("up", "up right", "right", "down right", "down", "down left", "left", "up left")
#: A hat's rest value is above 1, which distinguishes it from other axes.
_HAT_REST_THRESHOLD = 1.05
#: The D-pad directions, negative and positive, that replace each missing axis of the left stick.
_DPAD_FALLBACKS = {
    "leftStick/right": ("dpad/left", "dpad/right"),
    "leftStick/down": ("dpad/up", "dpad/down"),
}


class _DpadRole(Enum):
    """The controls that one press of the D-pad drives, on a pad with no left stick."""

    BOTH = auto()
    STICK = auto()
    DPAD = auto()


class MappedControl(NamedTuple):
    """The raw `control` for a standard control, and the raw values at `rest` and `full` travel."""

    control: str
    rest: float = 0.0
    full: float = 1.0


#: Keyed by standard control name. A stick has one entry for `/right` and one for `/down`.
PadMapping = dict[str, MappedControl]


def has_left_stick(mapping: PadMapping) -> bool:
    return _DPAD_FALLBACKS.keys() <= mapping.keys()


class RawPad:
    """Submits a pad's events as a `Gamepad` if the model has a mapping, else as a `Joystick`.

    If a mapping has no left stick, its D-pad also drives that stick. Where that would trigger
    different actions of `system`, it drives only the stick, or with Select held only the D-pad.
    """

    def __init__(
        self,
        slot: int,
        name: str,
        vendor: int,
        submit: Callable[[str, Any], None],
        system: InputSystem | None = None,
    ) -> None:
        self.number = slot
        self.name = name
        self.model = f"{vendor:04x}:{name}"
        #: Whether a press opens the wizard, while its model has no mapping.
        self.offers_setup = False
        #: Each raw control's latest value. An axis that has not reported is not in it.
        self.values: dict[str, float] = {}
        #: Receives raw changes instead of the game during pad setup.
        self.listener: Callable[[str, float], None] | None = None
        #: The axes that encode a hat.
        self.hat_axes: set[str] = set()
        self._vendor = vendor
        self._submit = submit
        self._system = system
        #: The role of each pressed D-pad direction, which is fixed until its release.
        self._dpad_roles: dict[str, _DpadRole] = {}

    def create_copy(self, submit: Callable[[str, Any], None]) -> "RawPad":
        """Return an independent pad in the same state, which sends its events to `submit`."""
        pad = RawPad(self.number, self.name, self._vendor, submit)
        pad.values.update(self.values)
        pad.hat_axes.update(self.hat_axes)
        return pad

    def handle_raw_event(self, name: str, value: Any, mapping: PadMapping | None) -> None:
        if name == "stick":
            if mapping is None and self.listener is None:
                self._submit(f"<Joystick>{self.number}/stick", value)
            return
        for control, control_value in self._decode_control(name, value):
            if self.listener is not None:
                self.listener(control, control_value)
            self.values[control] = control_value
            if self.listener is None and mapping is None:
                self._submit(f"<Joystick>{self.number}/{control}", control_value)
            elif self.listener is None and mapping:
                self._submit_mapped_controls(control, mapping)

    def _decode_control(self, name: str, value: float) -> Iterator[tuple[str, float]]:
        if value > _HAT_REST_THRESHOLD:
            self.hat_axes.add(name)
        if name not in self.hat_axes:
            yield name, value
            return
        # Exactly 0 is not a direction: it is the value before the hat's first report.
        is_pushed = value != 0 and -_HAT_REST_THRESHOLD < value < _HAT_REST_THRESHOLD
        directions = _HAT_DIRECTIONS[round((value + 1) * 3.5)].split() if is_pushed else []
        yield from ((f"hat/{half}", float(half in directions)) for half in HALVES)

    def _submit_mapped_controls(self, control: str, mapping: PadMapping) -> None:
        for target, source in mapping.items():
            if source.control != control:
                continue
            parent = target.partition("/")[0]
            if parent.endswith("Stick"):
                self._submit_stick(parent, mapping)
            elif parent == "dpad" and not has_left_stick(mapping):
                self._submit_dpad_fallback(target, mapping)
            else:
                self._submit(f"<Gamepad>{self.number}/{target}", self._get_mapped_value(source))

    def _submit_dpad_fallback(self, target: str, mapping: PadMapping) -> None:
        value = self._get_mapped_value(mapping[target])
        if value < PRESS_POINT:
            self._dpad_roles.pop(target, None)
            value = 0.0
        elif target not in self._dpad_roles:
            self._dpad_roles[target] = self._select_dpad_role(target, mapping)
        is_stick_only = self._dpad_roles.get(target) is _DpadRole.STICK
        self._submit(f"<Gamepad>{self.number}/{target}", 0.0 if is_stick_only else value)
        self._submit_stick("leftStick", mapping)

    def _select_dpad_role(self, target: str, mapping: PadMapping) -> _DpadRole:
        is_fallback = any(
            target in halves and axis not in mapping for axis, halves in _DPAD_FALLBACKS.items()
        )
        for player in self._system.action_sets if self._system and is_fallback else ():
            dpad_actions, stick_actions = (
                player.find_enabled_actions(InputControl(DeviceType.GAMEPAD, name, self.number))
                for name in (target, target.replace("dpad", "leftStick"))
            )
            if stick_actions and dpad_actions - stick_actions:
                is_select_held = self._get_mapped_value(mapping.get("select")) >= PRESS_POINT
                return _DpadRole.DPAD if is_select_held else _DpadRole.STICK
        return _DpadRole.BOTH

    def _submit_stick(self, stick: str, mapping: PadMapping) -> None:
        vector = [self._get_axis_value(f"{stick}/{half}", mapping) for half in ("right", "down")]
        self._submit(f"<Gamepad>{self.number}/{stick}", vector)

    def _get_axis_value(self, target: str, mapping: PadMapping) -> float:
        if target in mapping or target not in _DPAD_FALLBACKS:
            return self._get_mapped_value(mapping.get(target))
        negative, positive = (
            self._get_mapped_value(mapping.get(half))
            if self._dpad_roles.get(half) in (_DpadRole.BOTH, _DpadRole.STICK)
            else 0.0
            for half in _DPAD_FALLBACKS[target]
        )
        return positive - negative

    def _get_mapped_value(self, source: MappedControl | None) -> float:
        if source is None:
            return 0.0
        control, rest, full = source
        return (self.values.get(control, rest) - rest) / (full - rest)
