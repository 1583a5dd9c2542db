"""Functions that return the display label of a control and detect the family of a gamepad."""

from collections.abc import Mapping
from enum import StrEnum

from inputframe._model.controls import DeviceType, InputControl, expand_control, get_traits
from inputframe._model.keys import KEYS, KeyDefinition
from inputframe._model.translation import mark_control_name, translate, translate_control_name


class PadFamily(StrEnum):
    """The brand of a gamepad, which selects the button labels and glyphs."""

    GENERIC = "generic"
    XBOX = "xbox"
    PLAYSTATION = "playstation"
    NINTENDO = "nintendo"


_FAMILIES_BY_VENDOR = {
    0x045E: PadFamily.XBOX,
    0x054C: PadFamily.PLAYSTATION,
    0x057E: PadFamily.NINTENDO,
}
_FAMILY_KEYWORDS = {
    PadFamily.XBOX: ("xbox", "x-box", "xinput"),
    PadFamily.PLAYSTATION: ("playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"),
    PadFamily.NINTENDO: ("nintendo", "switch", "joy-con", "pro controller"),
}
#: In the order of `PadFamily`. A name that is printed on the pad is the same in every language.
_PAD_BUTTON_LABELS = {
    "buttonSouth": (mark_control_name("South"), "A", mark_control_name("Cross"), "B"),
    "buttonEast": (mark_control_name("East"), "B", mark_control_name("Circle"), "A"),
    "buttonWest": (mark_control_name("West"), "X", mark_control_name("Square"), "Y"),
    "buttonNorth": (mark_control_name("North"), "Y", mark_control_name("Triangle"), "X"),
    "leftShoulder": ("LB", "LB", "L1", "L"),
    "rightShoulder": ("RB", "RB", "R1", "R"),
    "leftTrigger": ("LT", "LT", "L2", "ZL"),
    "rightTrigger": ("RT", "RT", "R2", "ZR"),
    "select": ("Select", "View", "Share", mark_control_name("Minus")),
    "start": ("Start", "Menu", "Options", mark_control_name("Plus")),
    "leftStickPress": ("L3", "LS", "L3", "LS"),
    "rightStickPress": ("R3", "RS", "R3", "RS"),
    "systemButton": ("Home", "Xbox", "PS", "Home"),
    "touchpadButton": (mark_control_name("Touchpad"),) * 4,
}
#: By control name, without its number. Each is a whole phrase, since word order varies.
_CONTROL_LABELS = {
    "leftButton": mark_control_name("Left click"),
    "rightButton": mark_control_name("Right click"),
    "middleButton": mark_control_name("Middle click"),
    "backButton": mark_control_name("Mouse back"),
    "forwardButton": mark_control_name("Mouse forward"),
    "position": mark_control_name("Mouse"),
    "delta": mark_control_name("Mouse"),
    "delta/up": mark_control_name("Mouse up"),
    "delta/down": mark_control_name("Mouse down"),
    "delta/left": mark_control_name("Mouse left"),
    "delta/right": mark_control_name("Mouse right"),
    "scroll": mark_control_name("Wheel"),
    "scroll/up": mark_control_name("Wheel up"),
    "scroll/down": mark_control_name("Wheel down"),
    "scroll/left": mark_control_name("Wheel left"),
    "scroll/right": mark_control_name("Wheel right"),
    "leftStick": mark_control_name("Left stick"),
    "leftStick/up": mark_control_name("Left stick up"),
    "leftStick/down": mark_control_name("Left stick down"),
    "leftStick/left": mark_control_name("Left stick left"),
    "leftStick/right": mark_control_name("Left stick right"),
    "rightStick": mark_control_name("Right stick"),
    "rightStick/up": mark_control_name("Right stick up"),
    "rightStick/down": mark_control_name("Right stick down"),
    "rightStick/left": mark_control_name("Right stick left"),
    "rightStick/right": mark_control_name("Right stick right"),
    "dpad": mark_control_name("D-pad"),
    "dpad/up": mark_control_name("D-pad up"),
    "dpad/down": mark_control_name("D-pad down"),
    "dpad/left": mark_control_name("D-pad left"),
    "dpad/right": mark_control_name("D-pad right"),
    "stick": mark_control_name("Stick"),
    "stick/up": mark_control_name("Stick up"),
    "stick/down": mark_control_name("Stick down"),
    "stick/left": mark_control_name("Stick left"),
    "stick/right": mark_control_name("Stick right"),
    "hat": mark_control_name("Hat"),
    "hat/up": mark_control_name("Hat up"),
    "hat/down": mark_control_name("Hat down"),
    "hat/left": mark_control_name("Hat left"),
    "hat/right": mark_control_name("Hat right"),
    "button": mark_control_name("Button {number}"),
    "axis": mark_control_name("Axis {number}"),
    "axis/negative": mark_control_name("Axis {number} negative"),
    "axis/positive": mark_control_name("Axis {number} positive"),
    "anyKey": mark_control_name("Any key"),
    "ctrl": mark_control_name("Ctrl"),
    "shift": mark_control_name("Shift"),
    "alt": mark_control_name("Alt"),
    "meta": mark_control_name("Meta"),
}
#: Printed on a pad, and so not translated like the keys of the same names.
_PRINTED_KEY_HOMONYMS = ("Home", "Menu")
_AXIS_LABELS = {"x": mark_control_name("{control} X"), "y": mark_control_name("{control} Y")}


