"""Draws the widgets shared by menus and the HUD. The layout is at least 400 by 400 units."""

from collections.abc import Sequence
from math import tau
from typing import Protocol

from driftlands.screens import palette
from driftlands.snapshot import InputSnapshot
from inputframe import BoundingBox, InputPrompt, Painter, Vec2, draw_prompt, measure_prompt_width

#: A row of strings and control prompts.
InlineText = Sequence[str | InputPrompt]

BACKGROUND_COLOR = palette.apply_alpha(palette.INK, 0.92)
TOP_ANGLE = -tau / 4  # in radians
_PART_SPACING = 0.4  # as a fraction of the text size
_GLYPH_SCALE = 1.5


class PlayerInput(Protocol):
    """The read-only view of one player's input that screens use."""

    @property
    def current_snapshot(self) -> InputSnapshot: ...

    @property
    def is_using_touch(self) -> bool: ...

    @property
    def has_buttons(self) -> bool: ...

    @property
    def is_menu_guarded(self) -> bool: ...

    def is_action_masked(self, action: str) -> bool: ...

    def get_prompt(self, action: str) -> InputPrompt: ...

    def is_toggle_enabled(self, action: str) -> bool: ...


def get_ui_scale(size: Vec2) -> float:
    """Return the number of window units per layout unit, for a window of `size`."""
    return max(0.1, min(size.x / 400, max(size.y / 640, min(1.0, size.y / 400))))


def draw_outlined_text(
    painter: Painter, text: str, x: float, y: float, size: float, color: str = palette.CREAM
) -> None:
    """Draw `text` with `painter` in `color` at font `size`, centered on (`x`, `y`).

    The text has a dark outline for contrast.
    """
    offset = size * 0.05 + 0.6
    for dx, dy in (
        (-offset, 0),
        (offset, 0),
        (0, -offset),
        (-offset, offset * 1.6),
        (offset, offset * 1.6),
    ):
        painter.text(text, x + dx, y + dy, palette.INK, size=size, align="center", bold=True)
    painter.text(text, x, y, color, size=size, align="center", bold=True)


def draw_inline_text(
    painter: Painter, content: InlineText, x: float, y: float, max_width: float, *, size: float = 14
) -> None:
    """Draw `content` with `painter` at font `size`, on a background centered on (`x`, `y`).

    The content is scaled to fit `max_width`.
    """
    widths = [
        painter.text_width(part, size=size, bold=True)
        if isinstance(part, str)
        else measure_prompt_width(painter, part, size * _GLYPH_SCALE)
        for part in content
    ]
    width = sum(widths) + size * (_PART_SPACING * (len(widths) - 1) + 2)
    painter.push(x, y, scale=min(1.0, max_width / width))
    painter.rect(-width / 2, -size * 1.15, width, size * 2.3, BACKGROUND_COLOR, radius=size * 0.8)
    left = size - width / 2
    for part, part_width in zip(content, widths, strict=True):
        if isinstance(part, str):
            painter.text(part, left, 0, palette.CREAM, size=size, bold=True)
        else:
            draw_prompt(painter, part, left, 0, size * _GLYPH_SCALE)
        left += part_width + size * _PART_SPACING
    painter.pop()


def draw_progress_bar(painter: Painter, box: BoundingBox, ratio: float, color: str) -> None:
    """Draw a horizontal bar in `box` with `painter`, filled with `color` to `ratio` (0 to 1)."""
    x, y, width, height = box
    painter.rect(x - 2, y - 2, width + 4, height + 4, palette.INK, radius=height / 2 + 2)
    painter.rect(x, y, width, height, palette.SLATE, radius=height / 2)
    if ratio > 0:
        painter.rect(x, y, max(height, width * ratio), height, color, radius=height / 2)


def draw_progress_ring(painter: Painter, x: float, y: float, radius: float, ratio: float) -> None:
    """Draw a ring of `radius` at (`x`, `y`) with `painter`, filled to `ratio` (0 to 1)."""
    painter.circle(x, y, radius, palette.INK, stroke=radius * 0.36)
    painter.arc(
        x, y, radius, TOP_ANGLE, TOP_ANGLE + tau * ratio, palette.GOLD, stroke=radius * 0.22
    )
