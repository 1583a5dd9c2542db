"""Declarations of on-screen buttons, sticks and D-pads."""

from math import inf
from os import PathLike
from typing import Literal, NamedTuple

from inputframe._model.action import ActionName

#: The default `x` and `y` of a control. It is a float, so that scaling a layout preserves it.
AUTOMATIC = inf

Direction = Literal["up", "down", "left", "right"]
#: One action, or several that a control drives together.
ActionNames = ActionName | list[ActionName]
#: The left, top, right and bottom margins that notches and rounded corners obscure.
Insets = tuple[float, float, float, float]


class TouchArt(NamedTuple):
    """The paths of the PNG files that replace a touch control's default drawing.

    `image` is scaled to fit the control's diameter. `pressed` replaces it during a touch, and on a
    D-pad only in the held directions. `knob` is the moving part of a stick, at the scale of
    `image`. If `crisp`, the images are enlarged without interpolation, which suits pixel art.
    """

    image: str | PathLike[str]
    pressed: str | PathLike[str] | None = None
    knob: str | PathLike[str] | None = None
    crisp: bool = True


class TouchButton(NamedTuple):
    """An on-screen button bound to `action`, which is one action or a list of actions.

    `x` and `y` are the offsets of the button's center from the left and top edges of the screen's
    safe area. Negative offsets are measured from the right and bottom edges. Without them, the
    button is placed automatically. Offsets and `radius` are in CSS pixels. The button is visible
    while the map of at least one bound action is enabled.
    """

    action: ActionNames
    x: float = AUTOMATIC
    y: float = AUTOMATIC
    label: str = ""
    radius: float = 34
    art: TouchArt | None = None


class TouchStick(NamedTuple):
    """An on-screen stick for a vector or an axis action, positioned like a `TouchButton`.

    A touch that begins within `2 * radius` of the center recenters the stick on that position. For
    an axis action, `positive` is the direction that gives 1, so "up" makes the stick vertical.
    """

    action: ActionNames
    x: float = AUTOMATIC
    y: float = AUTOMATIC
    label: str = ""
    radius: float = 56
    art: TouchArt | None = None
    positive: Direction = "right"


class TouchDPad(NamedTuple):
    """An on-screen eight-way D-pad, positioned like a `TouchButton`.

    It drives either `action`, a vector or an axis as for a `TouchStick`, or the button actions
    `up`, `down`, `left` and `right`, of which any can be omitted. `label` names it in prompts.
    """

    action: ActionNames | None = None
    x: float = AUTOMATIC
    y: float = AUTOMATIC
    label: str = ""
    radius: float = 68
    art: TouchArt | None = None
    positive: Direction = "right"
    up: ActionNames | None = None
    down: ActionNames | None = None
    left: ActionNames | None = None
    right: ActionNames | None = None


#: A `TouchButton`, a `TouchStick` or a `TouchDPad`.
TouchControl = TouchButton | TouchStick | TouchDPad
