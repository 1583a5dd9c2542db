"""Defines `InputSnapshot`, one player's input for one frame and the simulation's only input."""

from typing import NamedTuple

from inputframe import ButtonState, Vec2

IDLE_BUTTON = ButtonState()


class InputSnapshot(NamedTuple):
    """The input state that an adapter or the companion bot produces for one frame.

    `aim` has unit length. `scheme` is for presentation only.
    """

    frame_index: int = 0
    scheme: str | None = None
    move: Vec2 = Vec2()
    aim: Vec2 = Vec2(1.0, 0.0)
    aim_is_pointer: bool = False
    pointer_world: Vec2 | None = None
    strike: ButtonState = IDLE_BUTTON
    dash: ButtonState = IDLE_BUTTON
    interact: ButtonState = IDLE_BUTTON
    revive: ButtonState = IDLE_BUTTON
    demolish: ButtonState = IDLE_BUTTON
    inventory: ButtonState = IDLE_BUTTON
    build_toggle: ButtonState = IDLE_BUTTON
    menu: ButtonState = IDLE_BUTTON
    confirm: ButtonState = IDLE_BUTTON
    cancel: ButtonState = IDLE_BUTTON
    pick_prev: ButtonState = IDLE_BUTTON
    pick_next: ButtonState = IDLE_BUTTON
    build_mode_active: bool = False
    ui_captured: bool = False
