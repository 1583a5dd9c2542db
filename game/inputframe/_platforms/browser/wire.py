"""The binary format of the event buffer that JavaScript fills."""

import json
from struct import Struct

from inputframe._model.keys import KEYS

#: kind, id, detail, flags, x, y, dx, dy
EVENT = Struct("<4i4d")
KEYS_BY_INDEX = tuple(KEYS.values())


# Not enums: these are compared for every event, and plain integers are several times faster.
class EventKind:
    PAD_AXES = 0  # id: index; detail: which pair; x, y
    PAD_BUTTON = 1  # id: index; detail: button; x: value
    PAD_CONNECTED = 2  # id: index; detail: how many buttons; flags
    PAD_DISCONNECTED = 3
    PADS_DENIED = 4
    POINTER_MOVE = 5  # id: pointerId; detail: buttons; x, y; dx, dy
    POINTER_DOWN = 6
    POINTER_UP = 7
    POINTER_CANCEL = 8
    WHEEL = 9  # detail: deltaMode; x, y
    KEY_DOWN = 10  # id: key number or -1; detail: character or 0; x: milliseconds; y: keyCode
    KEY_UP = 11
    KEY_LABEL = 12
    FOCUS = 13
    BLUR = 14
    ESCAPED = 15  # from fullscreen or pointer lock
    MENU_OPENED = 16
    RESIZE = 17  # x, y
    REDUCED_MOTION = 18  # detail: whether it is on
    SAFE_AREA = 19  # x, y, dx, dy: left, top, right, bottom
    COVERED = 20  # by a text field
    PAGE_RESIZE = 21  # x, y; only with an overlay
    CANVAS_BOUNDS = 22  # x, y, dx, dy: left, top, width, height in the page; only with an overlay


class EventFlag:
    CTRL = 1
    SHIFT = 2
    ALT = 4
    META = 8
    ALT_GRAPH = 16
    REPEAT = 32
    COMPOSING = 64
    TOUCH = 128
    LOCKED = 256
    CANCELLED = 512
    STANDARD = 1024
    MOTORS = 2048


#: The event flag that each modifier key sets.
MODIFIERS = {
    f"{side}{name}": flag
    for side in ("left", "right")
    for name, flag in (
        ("Ctrl", EventFlag.CTRL),
        ("Shift", EventFlag.SHIFT),
        ("Alt", EventFlag.ALT),
        ("Meta", EventFlag.META),
    )
}


def serialize_tables() -> str:
    """Return the event kinds, flags and key codes as JSON, for the JavaScript encoder."""
    return json.dumps(
        {
            "events": _get_constants(EventKind),
            "flags": _get_constants(EventFlag),
            "keys": [key.code for key in KEYS_BY_INDEX],
        }
    )


def _get_constants(namespace: type) -> dict[str, int]:
    return {name: value for name, value in vars(namespace).items() if name.isupper()}
