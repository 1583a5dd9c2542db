"""The catalog of controls, and the mapping from derived controls to physical ones."""

from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from inputframe._model.keys import KEYS

MAX_PADS = 16
MAX_TOUCHES = 10
MAX_RAW_BUTTONS = 32
MAX_RAW_AXES = 16
MAX_SCREEN_CONTROLS = 32


class DeviceType(StrEnum):
    """A device type. `POINTER` and `ANY` each match several types."""

    KEYBOARD = "Keyboard"
    MOUSE = "Mouse"
    GAMEPAD = "Gamepad"
    JOYSTICK = "Joystick"
    TOUCHSCREEN = "Touchscreen"
    POINTER = "Pointer"
    ANY = "*"


PAD_DEVICES = (DeviceType.GAMEPAD, DeviceType.JOYSTICK)


class ControlType(StrEnum):
    """The value type of a control or action: a `ButtonState`, a float or a `Vec2`."""

    BUTTON = "button"
    AXIS = "axis"
    VECTOR = "vector"


class ControlKind(Enum):
    """The physical kind of a control, which determines how the control's value changes."""

    BUTTON = auto()
    AXIS = auto()
    STICK = auto()
    DPAD = auto()
    POSITION = auto()
    MOTION = auto()
    WHEEL = auto()


class InputControl(NamedTuple):
    """A parsed control path. `pad` is a 1-based slot, or 0 for the player's assigned pad."""

    device: DeviceType
    name: str
    pad: int = 0

    def __str__(self) -> str:
        device = "*" if self.device is DeviceType.ANY else f"<{self.device}>"
        return f"{device}{self.pad or ''}/{self.name}"


class ControlTraits(NamedTuple):
    control_kind: ControlKind
    type: ControlType
    parent_name: str = ""  # set only for a part, such as `leftStick/up`
    part: str = ""
    members: tuple[InputControl, ...] = ()  # set only for a group, such as `ctrl`


#: In the order of the Gamepad API's standard mapping.
STANDARD_PAD_BUTTONS = (
    *("buttonSouth", "buttonEast", "buttonWest", "buttonNorth"),
    *("leftShoulder", "rightShoulder", "leftTrigger", "rightTrigger"),
    *("select", "start", "leftStickPress", "rightStickPress"),
    *("dpad/up", "dpad/down", "dpad/left", "dpad/right", "systemButton", "touchpadButton"),
)
#: In the order of the bits of `PointerEvent.buttons`.
MOUSE_BUTTONS = ("leftButton", "rightButton", "middleButton", "backButton", "forwardButton")

#: The axis index and sign of each half-axis of a vector.
HALVES = {"up": (1, -1.0), "down": (1, 1.0), "left": (0, -1.0), "right": (0, 1.0)}
AXIS_HALVES = {"x": ("left", "right"), "y": ("up", "down")}

CATALOG: dict[DeviceType, dict[str, ControlTraits]] = {device: {} for device in DeviceType}


def _register_controls(device: DeviceType, control_kind: ControlKind, *names: str) -> None:
    table = CATALOG[device]
    part_types: dict[str, ControlType] = {}
    if control_kind is ControlKind.BUTTON:
        control_type = ControlType.BUTTON
    elif control_kind is ControlKind.AXIS:
        control_type = ControlType.AXIS
        part_types = dict.fromkeys(("negative", "positive"), ControlType.BUTTON)
    else:
        control_type = ControlType.VECTOR
        part_types = dict.fromkeys(AXIS_HALVES, ControlType.AXIS)
        if control_kind is not ControlKind.POSITION:
            part_types |= dict.fromkeys(HALVES, ControlType.BUTTON)
    table.update(dict.fromkeys(names, ControlTraits(control_kind, control_type)))
    for name in names:
        for part, part_type in part_types.items():
            table[f"{name}/{part}"] = ControlTraits(control_kind, part_type, name, part)


def _register_group(device: DeviceType, name: str, *members: InputControl) -> None:
    """Register `name` on `device` as a group of `members`, plus one group per child control."""
    first = members[0]
    table = CATALOG[first.device]
    for suffix in ("", *(f"/{part}" for part in (*AXIS_HALVES, *HALVES))):
        if traits := table.get(first.name + suffix):
            controls = tuple(
                InputControl(member.device, member.name + suffix) for member in members
            )
            CATALOG[device][name + suffix] = ControlTraits(
                traits.control_kind, traits.type, members=controls
            )


