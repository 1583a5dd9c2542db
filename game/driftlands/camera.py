"""Defines `FollowCamera`, which converts between world and window coordinates."""

from math import sqrt

from inputframe import Vec2

LOOK_AHEAD_RATIO = 0.20  # of the view's shorter side
# The look-ahead offset moves the world under a stationary pointer, which changes the aim and
# therefore the offset. Limiting it to this fraction of the pointer's distance makes that feedback
# loop converge.
_POINTER_LOOK_AHEAD_RATIO = 0.3
_SMOOTHING_RATE = 4.0
_TILES_ACROSS = 18.0  # in a square window
_MIN_TILE_SIZE = 34.0
_TWO_PLAYER_MARGIN = Vec2(5.0, 9.0)  # in tiles; keeps both players clear of the HUD
# The minimum distances from a survivor's position to the edges of `unobstructed_range`, in tiles.
_TOP_CLEARANCE = 2.2
_BOTTOM_CLEARANCE = 0.8


class FollowCamera:
    """A camera that follows one or two positions. `scale` is in window units per tile."""

    def __init__(self, position: Vec2, window_size: Vec2) -> None:
        #: The minimum and maximum window y at which to show the followed positions, or None.
        self.unobstructed_range: tuple[float, float] | None = None
        self._offset = Vec2()
        self._zoom = 1.0
        self._update_viewport(position, window_size)

    def follow_target(
        self, position: Vec2, aim: Vec2, pointer: Vec2 | None, window_size: Vec2, dt: float
    ) -> None:
        """Center the view on `position`, easing an offset along `aim` over `dt` seconds.

        `pointer` is the active pointer's world position, which limits the offset, or None.
        `window_size` sets the viewport.
        """
        distance = LOOK_AHEAD_RATIO * min(window_size) / self.scale
        if pointer is not None:
            distance = min(distance, abs(pointer - position) * _POINTER_LOOK_AHEAD_RATIO)
        offset = self._clamp_offset(aim * distance, 0.0, window_size)
        self._interpolate_offset_and_zoom(offset, 1.0, dt)
        self._update_viewport(position, window_size)

    def follow_pair(self, first: Vec2, second: Vec2, window_size: Vec2, dt: float) -> None:
        """Ease the view for `dt` seconds, to fit `first` and `second` in `window_size`."""
        separation = second - first
        default_scale = _get_default_scale(window_size)
        view_size = window_size / default_scale
        required_width, required_height = (
            Vec2(abs(separation.x), abs(separation.y)) + _TWO_PLAYER_MARGIN
        )
        zoom = min(1.0, view_size.x / required_width, view_size.y / required_height)
        if self.unobstructed_range:
            top, bottom = self.unobstructed_range
            pair_height = abs(separation.y) + _TOP_CLEARANCE + _BOTTOM_CLEARANCE
            zoom = min(zoom, (bottom - top) / default_scale / pair_height)
        offset = self._clamp_offset(separation / 2, separation.y, window_size)
        self._interpolate_offset_and_zoom(offset, zoom, dt)
        self._update_viewport(first, window_size)

    def convert_to_world(self, point: Vec2) -> Vec2:
        """Convert `point` from window coordinates to world coordinates."""
        return self.corner + point / self.scale

    def convert_to_window(self, position: Vec2) -> Vec2:
        """Convert `position` from world coordinates to window coordinates."""
        return (position - self.corner) * self.scale

    def _clamp_offset(self, offset: Vec2, separation_y: float, window_size: Vec2) -> Vec2:
        """Return the offset nearest to `offset` that respects `unobstructed_range`.

        The range must contain the followed position, and the position `separation_y` tiles below.
        """
        if self.unobstructed_range is None:
            return offset
        top, bottom = ((y - window_size.y / 2) / self.scale for y in self.unobstructed_range)
        min_y = max(separation_y, 0.0) + _BOTTOM_CLEARANCE - bottom
        max_y = min(separation_y, 0.0) - _TOP_CLEARANCE - top
        return Vec2(offset.x, max(min_y, min(offset.y, max_y)))

    def _interpolate_offset_and_zoom(self, offset: Vec2, zoom: float, dt: float) -> None:
        blend = min(1.0, dt * _SMOOTHING_RATE)
        self._offset += (offset - self._offset) * blend
        self._zoom += (zoom - self._zoom) * blend

    def _update_viewport(self, position: Vec2, window_size: Vec2) -> None:
        self.scale = _get_default_scale(window_size) * self._zoom
        self.view_size = window_size / self.scale
        self.corner = position + self._offset - self.view_size / 2


def _get_default_scale(window_size: Vec2) -> float:
    return max(_MIN_TILE_SIZE, sqrt(window_size.x * window_size.y) / _TILES_ACROSS)
