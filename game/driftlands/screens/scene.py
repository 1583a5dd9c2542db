"""Renders the island terrain and the world entities."""

from bisect import bisect
from itertools import islice
from math import atan2, sin, tau
from operator import itemgetter

from driftlands.camera import FollowCamera
from driftlands.screens import figures, palette, scenery
from driftlands.screens.shapes import RenderedSprite, SpriteCache
from driftlands.screens.terrain import TerrainRenderer
from driftlands.world import WorldState, building
from driftlands.world.entities import (
    CreatureState,
    ItemKind,
    ResourceNode,
    StructureEntity,
    StructureKind,
    SurvivorEntity,
    VoyageState,
)
from driftlands.world.geometry import get_tile
from driftlands.world.survivors import find_aimed_node
from inputframe import Painter, Vec2

_FLASH_SECONDS = 0.09
_SWING_SECONDS = 0.16
_TWILIGHT_SECONDS = 7.0
_CULL_MARGIN = 2.5  # in tiles around the view; the height of the tallest sprite
_FIREFLY_COUNT = 30
_PALM_ZONE_WIDTH = 5.0
_AIM_MARKER_POINTS = ((1.1, -0.15), (1.36, 0), (1.1, 0.15), (1.17, 0))

#: A sprite with its x, y and scale. Instances are drawn in order of increasing y.
SpriteInstance = tuple[RenderedSprite, float, float, float]


def get_darkness_level(world: WorldState) -> float:
    """Return the darkness of `world`: 0 by day and 1 at night, interpolated at dusk and dawn."""
    dusk = (world.seconds_since_dawn - world.rules.island.day_length) / _TWILIGHT_SECONDS + 0.8
    dawn = 1 - world.seconds_since_dawn / _TWILIGHT_SECONDS * 2 if world.day > 1 else 0.0
    return min(1.0, max(0.0, dusk, dawn))


