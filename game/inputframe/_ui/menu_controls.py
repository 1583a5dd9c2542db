"""The menu actions of the library's screens, independent of the game's actions."""

from inputframe._assets.declarations import ARROWS, WASD, axis, button, vector
from inputframe._model.frame import InputFrame
from inputframe._ui.menu_input import MenuInput


class MenuControls(InputFrame):
    navigate = vector(ARROWS, WASD, "<Gamepad>/dpad", "*/{Primary2DMotion}", interactions="repeat")
    submit = button("*/{Submit}", "<Keyboard>/space")
    cancel = button("*/{Cancel}", "<Gamepad>/start")
    point = vector("<Pointer>/position")
    click = button("<Pointer>/press")
    scroll = axis("<Mouse>/scroll/y")

    def to_menu_input(self) -> MenuInput:
        return MenuInput(
            MenuInput.get_navigation_step(self.status(MenuControls.navigate)),
            self.submit.pressed,
            self.cancel.pressed,
            self.point or None,
            self.click.pressed,
            self.scroll,
        )
