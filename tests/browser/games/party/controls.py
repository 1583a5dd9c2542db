"""Controls with no joystick bindings, so that a raw pad opens the mapping wizard."""

from inputframe import WASD, InputFrame, TouchButton, TouchStick, button, vector


class Controls(InputFrame):
    move = vector(WASD, "<Gamepad>/leftStick")
    choose = vector("<Gamepad>/dpad")
    jump = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    fire = button("<Keyboard>/f", "<Gamepad>/rightTrigger")
    tap = button("<Pointer>/press")


TOUCH_LAYOUT = [
    TouchStick("Move", 90, -90),
    TouchButton("Jump", -60, -90),
    TouchButton("Fire", -130, -50),
]
