"""Runs Driftlands with a fixed camp and creatures at night, for the documentation screenshot."""

import asyncio

import inputframe
from driftlands import TUNABLES
from driftlands.app import DriftlandsApp
from driftlands.data import load_rules
from driftlands.input.controls import Controls
from driftlands.world import WorldState
from driftlands.world.entities import (
    CreatureEntity,
    CreatureSpecies,
    ItemKind,
    StructureEntity,
    StructureKind,
)
from driftlands.world.geometry import get_tile
from inputframe import Vec2

# Offsets from the player, in tiles.
STRUCTURE_OFFSETS = {
    StructureKind.CAMPFIRE: [(-2, -1)],
    StructureKind.SLING: [(-4, -2), (1, -3)],
    StructureKind.WALL: [(-6, 1), (-5, 1), (-4, 1), (3, -2), (4, -2)],
    StructureKind.SPIKES: [(-3, 2), (-2, 2)],
}
CREATURE_OFFSETS = {
    CreatureSpecies.CRAB: [(1.6, 0.5), (3.8, 2.2), (-5.2, 3), (7.5, 3.2)],
    CreatureSpecies.HOPPER: [(4, 0.4), (-8, 2.4)],
    CreatureSpecies.JELLY: [(1.5, 4.3), (10.2, -0.6)],
}


def set_up_scene(world: WorldState) -> None:
    """Advance `world` to the start of the third night, and add structures and creatures."""
    rules = world.rules
    origin = world.island.start_position + Vec2(0, -1)
    world.day = 3
    world.seconds_since_dawn = rules.island.day_length + 3
    world.spawn_count = 100
    world.bag.update({ItemKind.WOOD: 31, ItemKind.STONE: 9, ItemKind.CLOTH: 2})
    world.player.position, world.companion.position = origin, origin + Vec2(-1.6, 1)
    world.player.health, world.companion.health = 86, 64
    for kind, offsets in STRUCTURE_OFFSETS.items():
        kind_rules = getattr(rules.structures, kind)
        for offset in offsets:
            position = origin + offset
            world.structures[get_tile(position)] = StructureEntity(
                position, kind, kind_rules, kind_rules.health, cooldown_left=9
            )
            if node := world.nodes.get(get_tile(position)):
                node.strikes_left = 0
    for species, offsets in CREATURE_OFFSETS.items():
        species_rules = getattr(rules.creatures, species)
        world.creatures += [
            CreatureEntity(species, species_rules, *(origin + offset), species_rules.health)
            for offset in offsets
        ]


async def main() -> None:
    """Run the game, and set up the scene on the first frame of a session."""
    async with inputframe.connect(Controls, tunables=TUNABLES) as host:
        app = DriftlandsApp(host, load_rules())
        while True:
            await host.next_frame()
            app.advance_frame()
            if app.session and not app.session.world.time:
                set_up_scene(app.session.world)
            app.draw_frame()


asyncio.run(main())
