"""Defines the panels that display session data: `BagPanel` and `EndingPanel`."""

from collections.abc import Callable
from math import sin
from typing import Any

from driftlands.screens import figures, palette, scenery
from driftlands.screens.menu import MenuItem, MenuPanel
from driftlands.screens.shapes import draw_shapes_at
from driftlands.screens.widgets import PlayerInput, draw_progress_bar
from driftlands.world import WorldState, building
from driftlands.world.entities import SessionOutcome, StructureKind
from inputframe import BoundingBox, Host, MenuInput, Painter, Vec2

# Menu input is ignored for this long, so that late combat presses do not dismiss the ending.
_INPUT_DELAY_SECONDS = 0.8
_ILLUSTRATION_SIZE = Vec2(312, 120)


class BagPanel(MenuPanel):
    """Shows the count of each item, and the count that building a raft requires."""

    body_height = 176

    def __init__(self, host: Host[Any], player_input: PlayerInput, world: WorldState) -> None:
        contents = ", ".join(f"{count} {item}" for item, count in world.bag.items())
        super().__init__(host, player_input, "bag", "Bag", [MenuItem("Close", self.close)])
        host.announce(f"Bag: {contents}")
        self._world = world

    def draw_body(self, painter: Painter) -> None:
        raft_cost = building.get_cost(self._world, StructureKind.RAFT)
        for index, (item, count) in enumerate(self._world.bag.items()):
            x = (index - 1) * 106
            painter.rect(x - 48, 0, 96, 112, palette.SLATE, radius=12)
            draw_shapes_at(painter, scenery.SHAPE_FACTORIES[item](), x, 34, 56)
            painter.text(str(count), x, 76, palette.CREAM, size=22, align="center", bold=True)
            painter.text(item.title(), x, 98, palette.MIST, size=13, align="center")
            if item in raft_cost:
                ratio = min(1.0, count / raft_cost[item])
                draw_progress_bar(
                    painter,
                    BoundingBox(x - 46, 124, 92, 8),
                    ratio,
                    palette.GRASS if ratio == 1 else palette.GOLD,
                )
                painter.text(
                    f"Raft needs {raft_cost[item]}", x, 148, palette.MIST, size=12, align="center"
                )


class EndingPanel(MenuPanel):
    """Shows the outcome and statistics of a session, and opens the title screen on close."""

    body_height = 168

    def __init__(
        self,
        host: Host[Any],
        player_input: PlayerInput,
        world: WorldState,
        *,
        play_again: Callable[[], None],
        quit_to_title: Callable[[], None],
    ) -> None:
        self._world = world
        self._quit_to_title = quit_to_title
        self._elapsed_seconds = 0.0
        self._has_won = world.outcome is SessionOutcome.WON
        heading = "You sailed home!" if self._has_won else "The night took you"
        restart_item = MenuItem("Another island" if self._has_won else "Try again", play_again)
        super().__init__(
            host,
            player_input,
            str(world.outcome),
            heading,
            [restart_item, MenuItem("Title", quit_to_title)],
        )

    @property
    def is_accepting_input(self) -> bool:
        return self._elapsed_seconds > _INPUT_DELAY_SECONDS and super().is_accepting_input

    def update(self, menu: MenuInput) -> None:
        self._elapsed_seconds += self._host.dt
        if self._elapsed_seconds > _INPUT_DELAY_SECONDS:
            super().update(menu)

    def close(self) -> None:
        self._quit_to_title()

    def draw_body(self, painter: Painter) -> None:
        world = self._world
        time = 0.0 if self._host.reduced_motion else self._elapsed_seconds
        painter.push()
        painter.clip(-_ILLUSTRATION_SIZE.x / 2, -6, *_ILLUSTRATION_SIZE)
        painter.push(0, 84, scale=38)
        if self._has_won:
            _draw_victory(painter, time)
        else:
            _draw_defeat(painter, time)
        painter.pop()
        painter.pop()
        width, height = _ILLUSTRATION_SIZE
        painter.rect(-width / 2 - 2, -8, width + 4, height + 4, palette.INK, radius=12, stroke=7)
        minutes, seconds = divmod(int(world.time), 60)
        statistics = f"Day {world.day}  ·  {minutes}:{seconds:02}  ·  {world.kill_count} driven off"
        painter.text(statistics, 0, 134, palette.CREAM, size=15, align="center", bold=True)
        painter.text(f"Island {world.seed}", 0, 153, palette.MIST, size=12, align="center")


def _draw_victory(painter: Painter, time: float) -> None:
    for top, color in ((-3.0, palette.LILAC), (-1.7, palette.ROSE), (-1.0, palette.GOLD)):
        painter.rect(-5, top, 10, 3, color)
    painter.glow(2.4, -0.4, 2.6, palette.apply_alpha(palette.CREAM, 0.8))
    painter.circle(2.4, -0.5, 0.8, palette.CREAM)
    painter.ellipse(-3.2, -0.36, 0.8, 0.2, palette.PINE)
    draw_shapes_at(painter, scenery.create_palm(0.25), -3.2, -0.5, 0.4)
    painter.rect(-5, -0.4, 10, 2, palette.SHALLOWS)
    painter.rect(-5, 0.2, 10, 2, palette.SEA)
    for index in range(8):
        x, y = (index * 2.7 - time * 0.8) % 10 - 5, index * 0.13 - 0.25
        painter.line(x, y, x + 0.7, y, palette.apply_alpha(palette.WHITE, 0.5), stroke=0.05)
    painter.push(0, 0.12 + 0.04 * sin(time * 2), angle=0.03 * sin(time * 1.4))
    draw_shapes_at(painter, scenery.create_raft(), 0, 0, 1.1)
    for is_player, x in ((True, 0.62), (False, -0.6)):
        draw_shapes_at(
            painter, figures.create_survivor(is_player, 1, int(time * 5) % 4), x, 0.1, 0.85
        )
    painter.pop()


def _draw_defeat(painter: Painter, time: float) -> None:
    painter.rect(-5, -3, 10, 6, palette.NIGHT)
    for index in range(18):
        painter.circle(
            index * 0.618 % 1 * 8 - 4, index * index * 0.173 % 1.4 - 2.3, 0.03, palette.CREAM
        )
    painter.circle(2.9, -1.6, 0.4, palette.CREAM)
    painter.circle(3.08, -1.7, 0.34, palette.NIGHT)
    painter.ellipse(0, 0.8, 5.5, 1.3, palette.SLATE)
    walk_frame = int(time * 5) % figures.WALK_FRAME_COUNT
    draw_shapes_at(painter, figures.create_downed_survivor(True), -0.7, 0.3, 1.15)
    draw_shapes_at(painter, figures.create_downed_survivor(False), 0.8, 0.1, 1.15)
    draw_shapes_at(painter, figures.create_crab(1, walk_frame, walk_frame > 1), -2.5, 0.3, 1)
    draw_shapes_at(painter, figures.create_hopper(-1, walk_frame, False), 2.5, 0.35, 1)
    draw_shapes_at(painter, figures.create_jelly(1, walk_frame, False), -1.4, -0.6, 1)
