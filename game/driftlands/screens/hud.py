"""Draws the HUD: health, item counts, the clock, the goal, and labels on world objects."""

from collections.abc import Sequence
from itertools import product
from math import atan2, sin, tau
from operator import attrgetter

from driftlands.camera import FollowCamera
from driftlands.screens import figures, hud_text, palette, scenery
from driftlands.screens.layout import HINT_ROW_HEIGHT, HudLayout
from driftlands.screens.picker import draw_picker, format_structure_cost
from driftlands.screens.shapes import SpriteCache
from driftlands.screens.widgets import (
    BACKGROUND_COLOR,
    TOP_ANGLE,
    InlineText,
    PlayerInput,
    draw_inline_text,
    draw_outlined_text,
    draw_progress_bar,
    draw_progress_ring,
)
from driftlands.world import WorldState, building, structures
from driftlands.world.entities import ItemKind, StructureKind, SurvivorEntity
from driftlands.world.goals import get_next_goal
from driftlands.world.survivors import can_revive
from inputframe import BoundingBox, Painter, Vec2

#: Each human-controlled survivor with its input, player one first.
ControlledSurvivors = Sequence[tuple[SurvivorEntity, PlayerInput]]

_BANNER_SECONDS = 3.0
_TOUCH_CONTROLS_HEIGHT = 260
_TOOLBAR_WIDTH = 132  # reserved in both bottom corners for the page's buttons


