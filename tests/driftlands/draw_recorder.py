"""`DrawRecorder`, which derives the top panel's texts and focused item from draw calls."""

from driftlands.screens import palette
from inputframe import BoundingBox, Vec2

_OVERLAY_COLOR = palette.apply_alpha(palette.NIGHT, 0.55)


class DrawRecorder:
    """Replaces the painter methods of `harness` with stubs that record each call's arguments."""

    def __init__(self, harness):
        self._app = harness.app
        self._transforms = [(Vec2(), 1)]
        self._texts = []
        self._outline_boxes = []
        self._filled_boxes = []
        self._row_boxes = []
        painter = harness.host.painter
        painter.push = self._push_transform
        painter.pop = self._transforms.pop
        painter.rect = self._record_rect
        painter.text = self._record_text

    def get_texts(self):
        """Draw a frame, and return each text with the window position of the first draw call."""
        self._clear_records()
        self._app.draw_frame()
        return self.get_recorded_texts()

    def get_recorded_texts(self):
        """Return each text drawn so far, with the window position of the first draw call."""
        return dict(reversed(self._texts))

    def get_focused_text(self):
        """Return the first text inside the focus outline, or on the gold button if there is no
        outline. For an outline around one cell of a highlighted row, return the row's first text.
        """
        self.get_texts()
        boxes = [
            next((row for row in self._row_boxes if row.contains_point(box.center)), box)
            for box in self._outline_boxes or self._filled_boxes
        ]
        focused_texts = (
            next((text for text, position in self._texts if box.contains_point(position)), None)
            for box in boxes
        )
        return " and ".join(filter(None, focused_texts))

    def _clear_records(self):
        self._texts = []
        self._outline_boxes = []
        self._filled_boxes = []
        self._row_boxes = []

    def _transform_point(self, x, y):
        origin, scale = self._transforms[-1]
        return origin + Vec2(x, y) * scale

    def _push_transform(self, x=0, y=0, *, scale=1, **options):
        self._transforms.append((self._transform_point(x, y), self._transforms[-1][1] * scale))

    def _record_rect(self, x, y, width, height, color, *, stroke=0, **options):
        box = BoundingBox(
            *self._transform_point(x, y), *Vec2(width, height) * self._transforms[-1][1]
        )
        if color == _OVERLAY_COLOR:
            self._clear_records()
        elif stroke and color in (palette.GOLD, palette.CREAM):
            self._outline_boxes.append(box)
        elif color == palette.SLATE and stroke == 0:
            self._row_boxes.append(box)
        elif color == palette.GOLD and stroke == 0 and options.get("radius"):
            self._filled_boxes.append(box)

    def _record_text(self, text, x, y, *arguments, **options):
        self._texts.append((text, self._transform_point(x, y)))
