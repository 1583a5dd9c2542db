"""Functions that parse control paths, including the aliases that Unity and Vixen accept."""

import re
from functools import cache, lru_cache

from inputframe._model.controls import (
    CATALOG,
    MAX_PADS,
    PAD_DEVICES,
    DeviceType,
    InputControl,
    expand_control,
    get_physical_controls,
    get_primitives,
)
from inputframe._model.errors import InputFrameError
from inputframe._model.keys import KEYS
from inputframe._model.spelling import (
    find_closest_name,
    format_suggestion,
    format_value,
    is_likely_typo,
)


class PathError(InputFrameError, ValueError):
    """The exception for an invalid control path.

    `is_typo` is true for a misspelled path, and false for an unsupported path.
    """

    def __init__(self, message: str, *, is_typo: bool) -> None:
        super().__init__(message)
        self.is_typo = is_typo


_PATH = re.compile(r"/?(?:<([^<>]+)>|(\*))(\d{0,3})((?:\{\w*\})*)/(.+)")
_DEVICES = {
    **{device.casefold(): device for device in DeviceType},
    "touch": DeviceType.TOUCHSCREEN,
    "pen": DeviceType.MOUSE,
    "virtualmouse": DeviceType.MOUSE,
}
_PAD_LAYOUT = re.compile(
    r"\w*(gamepad|xinput|xbox|dualshock|dualsense|switchpro|gamecontroller|npad)\w*"
)

#: Alternative control names, as `name=alias,alias`.
_ALIASES = {
    DeviceType.KEYBOARD: """upArrow=up downArrow=down leftArrow=left rightArrow=right enter=return
        escape=esc quote=apostrophe backquote=grave contextMenu=application OEM1=nonUsBackslash
        ctrl=control leftCtrl=leftControl rightCtrl=rightControl rightAlt=altGr
        leftMeta=leftWindows,leftCommand,leftApple rightMeta=rightWindows,rightCommand,rightApple
    """,
    DeviceType.MOUSE: """leftButton=left,primary,press,tip rightButton=right,secondary,barrel1
        middleButton=middle backButton=extra1,back forwardButton=extra2,forward""",
    DeviceType.GAMEPAD: """buttonSouth=south,a,cross buttonEast=east,b,circle
        buttonWest=west,x,square buttonNorth=north,y,triangle
        select=back,buttonBack,share,view start=options,menu
        systemButton=guide,home touchpadButton=touchpad leftTrigger=leftTriggerButton,l2
        rightTrigger=rightTriggerButton,r2 leftShoulder=l1 rightShoulder=r1
        leftStickPress=l3 rightStickPress=r3""",
    DeviceType.JOYSTICK: "hat=hatswitch axis3=z axis4=rx axis5=ry axis6=rz,twist",
}
#: Unsupported Unity controls, which must not be reported as typos of supported ones.
_UNSUPPORTED_CONTROL = re.compile(
    r"(.*/)?\*|oem\d|button\d+|touch\d\d+/.*"
    r"|(.*/)?(tap|tapcount|radius|pressure|phase|startposition|tilt|twist|barrel\d)(/.*)?"
)


@cache
def _get_spelling_table(device: DeviceType) -> dict[str, str]:
    names = {name.casefold(): name for name in CATALOG[device]}
    for entry in _ALIASES.get(device, "").split():
        canonical_name, aliases = entry.split("=")
        names.update(dict.fromkeys(aliases.casefold().split(","), canonical_name))
    if device is DeviceType.KEYBOARD:
        for key in KEYS.values():
            names.setdefault(f"#({key.label.casefold()})", key.name)
            if key.name.isdigit():
                names[f"digit{key.name}"] = names[f"number{key.name}"] = key.name
            elif key.name.startswith("numpad"):
                names[f"keypad{key.name[6:].casefold()}"] = key.name
    elif device is DeviceType.GAMEPAD:
        names.update({name.replace("/", "").casefold(): name for name in CATALOG[device]})
    return names


