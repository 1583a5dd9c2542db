"""The names of a standard pad's controls by position, for a pad whose labels are unknown."""

from inputframe._model.labels import PadFamily
from inputframe._model.translation import mark_translatable, translate
from inputframe._rebind.prompts import ControlGlyph

_NAMES = {
    "buttonSouth": mark_translatable("Bottom button"),
    "buttonEast": mark_translatable("Right button"),
    "buttonWest": mark_translatable("Left button"),
    "buttonNorth": mark_translatable("Top button"),
    "dpad/up": mark_translatable("D-pad up"),
    "dpad/down": mark_translatable("D-pad down"),
    "dpad/left": mark_translatable("D-pad left"),
    "dpad/right": mark_translatable("D-pad right"),
    "leftStick": mark_translatable("Left stick"),
    "rightStick": mark_translatable("Right stick"),
    "leftShoulder": mark_translatable("Left shoulder"),
    "rightShoulder": mark_translatable("Right shoulder"),
    "leftTrigger": mark_translatable("Left trigger"),
    "rightTrigger": mark_translatable("Right trigger"),
    "select": mark_translatable("Select button"),
    "start": mark_translatable("Start button"),
    "leftStickPress": mark_translatable("Left stick click"),
    "rightStickPress": mark_translatable("Right stick click"),
}


def get_position_name(control_name: str) -> str:
    """Return the translated name of `control_name`. A stick's direction has the stick's name."""
    return translate(_NAMES.get(control_name) or _NAMES[control_name.partition("/")[0]])


def get_glyph_name(glyph: ControlGlyph) -> str:
    """Return the label of `glyph`, or the position of a face button on an unbranded pad."""
    name = glyph.control.name
    if glyph.family is PadFamily.GENERIC and name.startswith("button") and name in _NAMES:
        return get_position_name(name)
    return glyph.label