def _populate_catalog() -> None:
    keyboard, mouse, touch = DeviceType.KEYBOARD, DeviceType.MOUSE, DeviceType.TOUCHSCREEN
    gamepad, joystick = PAD_DEVICES

    _register_controls(keyboard, ControlKind.BUTTON, *KEYS)
    _register_group(keyboard, "anyKey", *(InputControl(keyboard, name) for name in KEYS))
    for name in ("Ctrl", "Shift", "Alt", "Meta"):
        sides = (InputControl(keyboard, side + name) for side in ("left", "right"))
        _register_group(keyboard, name.lower(), *sides)

    _register_controls(mouse, ControlKind.BUTTON, *MOUSE_BUTTONS)
    _register_controls(mouse, ControlKind.POSITION, "position")
    _register_controls(mouse, ControlKind.MOTION, "delta")
    _register_controls(mouse, ControlKind.WHEEL, "scroll")

    _register_controls(gamepad, ControlKind.BUTTON, *STANDARD_PAD_BUTTONS)
    _register_controls(gamepad, ControlKind.STICK, "leftStick", "rightStick")
    _register_controls(gamepad, ControlKind.DPAD, "dpad")

    _register_controls(
        joystick, ControlKind.BUTTON, *(f"button{index + 1}" for index in range(MAX_RAW_BUTTONS))
    )
    _register_controls(
        joystick, ControlKind.AXIS, *(f"axis{index + 1}" for index in range(MAX_RAW_AXES))
    )
    _register_controls(joystick, ControlKind.STICK, "stick")
    _register_controls(joystick, ControlKind.DPAD, "hat")
    _register_group(joystick, "trigger", InputControl(joystick, "button1"))

    _register_controls(
        touch, ControlKind.BUTTON, *(f"button{index + 1}" for index in range(MAX_SCREEN_CONTROLS))
    )
    _register_controls(
        touch, ControlKind.STICK, *(f"stick{index + 1}" for index in range(MAX_SCREEN_CONTROLS))
    )

    for name, control_kind, mouse_name in (
        ("press", ControlKind.BUTTON, "leftButton"),
        ("position", ControlKind.POSITION, "position"),
        ("delta", ControlKind.MOTION, "delta"),
    ):
        fingers = [InputControl(touch, f"touch{index}/{name}") for index in range(MAX_TOUCHES)]
        _register_controls(touch, control_kind, *(finger.name for finger in fingers))
        _register_group(touch, f"touch*/{name}", *fingers)
        _register_group(touch, f"primaryTouch/{name}", fingers[0])
        _register_group(touch, name, fingers[0])
        _register_group(DeviceType.POINTER, name, InputControl(mouse, mouse_name), fingers[0])

    usages = {
        "Submit": "Keyboard/enter Keyboard/numpadEnter Gamepad/buttonSouth Joystick/button1",
        "Cancel": "Keyboard/escape Gamepad/buttonEast",
        "Back": "Keyboard/escape Gamepad/buttonEast Mouse/backButton",
        "Forward": "Mouse/forwardButton",
        "Menu": "Gamepad/start",
        "PrimaryAction": "Mouse/leftButton Gamepad/buttonSouth Joystick/button1"
        " Touchscreen/touch0/press",
        "SecondaryAction": "Mouse/rightButton Gamepad/buttonWest",
        "PrimaryTrigger": "Joystick/button1",
        "SecondaryTrigger": "Gamepad/leftTrigger Gamepad/rightTrigger",
        "Primary2DMotion": "Gamepad/leftStick Joystick/stick",
        "Secondary2DMotion": "Gamepad/rightStick Mouse/delta",
        "Hatswitch": "Gamepad/dpad Joystick/hat",
        "Point": "Mouse/position Touchscreen/touch0/position",
        "ScrollHorizontal": "Mouse/scroll/x",
        "ScrollVertical": "Mouse/scroll/y",
    }
    for usage, paths in usages.items():
        split_paths = (path.split("/", 1) for path in paths.split())
        members = [InputControl(DeviceType(device), name) for device, name in split_paths]
        _register_group(DeviceType.ANY, f"{{{usage}}}", *members)
        for device in dict.fromkeys(member.device for member in members):
            _register_group(
                device, f"{{{usage}}}", *(member for member in members if member.device is device)
            )


_populate_catalog()


def get_traits(control: InputControl) -> ControlTraits:
    return CATALOG[control.device][control.name]


def expand_control(control: InputControl) -> tuple[InputControl, ...]:
    """Return the members of the group `control`, such as `ctrl`.

    If `control` is not a group, the result contains only `control`.
    """
    members = get_traits(control).members
    if members and control.pad:
        return tuple(member._replace(pad=control.pad) for member in members)
    return members or (control,)


def get_part(control: InputControl, part: str) -> InputControl:
    return control._replace(name=f"{control.name}/{part}")


@cache
def get_primitives(control: InputControl) -> frozenset[InputControl]:
    """Return the indivisible controls that `control` covers, such as a stick's four directions."""
    primitives: set[InputControl] = set()
    for member in expand_control(control):
        traits = get_traits(member)
        if traits.type is ControlType.BUTTON or traits.control_kind is ControlKind.POSITION:
            primitives.add(member)
        else:
            halves = ("negative", "positive") if traits.control_kind is ControlKind.AXIS else HALVES
            base = member._replace(name=traits.parent_name or member.name)
            primitives.update(get_part(base, half) for half in AXIS_HALVES.get(traits.part, halves))
    return frozenset(primitives)


def get_physical_controls(control: InputControl) -> tuple[InputControl, ...]:
    """Return the controls that store the state of `control`, which must not be a group."""
    traits = get_traits(control)
    if traits.control_kind is ControlKind.DPAD:
        return tuple(sorted(get_primitives(control)))
    if traits.control_kind is ControlKind.WHEEL and traits.type is ControlType.BUTTON:
        return (control,)
    return (control._replace(name=traits.parent_name) if traits.parent_name else control,)