def parse_device(layout: str) -> DeviceType:
    """Return the device named `layout`, which has no angle brackets.

    Raises `PathError` if `layout` is not a supported device name.
    """
    folded_name = layout.casefold()
    if folded_name in _DEVICES:
        return _DEVICES[folded_name]
    if len(folded_name) < 64 and _PAD_LAYOUT.fullmatch(folded_name):
        return DeviceType.GAMEPAD
    suggestion = find_closest_name(layout, DeviceType)
    raise PathError(
        f"unknown device {format_value(layout)}{format_suggestion(suggestion and str(suggestion))}",
        is_typo=is_likely_typo(layout, suggestion),
    )


def parse_path(path: str) -> InputControl:
    """Return the control that `path` names, ignoring case.

    Raises `PathError` if `path` is invalid.
    """
    result = _parse_path_cached(path)
    if isinstance(result, InputControl):
        return result
    message, is_typo = result
    raise PathError(message, is_typo=is_typo)


@lru_cache(maxsize=64)
def find_controls_by_prefix(prefix: str) -> frozenset[InputControl]:
    """Return the physical controls that match `prefix`: a device, a touch or a control path.

    Raises `PathError` if `prefix` is invalid.
    """
    if match := re.fullmatch(r"<([^<>]+)>(\d{0,3})(/touch\d)?", prefix.strip(), re.IGNORECASE):
        device = parse_device(match[1])
        finger = (match[3] or "").removeprefix("/").lower()
        names = (name for name in CATALOG[device] if name.startswith(finger))
        controls = [InputControl(device, name, int(match[2] or 0)) for name in names]
    if not match or not controls:
        controls = [parse_path(prefix)]
    members = [member for control in controls for member in expand_control(control)]
    # Primitives are included because each wheel direction has a state separate from the motion.
    return frozenset(
        control
        for member in members
        for control in (*get_physical_controls(member), *get_primitives(member))
    )


@lru_cache(maxsize=2048)
def _parse_path_cached(path: str) -> InputControl | tuple[str, bool]:
    """Return the control for `path`, or `(message, is_typo)` if `path` is invalid.

    Errors are cached too, because computing a spelling suggestion is slow.
    """
    try:
        return _parse_path_uncached(path)
    except PathError as error:
        return str(error), error.is_typo


def _parse_path_uncached(path: str) -> InputControl:
    match = _PATH.fullmatch(path.strip())
    if match is None:
        # Unity can also name one device by its product name, with no brackets.
        first_segment = path.strip().lstrip("/").partition("/")[0]
        raise PathError(
            f"{format_value(path)} is not a path; expected a format such as '<Keyboard>/space'",
            is_typo="<" in first_segment
            or ">" in first_segment
            or first_segment.casefold() in _DEVICES
            or "/" not in path,
        )
    layout, _, digits, _, name = match.groups()
    device = parse_device(layout or "*")
    pad_slot = int(digits or 0)
    folded_name = name.casefold()
    if device is DeviceType.TOUCHSCREEN and digits:
        folded_name = f"touch{pad_slot}/{folded_name}"
        pad_slot = 0
    if pad_slot and (device not in PAD_DEVICES or pad_slot > MAX_PADS):
        raise PathError(
            f"{format_value(path)}: a slot number requires a pad and must be at most {MAX_PADS}",
            is_typo=True,
        )
    # Vixen uses Pointer for the mouse and Joystick for any pad. `*` tries each device in order.
    fallback_devices = {
        DeviceType.POINTER: (DeviceType.MOUSE,),
        DeviceType.JOYSTICK: (DeviceType.GAMEPAD,),
        DeviceType.ANY: (DeviceType.KEYBOARD, DeviceType.GAMEPAD, DeviceType.MOUSE),
    }
    candidates = (device, *fallback_devices.get(device, ()))
    for candidate in candidates:
        if canonical_name := _get_spelling_table(candidate).get(folded_name):
            return InputControl(candidate, canonical_name, pad_slot)
    spellings = _get_spelling_table(device)
    closest_name = find_closest_name(name, spellings)
    is_typo = is_likely_typo(name, closest_name) and not (
        name.startswith("#") or _UNSUPPORTED_CONTROL.fullmatch(folded_name)
    )
    suggestion = closest_name and str(InputControl(device, spellings[closest_name], pad_slot))
    raise PathError(
        f"unknown control {format_value(path)}{format_suggestion(suggestion)}", is_typo=is_typo
    )