def detect_pad_family(name: str, vendor: int) -> PadFamily:
    if vendor in _FAMILIES_BY_VENDOR:
        return _FAMILIES_BY_VENDOR[vendor]
    folded_name = name.casefold()
    for family, keywords in _FAMILY_KEYWORDS.items():
        if any(keyword in folded_name for keyword in keywords):
            return family
    return PadFamily.GENERIC


def get_control_label(control: InputControl, family: PadFamily, layout: Mapping[str, str]) -> str:
    """Return the display label of `control`, using the button names of the pad `family`.

    `layout` maps key names to their labels on the player's keyboard layout.
    """
    if control.device is DeviceType.KEYBOARD and control.name[0] != "{":
        key = KEYS.get(control.name)
        return _get_key_label(key, layout) if key else _get_listed_label(control.name)
    control = expand_control(control)[0]
    if control.device is DeviceType.KEYBOARD:
        return get_control_label(control, family, layout)
    if control.device is DeviceType.TOUCHSCREEN:
        if widget_label := layout.get(str(control)):
            return translate(widget_label)
        is_press = control.name.endswith("press")
        return translate_control_name("Tap") if is_press else translate_control_name("Drag")
    if labels := _PAD_BUTTON_LABELS.get(control.name):
        return _translate_pad_label(labels[list(PadFamily).index(family)])
    traits = get_traits(control)
    if axis_label := _AXIS_LABELS.get(traits.part):
        return translate_control_name(axis_label, control=_get_listed_label(traits.parent_name))
    return _get_listed_label(control.name)


def _get_key_label(key: KeyDefinition, layout: Mapping[str, str]) -> str:
    if key.printable:
        label = layout.get(key.name, "").strip()
        # Preserve a character whose uppercase form is longer, such as "ß".
        return (label.upper() if len(label.upper()) == len(label) else label) or key.label
    if key.name.startswith("numpad") and key.name != "numpadEnter":
        return translate_control_name("Num {symbol}", symbol=key.label[-1])
    return translate_control_name(key.label)


def _get_listed_label(name: str) -> str:
    parent_name, separator, part = name.partition("/")
    stem = parent_name.rstrip("0123456789")
    label = _CONTROL_LABELS[stem + separator + part]
    return translate_control_name(label, number=parent_name.removeprefix(stem))


def _translate_pad_label(label: str) -> str:
    return label if label in _PRINTED_KEY_HOMONYMS else translate_control_name(label)