class WorldRenderer:
    """Draws one world, in world coordinates (tiles)."""

    def __init__(self, painter: Painter, sprites: SpriteCache, world: WorldState) -> None:
        self._painter = painter
        self._sprites = sprites
        self._world = world
        self._terrain = TerrainRenderer(painter, world.island)
        self._reef_rocks: list[tuple[float, ...]] = sorted(
            (*rock.position, rock.radius) for rock in world.island.reef
        )
        self._node_sprites = {node: self._get_node_sprites(node) for node in world.nodes.values()}

    def draw_world(
        self, camera: FollowCamera, controlled_survivors: list[SurvivorEntity], time: float
    ) -> None:
        """Draw the terrain, entities and lighting visible to `camera`, at `time` in seconds.

        `controlled_survivors` are the survivors that human players control.
        """
        painter = self._painter
        darkness = get_darkness_level(self._world)
        left, top = camera.corner - (_CULL_MARGIN, _CULL_MARGIN)
        right, bottom = camera.corner + camera.view_size + (_CULL_MARGIN, _CULL_MARGIN)
        self._terrain.draw_terrain(painter, camera, time)
        # The painter has no blend modes, so lighting is approximated: tint the ground, draw glows
        # on it, and later apply a lighter tint that also covers the sprites.
        self._draw_night_tint(camera, darkness * 0.68)
        if darkness:
            for survivor in self._world.survivors:
                painter.glow(
                    *survivor.position, 3.2, palette.apply_alpha(palette.MEADOW, darkness * 0.38)
                )
            self._draw_firelight(darkness * 0.85, 1.0, time)
        if raft := self._world.voyage:
            self._draw_raft(raft, time)
        else:
            for survivor in controlled_survivors:
                self._draw_aim_marker(survivor)
        survivor_instances = self._collect_survivor_sprites(time)
        instances = [
            *self._collect_static_sprites(time),
            *self._collect_creature_sprites(time),
            *survivor_instances,
        ]
        instances += self._collect_reef_sprites(left, top, right, bottom, time)
        instances.sort(key=itemgetter(2))
        draw_sprite = self._sprites.draw_sprite
        for sprite, x, y, scale in instances:
            if left < x < right and top < y < bottom:
                draw_sprite(sprite, x, y, scale)
        # A second, translucent pass keeps survivors visible behind other sprites.
        painter.push(alpha=0.45)
        for instance in survivor_instances:
            draw_sprite(*instance)
        painter.pop()
        for survivor in self._world.survivors:
            self._draw_axe(survivor)
        if darkness:
            self._draw_night_tint(camera, darkness * 0.18)
            self._draw_firelight(darkness * 0.1, 0.6, time)
            self._draw_fireflies(darkness, time)
        for projectile in self._world.projectiles:
            painter.glow(projectile.position.x, projectile.position.y - 0.4, 0.45, palette.LAGOON)
            painter.circle(projectile.position.x, projectile.position.y - 0.4, 0.11, palette.WHITE)
        for survivor in controlled_survivors:
            self._draw_build_preview(survivor)

    def _get_node_sprites(
        self, node: ResourceNode
    ) -> tuple[RenderedSprite, RenderedSprite, RenderedSprite]:
        """Return the intact, hit and depleted sprites of `node`."""
        get_sprite = self._sprites.get_sprite
        if node.item is ItemKind.STONE:
            return (
                get_sprite(scenery.create_rock),
                get_sprite(scenery.create_rock, is_flashing=True),
                get_sprite(scenery.create_rubble),
            )
        if self._world.island.get_inland_distance(node.position) > _PALM_ZONE_WIDTH:
            return (
                get_sprite(scenery.create_oak),
                get_sprite(scenery.create_oak, is_flashing=True),
                get_sprite(scenery.create_stump),
            )
        tilt = 0.25 if node.position.x > 0 else -0.25
        return (
            get_sprite(scenery.create_palm, tilt),
            get_sprite(scenery.create_palm, tilt, is_flashing=True),
            get_sprite(scenery.create_stump),
        )

    def _collect_static_sprites(self, time: float) -> list[SpriteInstance]:
        world = self._world
        instances = []
        for node, (intact_sprite, hit_sprite, depleted_sprite) in self._node_sprites.items():
            x, y = node.position
            size = 0.94 + (x * 7 + y * 13) % 4 * 0.06
            if world.time - node.last_hit_time < _FLASH_SECONDS:
                instances.append((hit_sprite, x, y, size * 1.06))
            elif node.strikes_left:
                instances.append((intact_sprite, x, y, size))
            elif get_tile(node.position) not in world.structures:
                instances.append((depleted_sprite, x, y, 1.0))
        for structure in world.structures.values():
            if not (world.voyage and world.voyage.berth is structure):
                instances.append(
                    (self._get_structure_sprite(structure, time), *structure.position, 1.0)
                )
        crate_sprite = self._sprites.get_sprite(scenery.create_crate)
        return instances + [
            (crate_sprite, *crate.position, 1 + 0.06 * sin(time * 5)) for crate in world.crates
        ]

    def _get_structure_sprite(self, structure: StructureEntity, time: float) -> RenderedSprite:
        is_flashing = time % 0.4 < 0.2 and any(
            survivor.demolish_target is structure for survivor in self._world.survivors
        )
        create_shapes = scenery.SHAPE_FACTORIES[structure.kind]
        if structure.kind is StructureKind.CAMPFIRE:
            frame_index = int(time * 10) % scenery.FLAME_FRAME_COUNT
            return self._sprites.get_sprite(create_shapes, frame_index, is_flashing=is_flashing)
        return self._sprites.get_sprite(create_shapes, is_flashing=is_flashing)

    def _collect_creature_sprites(self, time: float) -> list[SpriteInstance]:
        get_sprite = self._sprites.get_sprite
        flash_cutoff = self._world.time - _FLASH_SECONDS
        frame_index = int(time * 9)
        return [
            (
                get_sprite(
                    figures.CREATURE_FACTORIES[creature.species],
                    1 if creature.heading_x > 0 else -1,
                    (frame_index + index) % figures.WALK_FRAME_COUNT,
                    creature.state is CreatureState.WINDING_UP,
                    is_flashing=creature.last_hit_time > flash_cutoff,
                ),
                creature.x,
                creature.y,
                1.0,
            )
            for index, creature in enumerate(self._world.creatures)
        ]

    def _collect_survivor_sprites(self, time: float) -> list[SpriteInstance]:
        world = self._world
        get_sprite = self._sprites.get_sprite
        instances = []
        for survivor in world.survivors:
            is_player = survivor is world.player
            facing = (
                round(_get_angle(survivor.aim) / tau * figures.FACING_COUNT) % figures.FACING_COUNT
            )
            walk_frame = int(time * 11) % figures.WALK_FRAME_COUNT if survivor.velocity else 0
            is_flashing = survivor.dash_seconds_left > 0 or (
                survivor.invulnerable_seconds > 0 and survivor.invulnerable_seconds % 0.2 > 0.1
            )
            if survivor.is_downed:
                sprite = get_sprite(figures.create_downed_survivor, is_player)
            else:
                sprite = get_sprite(
                    figures.create_survivor, is_player, facing, walk_frame, is_flashing=is_flashing
                )
            instances.append((sprite, *survivor.position, 1.08 + 0.015 * sin(time * 3)))
        return instances

    def _collect_reef_sprites(
        self, left: float, top: float, right: float, bottom: float, time: float
    ) -> list[SpriteInstance]:
        """Return the sprites of the reef rocks within `left`, `top`, `right` and `bottom`.

        Also draw the foam under each rock, animated by `time`.
        """
        rock = self._sprites.get_sprite(scenery.create_rock)
        instances = []
        start_index = bisect(self._reef_rocks, (left,))
        end_index = bisect(self._reef_rocks, (right,))
        for x, y, radius in self._reef_rocks[start_index:end_index]:
            if top < y < bottom:
                foam_radius = radius * (1.15 + 0.08 * sin(time * 2 + x))
                self._painter.ellipse(
                    x,
                    y + 0.25,
                    foam_radius,
                    foam_radius * 0.55,
                    palette.apply_alpha(palette.WHITE, 0.45),
                )
                instances.append((rock, x, y + 0.1, radius * 1.7))
        return instances

    def _draw_raft(self, raft: VoyageState, time: float) -> None:
        painter = self._painter
        painter.push(*raft.position, angle=_get_angle(raft.heading))
        speed_ratio = abs(raft.velocity) / self._world.rules.voyage.top_speed
        for index in range(5):
            age = (time * 1.2 + index / 5) % 1
            color = palette.apply_alpha(palette.WHITE, (1 - age) * 0.5 * speed_ratio)
            painter.arc(-age * 2.6 * speed_ratio, 0, 0.9 + age * 0.6, 2.3, 3.98, color, stroke=0.14)
        painter.ellipse(0, 0, 1.5, 1.05, palette.apply_alpha(palette.WHITE, 0.25))
        self._sprites.draw_sprite(self._sprites.get_sprite(scenery.create_deck), 0, 0, 1.15)
        painter.pop()
        self._sprites.draw_sprite(
            self._sprites.get_sprite(scenery.create_sail),
            raft.position.x,
            raft.position.y - 0.3,
            1.25,
        )

    def _draw_aim_marker(self, survivor: SurvivorEntity) -> None:
        if survivor.is_downed:
            return
        painter = self._painter
        painter.push(*survivor.position, angle=_get_angle(survivor.aim))
        painter.polygon(_AIM_MARKER_POINTS, palette.apply_alpha(palette.INK, 0.6), stroke=0.08)
        painter.polygon(_AIM_MARKER_POINTS, palette.WHITE)
        painter.pop()
        if survivor.build_preview is None and (node := find_aimed_node(self._world, survivor)):
            painter.ellipse(
                node.position.x, node.position.y + 0.1, 0.68, 0.38, palette.CREAM, stroke=0.06
            )

    def _draw_axe(self, survivor: SurvivorEntity) -> None:
        if survivor.is_downed or self._world.voyage:
            return
        rules = self._world.rules.survivor
        painter = self._painter
        progress = (rules.strike_cooldown - survivor.strike_cooldown_left) / _SWING_SECONDS
        is_swinging = progress < 1 and survivor.strike_count > 0
        painter.push(
            survivor.position.x, survivor.position.y - 0.25, angle=_get_angle(survivor.aim)
        )
        axe_angle = -1.1 + 2.2 * progress * (2 - progress) if is_swinging else 0.7
        if is_swinging:
            color = palette.apply_alpha(palette.WHITE, 1 - progress * 0.8)
            painter.arc(0, 0, rules.strike_reach * 0.72, -1.15, axe_angle, color, stroke=0.22)
        painter.push(angle=axe_angle)
        self._sprites.draw_sprite(
            self._sprites.get_sprite(figures.create_axe), 0, 0, 1.3 if is_swinging else 0.9
        )
        painter.pop()
        painter.pop()

    def _draw_night_tint(self, camera: FollowCamera, alpha: float) -> None:
        if alpha:
            (x, y), (width, height) = camera.corner, camera.view_size
            self._painter.rect(
                x - 1, y - 1, width + 2, height + 2, palette.apply_alpha(palette.MOONLIGHT, alpha)
            )

    def _draw_fireflies(self, darkness: float, time: float) -> None:
        for index, node in enumerate(islice(self._node_sprites, _FIREFLY_COUNT)):
            if (brightness := round(darkness * sin(time * 1.3 + index * 2.4), 1)) > 0:
                x = node.position.x + 1.2 * sin(time * 0.5 + index)
                y = node.position.y - 0.6 + sin(time * 0.4 - index)
                self._painter.glow(x, y, 0.3, palette.apply_alpha(palette.GOLD, brightness * 0.7))
                self._painter.circle(x, y, 0.04, palette.apply_alpha(palette.CREAM, brightness))

    def _draw_firelight(self, alpha: float, radius_scale: float, time: float) -> None:
        for structure in self._world.structures.values():
            if structure.kind is StructureKind.CAMPFIRE:
                radius = structure.rules.reach * radius_scale * (1.6 + 0.04 * sin(time * 9))
                self._painter.glow(
                    *structure.position, radius, palette.apply_alpha(palette.EMBER, alpha)
                )
                self._painter.glow(
                    *structure.position, radius * 0.6, palette.apply_alpha(palette.GOLD, alpha)
                )

    def _draw_build_preview(self, survivor: SurvivorEntity) -> None:
        if survivor.build_preview is None:
            return
        painter = self._painter
        x, y = survivor.build_preview
        color = (
            palette.CORAL
            if building.find_placement_blocker(self._world, survivor, survivor.build_preview)
            else palette.WHITE
        )
        for dx in range(-2, 3):
            for dy in range(-2, 3):
                tint = palette.apply_alpha(color, 0.3 - 0.08 * (abs(dx) + abs(dy)))
                painter.rect(x + dx - 0.46, y + dy - 0.46, 0.92, 0.92, tint, radius=0.12)
        painter.rect(x - 0.5, y - 0.5, 1, 1, color, radius=0.12, stroke=0.06)
        if reach := getattr(self._world.rules.structures, survivor.selected_kind).reach:
            painter.circle(x, y, reach, palette.apply_alpha(color, 0.5), stroke=0.04)
        painter.push(alpha=0.7)
        self._sprites.draw_sprite(
            self._sprites.get_sprite(scenery.SHAPE_FACTORIES[survivor.selected_kind]), x, y
        )
        painter.pop()


def _get_angle(direction: Vec2) -> float:
    return atan2(direction.y, direction.x)
