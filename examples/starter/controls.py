"""The input actions and their default bindings."""

from inputframe import ARROWS, WASD, InputFrame, TouchButton, TouchStick, button, vector


class Controls(InputFrame):
    move = vector(WASD, ARROWS, "<Gamepad>/leftStick")
    dash = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    menu = button("<Keyboard>/escape", "<Gamepad>/start", protected=True)


TOUCH_CONTROLS = (
    TouchStick(Controls.move, 110, -110),
    TouchButton(Controls.dash, -90, -120, "Dash"),
)
