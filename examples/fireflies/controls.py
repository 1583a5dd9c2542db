"""The actions of two players at one keyboard, who each have a scheme, and those of the menu."""

from inputframe import (
    ARROWS,
    WASD,
    ControlScheme,
    DeviceType,
    InputFrame,
    axis,
    bind,
    button,
    opposites,
    vector,
)

SCHEMES = [ControlScheme(name, (DeviceType.KEYBOARD,)) for name in ("Left", "Right")]


class Controls(InputFrame, schemes=SCHEMES):
    run = axis(
        opposites("<Keyboard>/a", "<Keyboard>/d", schemes="Left"),
        opposites("<Keyboard>/leftArrow", "<Keyboard>/rightArrow", schemes="Right"),
        secondary=True,
        side_labels=("Run left", "Run right"),
    )
    jump = button(
        bind("<Keyboard>/w", schemes="Left"),
        bind("<Keyboard>/upArrow", schemes="Right"),
        secondary=True,
    )
    menu = button("<Keyboard>/escape", protected=True)


class MenuControls(InputFrame):
    """The menu has its own actions, so that no rebind can make it unusable."""

    navigate = vector(ARROWS, WASD, interactions="repeat")
    submit = button("*/{Submit}", "<Keyboard>/space")
    cancel = button("*/{Cancel}")
    clear = button("<Keyboard>/delete", "<Keyboard>/backspace")
