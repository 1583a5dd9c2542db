"""The base class of the debugger and the controls tester: a screen with Rumble and Done buttons."""

from abc import ABC, abstractmethod

from inputframe._model.translation import mark_translatable, translate
from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._ui.box import BoundingBox
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.protocols import DebuggerHost
from inputframe._ui.screen_layout import PanelLayout, draw_button, select_view
from inputframe._ui.theme import DEFAULT_THEME, Theme

RUMBLE_BUTTON = 0
DONE_BUTTON = 1


class InspectionScreen(ABC):
    """A screen that displays input, so that its own navigation must tolerate test presses."""

    def __init__(self, host: DebuggerHost, theme: Theme | None = None) -> None:
        self.closed = False
        self._host = host
        self._player = host.player
        self._theme = theme or DEFAULT_THEME
        self._focused_button = RUMBLE_BUTTON
        self._rumble_label = mark_translatable("Test rumble")
        #: The arguments of the last `draw`, which determine the positions of the buttons.
        self._draw_arguments: tuple[Painter | None, Vec2 | None] = (None, None)

    def close(self) -> None:
        """Close the screen."""
        self.closed = True

    def update(self, menu: MenuInput) -> None:
        """Apply one frame of `menu` input.

        The first cancel input only focuses the Done button, so that the player can test the cancel
        control.
        """
        clicked_button = self._find_clicked_button(menu)
        if menu.cancel and self._focused_button == DONE_BUTTON:
            self.closed = True
        if clicked_button is not None:
            self._focused_button = clicked_button
        elif menu.cancel or menu.step.x > 0:
            self._focused_button = DONE_BUTTON
        elif menu.step.x:
            self._focused_button = RUMBLE_BUTTON
        if menu.submit or clicked_button is not None:
            if self._focused_button == DONE_BUTTON:
                self.closed = True
            else:
                self._test_rumble()

    def draw(self, painter: Painter | None = None, size: Vec2 | None = None) -> None:
        """Draw the screen with `painter`, in a view of `size`.

        With neither argument, the screen is drawn over the game, in the library's own layer. With
        one, the other defaults to `Host.painter` or `Host.size`.
        """
        self._draw_arguments = (painter, size)
        self._draw_screen(self._compute_layout(select_view(self._host, painter, size)))

    @abstractmethod
    def _compute_layout(self, view: OverlayView) -> PanelLayout: ...

    @abstractmethod
    def _get_button_row(self, panel: BoundingBox) -> BoundingBox: ...

    @abstractmethod
    def _draw_screen(self, layout: PanelLayout) -> None: ...

    def _get_button_boxes(self, panel: BoundingBox) -> list[BoundingBox]:
        return self._get_button_row(panel).split_columns(2, 8)

    def _draw_buttons(self, painter: Painter, panel: BoundingBox, size: float) -> None:
        labels = (translate(self._rumble_label), translate("Done"))
        for index, box in enumerate(self._get_button_boxes(panel)):
            is_focused = index == self._focused_button
            draw_button(painter, labels[index], box, self._theme, size=size, is_focused=is_focused)

    def _find_clicked_button(self, menu: MenuInput) -> int | None:
        if not (menu.click and menu.point):
            return None
        layout = self._compute_layout(select_view(self._host, *self._draw_arguments))
        for index, box in enumerate(self._get_button_boxes(layout.box)):
            if box.contains_point(layout.convert_point(menu.point)):
                return index
        return None

    def _test_rumble(self) -> None:
        pads = self._player.system.pads.list_pads()
        results = [self._player.run_rumble(1, 1, 0.4, pad.number) for pad in pads]
        self._rumble_label = (
            mark_translatable("Rumble again")
            if any(results)
            else mark_translatable("No rumble here")
        )
