"""Defines `MenuInput`, the navigation and pointer input of one frame."""

from typing import NamedTuple

from inputframe._model.states import ActionStatus
from inputframe._model.vec2 import ZERO, Vec2


class MenuInput(NamedTuple):
    """One frame of menu input, which a game builds from its own action states."""

    step: Vec2 = ZERO  # one cell along one axis, in the frames in which navigation repeats
    submit: bool = False
    cancel: bool = False
    point: Vec2 | None = None
    click: bool = False
    scroll: float = 0.0  # wheel notches, down positive

    @staticmethod
    def get_navigation_step(navigation: ActionStatus) -> Vec2:
        """Return the `step` for `navigation`: a vector action with the `repeat` interaction."""
        x, y = navigation.value or ZERO
        if abs(x) > abs(y):
            return Vec2(get_sign(x), 0)
        return Vec2(0, get_sign(y))


def get_sign(value: float) -> int:
    if value > 0:
        return 1
    return -1 if value < 0 else 0
