"""One action for each kind of control that a host submits."""

from inputframe import WASD, InputFrame, axis, button, chord, vector


class Controls(InputFrame):
    move = vector(WASD, "<Gamepad>/leftStick")
    jump = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    bag = button("<Keyboard>/tab", "<Gamepad>/dpad/up")
    reload = button("<Keyboard>/r")
    save = button(chord("<Keyboard>/ctrl", "<Keyboard>/k"))
    fire = button("<Mouse>/leftButton", "<Gamepad>/rightTrigger")
    block = button("<Mouse>/rightButton")
    ping = button("<Mouse>/middleButton")
    next_tool = button("<Mouse>/scroll/down")
    brake = axis("<Gamepad>/leftTrigger")
    aim = vector("<Gamepad>/rightStick")
    point = vector("<Mouse>/position")
    look = vector("<Mouse>/delta")
    scroll = vector("<Mouse>/scroll")
    touch = button("<Touchscreen>/touch0/press")
    raw_fire = button("<Joystick>/button3")
