"""The geometry of the controls screen, for both drawing and hit testing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inputframe._model.vec2 import Vec2
from inputframe._ui.box import BoundingBox
from inputframe._ui.controls_model import COMMANDS, ControlsModel, FocusArea, FocusTarget

_MAX_PANEL_SIZE = Vec2(640, 720)


class LayoutMetrics(NamedTuple):
    """The sizes of the screen's parts. In a view below `min_view_size`, all are scaled down."""

    min_view_size: Vec2
    padding: float
    row_height: float
    title_height: float
    message_height: float
    button_height: float


_REGULAR_METRICS = LayoutMetrics(Vec2(440, 430), 20, 38, 60, 50, 40)
#: For a view as small as a low-resolution window. It has no title, and five rows.
_COMPACT_METRICS = LayoutMetrics(Vec2(440, 270), 8, 28, 6, 38, 28)
_MAX_COMPACT_HEIGHT = 300


class ControlsLayout:
    """The bounding boxes of the controls screen, in layout units of `scale` view units each."""

    def __init__(
        self,
        model: ControlsModel,
        size: Vec2,
        first_row: int,
        insets: Sequence[float] = (0, 0, 0, 0),
    ) -> None:
        self.is_compact = size.y <= _MAX_COMPACT_HEIGHT
        self.metrics = metrics = _COMPACT_METRICS if self.is_compact else _REGULAR_METRICS
        (min_width, min_height), padding, row_height = metrics[:3]
        self.scale = max(min(size.x / min_width, size.y / min_height, max(size.y / 900, 1)), 0.01)
        self.view = view = size / self.scale
        margin = 0 if self.is_compact else 16
        # In a narrow view, leave a margin for the page's toolbar, which is below or beside it.
        is_narrow = view.x <= _MAX_PANEL_SIZE.x + 200 and not self.is_compact
        has_side_margin = is_narrow and view.x > view.y
        width = min(view.x - (96 / self.scale if has_side_margin else margin), _MAX_PANEL_SIZE.x)
        available_height = min(
            view.y - (96 / self.scale if is_narrow else margin),
            view.y - 2 * max(insets[1], insets[3]) / self.scale,
            _MAX_PANEL_SIZE.y,
        )
        player_count = len(model.players) if len(model.players) > 1 else 0
        tab_top = metrics.title_height + (row_height + 4 if player_count and self.is_compact else 0)
        header_height = tab_top + row_height + padding / 2
        footer_height = metrics.message_height + metrics.button_height + padding - 2
        self.visible_row_count = max(
            int((available_height - header_height - footer_height) // row_height), 1
        )
        rows_height = self.visible_row_count * row_height
        height = header_height + rows_height + footer_height
        self.panel = panel = BoundingBox((view.x - width) / 2, (view.y - height) / 2, width, height)
        left = panel.x + padding
        inner_width = width - 2 * padding
        self.title = BoundingBox(left, panel.y + metrics.title_height / 4, inner_width, row_height)
        player_row = self.title._replace(width=min(inner_width - 90, 130 * player_count))
        self.players = player_row.split_columns(player_count, 6) if player_count else []
        self.tabs = BoundingBox(left, panel.y + tab_top, inner_width, row_height).split_columns(
            len(model.tabs), 6
        )
        self.rows = BoundingBox(left, panel.y + header_height, inner_width, rows_height)
        self.message = BoundingBox(left, self.rows.bottom, inner_width, metrics.message_height)
        self.commands = BoundingBox(
            left, self.message.bottom, inner_width, metrics.button_height
        ).split_columns(len(COMMANDS), 8)
        self._items = model.items
        self.column_count = 2 if model.has_secondary_column else 1
        item_count = len(self._items)
        self.max_first_row = max(item_count - self.visible_row_count, 0)
        self.first_row = min(max(first_row, 0), self.max_first_row)
        self.scroll_bar = BoundingBox(
            self.rows.right - 6, self.rows.y, padding + 6, self.rows.height
        )
        row_width = inner_width - 10 if self.max_first_row else inner_width
        self.items = {
            index: BoundingBox(
                left, self.rows.y + (index - self.first_row) * row_height, row_width, row_height
            )
            for index in range(
                self.first_row, min(self.first_row + self.visible_row_count, item_count)
            )
        }
        dialog_width = min(width - 24, 480)
        self.dialog = BoundingBox((view.x - dialog_width) / 2, view.y / 2 - 110, dialog_width, 220)
        button_row = BoundingBox(
            self.dialog.x + padding, self.dialog.bottom - 60, dialog_width - 2 * padding, 40
        )
        self.dialog_buttons = (
            button_row.split_columns(len(model.dialog.buttons), 8) if model.dialog else []
        )

    def get_cell_box(self, row: BoundingBox, column: int) -> BoundingBox:
        """Return the box in `row` of the primary binding, or of the secondary if `column` is 1."""
        if self.column_count == 1:
            return get_value_box(row)
        width = row.width * 0.29
        return row._replace(x=row.right - (2 - column) * width - 2, width=width)

    def find_target(self, point: Vec2) -> tuple[FocusTarget, BoundingBox] | None:
        for target, box in self.iterate_targets():
            if box.contains_point(point):
                return target, box
        return None

    def iterate_targets(self) -> Iterator[tuple[FocusTarget, BoundingBox]]:
        """Yield each visible focus target and its bounding box.

        While a dialog is open, only the dialog's buttons are yielded.
        """
        if self.dialog_buttons:
            for index, box in enumerate(self.dialog_buttons):
                yield FocusTarget(FocusArea.DIALOG_BUTTON, index), box
            return
        for index, box in enumerate(self.players):
            yield FocusTarget(FocusArea.PLAYER, index), box
        for index, box in enumerate(self.tabs):
            yield FocusTarget(FocusArea.TAB, index), box
        for index, box in self.items.items():
            if len(self._items[index].cells) > 1:
                yield FocusTarget(FocusArea.ITEM, index, 1), self.get_cell_box(box, 1)
            yield FocusTarget(FocusArea.ITEM, index), box
        for index, box in enumerate(self.commands):
            yield FocusTarget(FocusArea.COMMAND, index), box


def get_value_box(row: BoundingBox) -> BoundingBox:
    """Return the box in `row` that contains a setting's value and the two arrow buttons."""
    return BoundingBox(row.right - 160, row.y, 152, row.height)
