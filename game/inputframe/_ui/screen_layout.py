"""Layout and drawing helpers for screens that must fit views from 320x180 upward."""

from typing import NamedTuple

from inputframe._model.vec2 import Vec2
from inputframe._platform_api.drawing.painter import Align, Color, Painter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._rebind.prompts import InputPrompt
from inputframe._ui.box import BoundingBox
from inputframe._ui.glyphs import draw_prompt, measure_prompt_width
from inputframe._ui.protocols import DisplayHost
from inputframe._ui.text_fitting import truncate_text, wrap_text
from inputframe._ui.theme import Theme

#: The smallest view that a layout must fit. A smaller view scales the layout down.
_MIN_VIEW_SIZE = Vec2(300, 180)
#: A view that is larger than this in both dimensions scales the layout up.
_UNSCALED_VIEW_SIZE = Vec2(300, 260)
_MAX_SCALE = 1.6
_MARGIN = 4
_MIN_FONT_SIZE = 9


class PanelLayout(NamedTuple):
    """A panel's `box`, in units that are `scale` times those of `view`."""

    view: OverlayView
    scale: float
    box: BoundingBox

    def convert_point(self, game_point: Vec2) -> Vec2:
        """Return `game_point`, a pointer position in the game's view, in the units of `box`."""
        return self.view.convert_point(game_point) / self.scale


def select_view(host: DisplayHost, painter: Painter | None, size: Vec2 | None) -> OverlayView:
    """Return the overlay of `host`, or the game's view if a game passes `painter` or `size`."""
    if painter is None and size is None:
        return host.overlay
    return OverlayView(painter or host.painter, size or host.size, host.safe_area)


def fit_panel(view: OverlayView, max_size: Vec2) -> PanelLayout:
    """Return the layout of a panel of at most `max_size`, centered in the safe area of `view`."""
    left, top, right, bottom = view.safe_area
    area = Vec2(max(view.size.x - left - right, 1), max(view.size.y - top - bottom, 1))

    def compute_ratio(size: Vec2) -> float:
        return min(area.x / size.x, area.y / size.y)

    scale = min(
        max(compute_ratio(_UNSCALED_VIEW_SIZE), 1), compute_ratio(_MIN_VIEW_SIZE), _MAX_SCALE
    )
    width = min(area.x / scale - 2 * _MARGIN, max_size.x)
    height = min(area.y / scale - 2 * _MARGIN, max_size.y)
    center = (Vec2(left, top) + area / 2) / scale
    return PanelLayout(
        view, scale, BoundingBox(center.x - width / 2, center.y - height / 2, width, height)
    )


def draw_line(
    painter: Painter,
    text: str,
    box: BoundingBox,
    color: Color,
    size: float,
    *,
    align: Align = "center",
    bold: bool = False,
) -> None:
    """Draw `text` on one line in `box`, at font `size` or smaller, and truncated if necessary."""
    size = _fit_font_size(painter, text, box.width, size, bold=bold)
    x = {"left": box.x, "center": box.center.x, "right": box.right}[align]
    text = truncate_text(painter, text, box.width, size, bold=bold)
    painter.text(text, x, box.center.y, color, size=size, align=align, bold=bold)


def draw_paragraph(
    painter: Painter,
    text: str,
    box: BoundingBox,
    color: Color,
    size: float,
    *,
    align: Align = "center",
) -> None:
    """Draw `text` wrapped and vertically centered in `box`, at font `size` or smaller."""
    lines = wrap_text(painter, text, box.width, size)
    while size > _MIN_FONT_SIZE and len(lines) * size * 1.2 > box.height:
        size -= 1
        lines = wrap_text(painter, text, box.width, size)
    line_height = size * 1.2
    line_count = max(int(box.height / line_height), 1)
    if len(lines) > line_count:
        lines[line_count - 1 :] = [" ".join(lines[line_count - 1 :])]
    top = box.center.y - len(lines) * line_height / 2
    for index, line in enumerate(lines):
        line_box = box._replace(y=top + index * line_height, height=line_height)
        draw_line(painter, line, line_box, color, size, align=align)


def draw_button(
    painter: Painter,
    label: str,
    box: BoundingBox,
    theme: Theme,
    *,
    size: float = 13,
    is_focused: bool = False,
    prompt: InputPrompt | None = None,
) -> None:
    """Draw a button with `label` at font `size`, after the glyphs of `prompt` if there are any."""
    painter.rect(*box, theme.accent if is_focused else theme.raised, radius=min(box.height / 5, 7))
    content = box._replace(x=box.x + 3, width=box.width - 6)
    if prompt and prompt.glyphs:
        glyph_size = min(box.height - 3, size * 1.5)
        glyph_width = measure_prompt_width(painter, prompt, glyph_size) + 4
        text_width = painter.text_width(label, size=size, bold=True) + 1
        text_width = min(text_width, content.width - glyph_width)
        left = box.center.x - (glyph_width + text_width) / 2
        draw_prompt(painter, prompt, left, box.center.y, glyph_size, theme)
        content = box._replace(x=left + glyph_width, width=text_width)
    color = theme.on_accent if is_focused else theme.text
    draw_line(painter, label, content, color, size, bold=True)


def _fit_font_size(painter: Painter, text: str, width: float, size: float, *, bold: bool) -> float:
    while size > _MIN_FONT_SIZE and painter.text_width(text, size=size, bold=bold) > width:
        size -= 1
    return size
