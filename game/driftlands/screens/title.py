"""Draws the title screen. No sprites are rendered, to minimize the time to the first frame."""

from math import sin
from typing import Any

from driftlands.screens import figures, palette, scenery
from driftlands.screens.menu import ButtonMenu, MenuItem
from driftlands.screens.shapes import draw_shapes_at
from driftlands.screens.widgets import (
    PlayerInput,
    draw_inline_text,
    draw_outlined_text,
    draw_progress_ring,
    get_ui_scale,
)
from inputframe import Host, MenuInput, Painter, Vec2

_SKY_COLORS = (
    palette.SLATE,
    "#5a4c94",
    palette.PLUM,
    "#bd68b0",
    "#e8808f",
    palette.ROSE,
    "#fbb96f",
    palette.GOLD,
)
_SEA_COLORS = (palette.SHALLOWS, palette.SEA, palette.DEEP)


class TitleScreen:
    """Draws the background, the logo and the main menu."""

    def __init__(self, host: Host[Any], player_input: PlayerInput, items: list[MenuItem]) -> None:
        self.menu = ButtonMenu(host, items)
        self._host = host
        self._player_input = player_input
        self._time = 0.0

    def update_screen(self, menu: MenuInput) -> None:
        """Advance the animation, and pass `menu` to the buttons."""
        if not self._host.reduced_motion:
            self._time += self._host.dt
        self.menu.handle_input(
            menu, self._get_menu_position(self._host.size / get_ui_scale(self._host.size))
        )

    def draw_screen(
        self, painter: Painter, size: Vec2, reset_progress: float, *, is_covered: bool
    ) -> None:
        """Draw the title background in a window of `size` with `painter`.

        Unless `is_covered` by a panel, also draw the logo, the menu and `reset_progress` (0 to 1).
        """
        painter.push(scale=get_ui_scale(size))
        layout_size = width, height = size / get_ui_scale(size)
        menu_y = self._get_menu_position(layout_size).y
        tile_size = min(width / 9.6, menu_y / 8.6, max(menu_y - 104, 50) / 5)
        horizon_y = min(height * 0.5, menu_y - tile_size * 2.4)
        self._draw_sunset(painter, layout_size, horizon_y, tile_size)
        painter.push(width / 2, horizon_y + tile_size * 0.9, scale=tile_size)
        self._draw_island(painter)
        painter.pop()
        if not is_covered:
            logo_size = min(width / 7.6, height / 8)
            draw_outlined_text(painter, "DRIFTLANDS", width / 2, height * 0.13, logo_size)
            tagline = "Outlast the nights. Build a raft. Sail home."
            y = height * 0.13 + logo_size * 0.7
            painter.text(
                tagline, width / 2, y + 6, palette.CREAM, size=15, align="center", bold=True
            )
            self.menu.draw_buttons(painter, self._get_menu_position(layout_size))
            self._draw_hint(painter, layout_size, reset_progress)
        painter.pop()

    def _draw_sunset(
        self, painter: Painter, layout_size: Vec2, horizon_y: float, tile_size: float
    ) -> None:
        width, height = layout_size
        time = self._time
        for index, color in enumerate(_SKY_COLORS):
            top = horizon_y * (1 - (1 - index / len(_SKY_COLORS)) ** 1.4)
            painter.rect(0, top, width, horizon_y - top + 1, color)
        for index in range(26):
            star_radius = 1.1 + 0.5 * sin(time * 2 + index)
            painter.circle(
                index * 0.618 % 1 * width,
                index * index * 0.173 % 1 * horizon_y * 0.45,
                star_radius,
                palette.CREAM,
            )
        sun_x = width / 2 + tile_size * 3.1
        painter.glow(sun_x, horizon_y, tile_size * 4, palette.apply_alpha(palette.CREAM, 0.6))
        painter.circle(sun_x, horizon_y - tile_size * 0.3, tile_size * 1.25, palette.CREAM)
        for index, color in enumerate(_SEA_COLORS):
            painter.rect(0, horizon_y + index * index * tile_size * 0.7, width, height, color)
        for index in range(30):
            depth = index * index * 0.137 % 1
            x = index * 0.618 % 1 * width + sin(time + index) * 8
            y = horizon_y + 8 + depth * (height - horizon_y)
            painter.line(
                x,
                y,
                x + 14 + depth * 34,
                y,
                palette.apply_alpha(palette.WHITE, 0.22),
                stroke=2 + depth * 2,
            )
        for index in range(4):
            half_width = tile_size * (1.1 - index * 0.2 + 0.1 * sin(time * 2 + index))
            y = horizon_y + tile_size * (0.1 + index * 0.17)
            painter.line(
                sun_x - half_width,
                y,
                sun_x + half_width,
                y,
                palette.apply_alpha(palette.CREAM, 0.8),
                stroke=tile_size * 0.06,
            )

    def _draw_island(self, painter: Painter) -> None:
        time = self._time
        painter.ellipse(-0.6, 0.2, 3.9 + 0.08 * sin(time), 1.1, palette.LAGOON)
        painter.ellipse(-0.6, 0.15, 3.4 + 0.06 * sin(time), 0.88, palette.CREAM)
        painter.ellipse(-0.6, 0.08, 3.25, 0.82, palette.SAND)
        painter.ellipse(-1.3, -0.25, 2.1, 0.48, palette.GRASS)
        draw_shapes_at(painter, scenery.create_palm(0.25), -1.5, -0.4, 1.45)
        draw_shapes_at(painter, scenery.create_palm(-0.25), -2.7, -0.15, 1.1)
        draw_shapes_at(painter, scenery.create_rock(), -2.1, 0.25, 0.7)
        painter.glow(0.2, 0, 1.5, palette.apply_alpha(palette.EMBER, 0.45))
        draw_shapes_at(
            painter,
            scenery.create_campfire(int(time * 10) % scenery.FLAME_FRAME_COUNT),
            0.2,
            0.35,
            0.95,
        )
        draw_shapes_at(painter, figures.create_survivor(True, 1, 0), -0.7, 0.3, 1.05)
        draw_shapes_at(painter, figures.create_survivor(False, 5, 0), 1.1, 0.25, 1.05)
        draw_shapes_at(
            painter,
            figures.create_crab(-1, int(time * 4) % figures.WALK_FRAME_COUNT, False),
            2.1,
            0.3,
            0.5,
        )
        draw_shapes_at(painter, scenery.create_raft(), 3.7, 0.9 + 0.05 * sin(time * 1.5), 0.72)

    def _draw_hint(self, painter: Painter, layout_size: Vec2, reset_progress: float) -> None:
        x, y = layout_size.x / 2, layout_size.y - 24 - self._bottom_inset
        player_input = self._player_input
        if reset_progress:
            center_y = layout_size.y * 0.45
            painter.rect(x - 150, center_y - 64, 300, 140, palette.SLATE, radius=20)
            draw_progress_ring(painter, x, center_y - 12, 30, reset_progress)
            text = "Keep holding to reset the controls"
            painter.text(text, x, center_y + 50, palette.CREAM, size=15, align="center", bold=True)
        elif player_input.has_buttons:
            hint = (
                player_input.get_prompt("UI/Submit"),
                "Choose   Hold",
                player_input.get_prompt("Player/Menu"),
                "to reset controls",
            )
            draw_inline_text(painter, hint, x, y, layout_size.x - 190, size=12)

    def _get_menu_position(self, layout_size: Vec2) -> Vec2:
        return Vec2(
            layout_size.x / 2, min(layout_size.y * 0.73, layout_size.y - 152 - self._bottom_inset)
        )

    @property
    def _bottom_inset(self) -> float:
        """The safe area's bottom inset, in layout units."""
        return self._host.safe_area[3] / get_ui_scale(self._host.size)
