"""Computes where touch controls are by default, including those declared without a position."""

from collections.abc import Iterable, Iterator, Sequence

from inputframe._bindings.preferences import Orientation
from inputframe._model.vec2 import Vec2
from inputframe._ui.touch_area import TOOLBAR_SIZE, Circle, TouchArea
from inputframe._ui.touch_layout import AUTOMATIC, TouchButton, TouchControl

_MARGIN = 12
_MAX_SIDE_MARGIN = 48
_GAP = 8
_CLUSTER_SIZE = 4
#: The radius of a button in the row. A button that is declared this small is always in the row.
_ROW_RADIUS = 24
#: The space below the game's view that is enough for the row and the cluster.
_MIN_PANEL_HEIGHT = 200
#: The factors by which all automatic controls shrink, in turn, until they fit.
_SCALES = (1, 0.85, 0.7, 0.55, 0.4, 0.25)


def place_controls(specs: Sequence[TouchControl], area: TouchArea) -> list[Circle]:
    """Return the circle of each of `specs` in `area`."""
    declared = {
        index: _place_declared_control(spec, area)
        for index, spec in enumerate(specs)
        if spec.x != AUTOMATIC
    }
    for scale in _SCALES:
        placer = _AutomaticPlacer(area, declared, scale)
        placer.place_remaining_controls(specs)
        if not placer.has_overlap:
            break
    return [placer.circles[index] for index in range(len(specs))]


def _place_declared_control(spec: TouchControl, area: TouchArea) -> Circle:
    circle = Circle(area.resolve_offsets(spec.x, spec.y), spec.radius)
    return circle if area.bounds.contains_point(circle.center) else area.constrain_circle(circle)


class _AutomaticPlacer:
    """Adds circles to `circles`, which holds each placed control by its index in the layout."""

    def __init__(self, area: TouchArea, circles: dict[int, Circle], scale: float) -> None:
        self.circles = dict(circles)
        self.has_overlap = False
        self._area = area
        self._scale = scale
        self._gap = _GAP * scale
        lift = 2 * _MARGIN if area.orientation is Orientation.PORTRAIT else 0
        #: The y above which the next control goes, on the left side and on the right side.
        self._baselines = [area.bounds.bottom - TOOLBAR_SIZE.y - lift] * 2

    def place_remaining_controls(self, specs: Sequence[TouchControl]) -> None:
        radii = {index: spec.radius for index, spec in enumerate(specs) if spec.x == AUTOMATIC}
        buttons = [index for index in radii if isinstance(specs[index], TouchButton)]
        cluster = [index for index in buttons if radii[index] > _ROW_RADIUS][:_CLUSTER_SIZE]
        for order, index in enumerate(index for index in radii if index not in buttons):
            self._place_directional_control(index, radii[index] * self._scale, side=order % 2)
        if cluster:
            self._place_cluster({index: radii[index] * self._scale for index in cluster})
        for index in buttons:
            if index not in cluster:
                radius = min(radii[index], _ROW_RADIUS) * self._scale
                self._place_in_first_free(index, radius, self._list_row_positions())

    def _place_directional_control(self, index: int, radius: float, side: int) -> None:
        bounds = self._area.bounds
        inset = self._compute_side_margin(2 * radius, side) + radius
        x = bounds.right - inset if side else bounds.x + inset
        self._place_near(index, radius, Vec2(x, self._baselines[side] - radius))
        self._baselines[side] -= 2 * radius + self._gap

    def _place_cluster(self, radii: dict[int, float]) -> None:
        """Place buttons in two columns. The outer one is higher, to follow the thumb's arc."""
        cell_radius = max(radii.values())
        pitch = 2 * cell_radius + self._gap + 1
        width = 2 * cell_radius + (pitch if len(radii) > 1 else 0)
        x = self._area.bounds.right - self._compute_side_margin(width, 1) - cell_radius
        for order, (index, radius) in enumerate(radii.items()):
            row, column = divmod(order, 2)
            y = self._baselines[1] - cell_radius - pitch * (row + 0.45 * (1 - column))
            self._place_near(index, radius, Vec2(x - column * pitch, y))

    def _compute_side_margin(self, width: float, side: int) -> float:
        """Return the margin that centers a group of `width` in the bar next to the game."""
        bounds, game_bounds = self._area
        bar_width = bounds.right - game_bounds.right if side else game_bounds.x - bounds.x
        return min(max((bar_width - width) / 2, _MARGIN * self._scale), _MAX_SIDE_MARGIN)

    def _list_row_positions(self) -> list[Vec2]:
        """Return rows of positions from the top right, with those outside the game first."""
        bounds, game_bounds = self._area
        radius = _ROW_RADIUS * self._scale
        has_panel = bounds.bottom - game_bounds.bottom >= _MIN_PANEL_HEIGHT
        top = game_bounds.bottom if has_panel else bounds.y
        positions = self._iterate_grid(top, _MARGIN * self._scale + radius, 2 * radius + _GAP + 1)
        return sorted(positions, key=lambda point: Circle(point, radius).overlaps_box(game_bounds))

    def _place_near(self, index: int, radius: float, target: Vec2) -> None:
        if self._is_free(Circle(target, radius)):
            self.circles[index] = Circle(target, radius)
            return
        positions = self._iterate_grid(self._area.bounds.y, radius, max(radius / 2, _MARGIN))
        self._place_in_first_free(index, radius, sorted(positions, key=lambda p: abs(p - target)))

    def _place_in_first_free(self, index: int, radius: float, positions: Iterable[Vec2]) -> None:
        circle = next(filter(self._is_free, (Circle(point, radius) for point in positions)), None)
        if circle is None:
            self.has_overlap = True
            circle = self._area.constrain_circle(Circle(self._area.bounds.center, radius))
        self.circles[index] = circle

    def _iterate_grid(self, top: float, inset: float, pitch: float) -> Iterator[Vec2]:
        """Yield points `pitch` apart in rows from the right, `inset` from `top` and the edges."""
        bounds = self._area.bounds
        for row in range(int((bounds.bottom - top - 2 * inset) // pitch) + 1):
            for column in range(int((bounds.width - 2 * inset) // pitch) + 1):
                yield Vec2(bounds.right - inset - column * pitch, top + inset + row * pitch)

    def _is_free(self, circle: Circle) -> bool:
        return self._area.constrain_circle(circle) == circle and all(
            abs(circle.center - other.center) >= circle.radius + other.radius + self._gap
            for other in self.circles.values()
        )