class HudRenderer:
    """Draws the HUD of one world, in layout units."""

    _layout: HudLayout

    def __init__(
        self, painter: Painter, sprites: SpriteCache, world: WorldState, camera: FollowCamera
    ) -> None:
        self._painter = painter
        self._sprites = sprites
        self._world = world
        self._camera = camera

    def draw_hud(
        self,
        controlled_survivors: ControlledSurvivors,
        layout: HudLayout,
        message: InlineText,
    ) -> None:
        """Draw the HUD for `controlled_survivors` at `layout`, with `message` below the clock.

        While a panel is open, only the status and the clock are drawn.
        """
        painter = self._painter
        _, player_input = controlled_survivors[0]
        self._layout = layout
        painter.push(*layout.origin, scale=layout.scale)
        self._draw_status()
        self._draw_clock()
        if not player_input.current_snapshot.ui_captured:
            self._draw_world_progress()
            is_multiplayer = len(controlled_survivors) > 1
            for survivor, survivor_input in controlled_survivors:
                self._draw_survivor_labels(survivor, survivor_input, is_multiplayer=is_multiplayer)
            self._draw_goal(player_input, is_multiplayer=is_multiplayer)
            self._draw_hints(controlled_survivors)
            if self._world.player.build_preview is not None:
                draw_picker(painter, self._sprites, self._world, player_input, layout)
            else:
                self._draw_banner()
                if message:
                    x = layout.size.x - 100
                    y = 82 if layout.is_wide else layout.goal_y + 36
                    draw_inline_text(painter, message, x, y, 180, size=12)
        painter.pop()

    def _draw_goal(self, player_input: PlayerInput, *, is_multiplayer: bool) -> None:
        painter = self._painter
        world = self._world
        layout = self._layout
        width, height = layout.size
        goal = get_next_goal(world)
        is_portrait_touch = player_input.is_using_touch and not layout.is_wide
        bottom_margin = _TOUCH_CONTROLS_HEIGHT if is_portrait_touch else 70
        if goal.position is not None:
            side_margin = 190 if player_input.is_using_touch and layout.is_wide else 30
            min_y, max_y = self._get_label_range()
            top = max(min_y + 5, 110)
            bottom = min(max_y, height - bottom_margin)
            is_on_player_number = is_multiplayer and goal.position == world.companion.position
            self._draw_goal_marker(
                goal.position - Vec2(0, 0.6 if is_on_player_number else 0),
                BoundingBox(side_margin, top, width - 2 * side_margin, max(0, bottom - top)),
            )
        content = hud_text.format_goal(world, goal, player_input)
        max_width = width - (400 if layout.is_wide else 20)
        draw_inline_text(painter, content, width / 2, layout.goal_y, max_width, size=16)

    def _draw_hints(self, controlled_survivors: ControlledSurvivors) -> None:
        """Draw a row of hints for each of `controlled_survivors`, with player one's on top."""
        layout = self._layout
        width, height = layout.size
        y = height - 24
        for index, (survivor, player_input) in reversed(list(enumerate(controlled_survivors))):
            hints = hud_text.format_hints(self._world, survivor, player_input)
            if not hints:
                continue
            if len(controlled_survivors) > 1:
                hints = (f"Player {index + 1}: ", *hints)
            if player_input.is_using_touch and not layout.is_wide:
                y = layout.goal_y + 38
            max_width = width - 2 * _TOOLBAR_WIDTH
            draw_inline_text(self._painter, hints, width / 2, y, max_width, size=12)
            y -= HINT_ROW_HEIGHT

    def _draw_status(self) -> None:
        painter = self._painter
        world = self._world
        sprites = self._sprites
        painter.rect(10, 10, 180, 80, BACKGROUND_COLOR, radius=14)
        for y, survivor, color in (
            (28, world.player, palette.CORAL),
            (49, world.companion, palette.SHALLOWS),
        ):
            sprites.draw_sprite(
                sprites.get_sprite(figures.create_survivor, survivor is world.player, 3, 0),
                28,
                y + 7,
                17,
            )
            ratio = survivor.health / world.rules.survivor.health
            draw_progress_bar(painter, BoundingBox(44, y - 6, 132, 10), ratio, color)
        for index, (item, count) in enumerate(world.bag.items()):
            text = (
                f"{count}/{world.rules.structures.raft.cloth}" if item is ItemKind.CLOTH else count
            )
            sprites.draw_sprite(
                sprites.get_sprite(scenery.SHAPE_FACTORIES[item]), 30 + index * 54, 73, 24
            )
            painter.text(str(text), 44 + index * 54, 73, palette.CREAM, size=14, bold=True)

    def _draw_clock(self) -> None:
        painter = self._painter
        world = self._world
        rules = self._world.rules.island
        x = self._layout.size.x - 150
        is_night = world.is_night
        phase_seconds = rules.night_length if is_night else rules.day_length
        phase_end = rules.day_length + rules.night_length if is_night else rules.day_length
        seconds_left = phase_end - world.seconds_since_dawn
        color = palette.LILAC if is_night else palette.GOLD
        painter.rect(x, 10, 140, 52, BACKGROUND_COLOR, radius=14)
        painter.circle(x + 28, 36, 16, palette.SLATE, stroke=4)
        painter.arc(
            x + 28,
            36,
            16,
            TOP_ANGLE - tau * seconds_left / phase_seconds,
            TOP_ANGLE,
            color,
            stroke=4,
        )
        painter.circle(x + 28, 36, 9, color)
        if is_night:
            painter.circle(x + 32, 33, 7, palette.INK)
        name, next_phase = ("Night", "dawn") if is_night else ("Day", "dusk")
        painter.text(f"{name} {world.day}", x + 54, 28, palette.CREAM, size=16, bold=True)
        painter.text(f"{next_phase} in {int(seconds_left) + 1}", x + 54, 46, palette.MIST, size=12)

    def _draw_banner(self) -> None:
        world = self._world
        elapsed_seconds = world.seconds_since_dawn
        if world.is_night:
            elapsed_seconds -= world.rules.island.day_length
        if elapsed_seconds < _BANNER_SECONDS:
            text = f"Night {world.day}" if world.is_night else f"Day {world.day}"
            self._painter.push(
                alpha=min(1.0, elapsed_seconds * 3, _BANNER_SECONDS - elapsed_seconds)
            )
            width, height = self._layout.size
            draw_outlined_text(self._painter, text, width / 2, height * 0.28, 44)
            self._painter.pop()

    def _draw_world_progress(self) -> None:
        painter = self._painter
        world = self._world
        if raft := world.voyage:
            x, y = self._get_point_above(raft.position, -1.5)
            draw_progress_bar(
                painter,
                BoundingBox(x - 36, y, 72, 7),
                raft.hull_health / raft.berth.health,
                palette.TIMBER,
            )
            return
        for structure in world.structures.values():
            if structure.health < structure.rules.health:
                x, y = self._get_point_above(structure.position, -0.5)
                draw_progress_bar(
                    painter,
                    BoundingBox(x - 14, y, 28, 3),
                    structure.health / structure.rules.health,
                    palette.GOLD,
                )
        for survivor in world.survivors:
            if survivor.revive_seconds:
                ratio = survivor.revive_seconds / world.rules.survivor.revive_time
                radius = 0.85 * self._camera.scale / self._layout.scale
                draw_progress_ring(
                    painter,
                    *self._get_point_above(world.get_partner(survivor).position, 0),
                    radius,
                    ratio,
                )

    def _draw_survivor_labels(
        self, survivor: SurvivorEntity, player_input: PlayerInput, *, is_multiplayer: bool
    ) -> None:
        """Draw the prompt from `player_input` for the action available to `survivor`.

        If `is_multiplayer`, also draw the player number. Player two has no goal text or picker, so
        this method draws the revive and build hints of player two.
        """
        world = self._world
        if world.voyage:
            return
        is_second = survivor is world.companion
        if is_multiplayer:
            name, color = ("2", palette.LAGOON) if is_second else ("1", palette.ROSE)
            x, y = self._get_point_above(survivor.position, 1.2)
            self._painter.circle(x, y - 12, 11, palette.INK)
            self._painter.circle(x, y - 12, 9, color)
            self._painter.text(name, x, y - 11, palette.INK, size=14, align="center", bold=True)
        snapshot = player_input.current_snapshot
        has_cursor = snapshot.aim_is_pointer and not player_input.is_using_touch
        if not has_cursor and (
            candidate := building.find_demolish_candidate(world, survivor, snapshot)
        ):
            self._draw_target_marker(candidate.position)
        if (preview := survivor.build_preview) is not None:
            rows: list[InlineText] = []
            if is_second:
                rows.append(format_structure_cost(world, survivor.selected_kind, player_input))
            if blocker := building.find_placement_blocker(world, survivor, preview):
                rows.append([hud_text.BLOCKER_MESSAGES[blocker]])
            self._draw_tooltip(rows, survivor, preview)
        elif target := survivor.demolish_target:
            self._draw_tooltip(
                [hud_text.format_demolish_hint(world, target.kind, player_input)],
                survivor,
                target.position,
            )
        elif is_second and can_revive(world, survivor):
            self._draw_tooltip(
                [hud_text.format_revive_hint(survivor, player_input)],
                survivor,
                world.player.position,
            )
        elif usable_structure := structures.find_usable_structure(world, survivor):
            if usable_structure.kind is StructureKind.RAFT:
                text = "the raft" if player_input.is_using_touch else "Board"
            else:
                text = "with 1 wood" if player_input.is_using_touch else "Stoke: 1 wood"
            self._draw_tooltip(
                [(player_input.get_prompt("Player/Interact"), text)],
                survivor,
                usable_structure.position,
            )

    def _draw_goal_marker(self, position: Vec2, bounds: BoundingBox) -> None:
        """Draw an arrow above `position`, or at the edge of `bounds` if `position` is outside."""
        point = self._get_point_above(position, 1.3)
        x = min(max(point.x, bounds.x), bounds.right)
        y = min(max(point.y, bounds.y), bounds.bottom)
        dx, dy = point - (x, y) or (0, 1)
        tip = 6 + 4 * sin(self._world.time * 6)
        arrow = ((tip, 0), (tip - 17, -11), (tip - 13, 0), (tip - 17, 11))
        self._painter.push(x, y, angle=atan2(dy, dx))
        self._painter.polygon(arrow, palette.INK, stroke=5)
        self._painter.polygon(arrow, palette.GOLD)
        self._painter.pop()

    def _draw_target_marker(self, position: Vec2) -> None:
        """Draw corner brackets around the structure at `position`, which Demolish would remove."""
        painter = self._painter
        painter.push(
            *self._get_point_above(position, 0.15), scale=self._camera.scale / self._layout.scale
        )
        for color, stroke in ((palette.INK, 0.16), (palette.CORAL, 0.09)):
            for x, y in product((-0.68, 0.68), repeat=2):
                painter.line(x, y, x / 2, y, color, stroke=stroke)
                painter.line(x, y, x, y / 2, color, stroke=stroke)
        painter.pop()

    def _draw_tooltip(
        self, rows: Sequence[InlineText], survivor: SurvivorEntity, position: Vec2
    ) -> None:
        """Draw `rows` above or below `position`, on the side opposite `survivor`.

        If the picker or the goal would cover that side, draw `rows` beyond `survivor` instead.
        """
        upper, lower = sorted((survivor.position, position), key=attrgetter("y"))
        height = (len(rows) - 1) * HINT_ROW_HEIGHT
        above_y = self._get_point_above(upper, 1.5).y - height
        below_y = self._get_point_above(lower, -1.0).y
        candidates = (above_y, below_y) if position.y < survivor.position.y else (below_y, above_y)
        min_y, max_y = self._get_label_range()
        max_y -= height
        y = next((y for y in candidates if min_y <= y <= max_y), candidates[0])
        y = min(max(y, min_y), max_y)
        x = min(max(self._get_point_above(position, 0).x, 120), self._layout.size.x - 120)
        for index, row in enumerate(rows):
            draw_inline_text(self._painter, row, x, y + index * HINT_ROW_HEIGHT, 232, size=12)

    def _get_label_range(self) -> tuple[float, float]:
        """Return the minimum and maximum y of a label's center that the HUD does not cover."""
        layout = self._layout
        margin = HINT_ROW_HEIGHT / 2
        if self._world.player.build_preview is None:
            return layout.goal_y + 20 + margin, layout.size.y - margin
        top, bottom = (layout.convert_from_window(Vec2(0, y)).y for y in layout.unobstructed_range)
        return top + margin, bottom - margin

    def _get_point_above(self, position: Vec2, height_tiles: float) -> Vec2:
        return self._layout.convert_from_window(
            self._camera.convert_to_window(position - Vec2(0, height_tiles))
        )
