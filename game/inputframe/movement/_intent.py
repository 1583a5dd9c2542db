"""Movement and camera intent types, which are independent of the input source."""

from dataclasses import dataclass
from typing import NamedTuple

from inputframe._model.vec2 import ZERO, Vec2


@dataclass(frozen=True, slots=True)
class MoveIntent:
    """The movement requested for one step.

    Each axis is clamped to [-1, 1]. Forward, right and up are positive.
    """

    forward: float = 0.0
    strafe: float = 0.0
    vertical: float = 0.0
    turn: float = 0.0
    sprint: bool = False
    toggle_flight: bool = False

    def __post_init__(self) -> None:
        for name in ("forward", "strafe", "vertical", "turn"):
            object.__setattr__(self, name, _clamp_value(getattr(self, name), -1.0))

    def has_translation(self) -> bool:
        """Return whether `forward`, `strafe` or `vertical` is nonzero."""
        return bool(self.forward or self.strafe or self.vertical)


class CameraIntent(NamedTuple):
    """The camera input of one frame: mouse capture, captured mouse motion and wheel notches.

    A positive notch count means scrolling down.
    """

    orbiting: bool = False
    orbit: Vec2 = ZERO
    zoom: float = 0.0


def compute_axis_value(negative: float, positive: float) -> float:
    """Return `positive` minus `negative`, with each operand clamped to [0, 1]."""
    return _clamp_value(positive, 0.0) - _clamp_value(negative, 0.0)


def compose_intent(
    *,
    forward: float = 0.0,
    back: float = 0.0,
    left: float = 0.0,
    right: float = 0.0,
    up: float = 0.0,
    down: float = 0.0,
    turn_left: float = 0.0,
    turn_right: float = 0.0,
    sprint: bool = False,
    toggle_flight: bool = False,
) -> MoveIntent:
    """Return a `MoveIntent` from a strength in [0, 1] for each direction.

    The vector of `forward`, `back`, `left` and `right` is clamped to length 1. `up` and `down` set
    the vertical axis, and `turn_left` and `turn_right` set the turn axis. `sprint` and
    `toggle_flight` are copied unchanged.
    """
    strafe, forward_axis = Vec2(
        compute_axis_value(left, right), compute_axis_value(back, forward)
    ).clamp_length()
    turn = compute_axis_value(turn_left, turn_right)
    return MoveIntent(
        forward_axis, strafe, compute_axis_value(down, up), turn, sprint, toggle_flight
    )


def _clamp_value(value: float, low: float) -> float:
    """Return `value` clamped to [`low`, 1], or 0 if `value` is NaN."""
    if low <= value <= 1.0:
        return float(value)
    if value > 1.0:
        return 1.0
    return low if value < low else 0.0
