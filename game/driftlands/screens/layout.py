"""Computes a HUD layout that is inside the safe area and does not overlap the touch controls."""

from functools import lru_cache
from typing import NamedTuple

from driftlands.screens.widgets import get_ui_scale
from driftlands.world.entities import StructureKind
from inputframe import BoundingBox, Vec2

_MIN_WIDE_WIDTH = 700  # at this width the goal fits between the status and the clock
_SLOT_SIZE = 60
_SLOT_GAP = 4
_TOUCH_CONTROLS_WIDTH = 205  # the hit area of the touch controls on each side
_PORTRAIT_TOUCH_CONTROLS_HEIGHT = 205
_GOAL_HALF_HEIGHT = 20
_MIN_UNOBSTRUCTED_HEIGHT = 120
#: The height of the picker's cost and description rows.
PICKER_CAPTION_HEIGHT = 62
HINT_ROW_HEIGHT = 30


class HudLayout(NamedTuple):
    """The HUD geometry. `origin` is in window units; other positions are in layout units."""

    origin: Vec2
    scale: float
    size: Vec2
    is_wide: bool
    goal_y: float
    slots: dict[StructureKind, BoundingBox]
    #: Whether the picker is directly below the goal, and not at the bottom of the window.
    is_picker_at_top: bool
    #: The minimum and maximum y, in window units, that the HUD leaves uncovered in build mode.
    unobstructed_range: tuple[float, float]

    def convert_from_window(self, point: Vec2) -> Vec2:
        """Convert `point` from window units to layout units."""
        return (point - self.origin) / self.scale

    def find_slot_at(self, point: Vec2) -> StructureKind | None:
        """Return the structure kind whose picker slot contains `point` (window units), or None."""
        point = self.convert_from_window(point)
        return next((kind for kind, box in self.slots.items() if box.contains_point(point)), None)


@lru_cache(maxsize=1)
def compute_layout(
    window_size: Vec2,
    safe_area: tuple[float, float, float, float],
    is_using_touch: bool,
    player_count: int = 1,
) -> HudLayout:
    """Return the layout for `window_size`, inset by `safe_area` (left, top, right, bottom).

    If `is_using_touch`, the layout reserves space for the touch controls. It reserves a row of
    hints for each of the `player_count` players who does not use touch.
    """
    left, top, right, bottom = safe_area
    safe_size = window_size - (left + right, top + bottom)
    scale = get_ui_scale(safe_size)
    size = width, height = safe_size / scale
    is_wide = width >= _MIN_WIDE_WIDTH
    if is_wide:
        goal_y = 34
    elif is_using_touch:
        goal_y = 140
    else:
        goal_y = 116
    is_picker_at_top = is_using_touch and not is_wide
    slot_pitch = _SLOT_SIZE + _SLOT_GAP
    if is_using_touch and is_wide:
        slot_pitch = min(slot_pitch, int(width - 2 * _TOUCH_CONTROLS_WIDTH) // len(StructureKind))
    hint_row_count = player_count - is_using_touch
    bottom_margin = 16 + hint_row_count * HINT_ROW_HEIGHT if hint_row_count else 6
    y = goal_y + 26 if is_picker_at_top else height - slot_pitch - bottom_margin
    x = (width - slot_pitch * len(StructureKind) + _SLOT_GAP) / 2
    slots = {
        kind: BoundingBox(x + index * slot_pitch, y, slot_pitch - _SLOT_GAP, slot_pitch - _SLOT_GAP)
        for index, kind in enumerate(StructureKind)
    }
    if is_picker_at_top:
        min_y = y + slot_pitch + PICKER_CAPTION_HEIGHT
        max_y = height - _PORTRAIT_TOUCH_CONTROLS_HEIGHT
    else:
        min_y = goal_y + _GOAL_HALF_HEIGHT
        max_y = y - PICKER_CAPTION_HEIGHT
    max_y = max(max_y, min_y + _MIN_UNOBSTRUCTED_HEIGHT)
    unobstructed_range = (top + min_y * scale, top + max_y * scale)
    return HudLayout(
        Vec2(left, top), scale, size, is_wide, goal_y, slots, is_picker_at_top, unobstructed_range
    )
