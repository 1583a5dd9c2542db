"""A Driftlands benchmark at night, with 100 creatures attacking a camp. Exposes the frame time."""

import asyncio
from time import perf_counter

import inputframe
from driftlands import TUNABLES
from driftlands.app import DriftlandsApp
from driftlands.data import load_rules
from driftlands.input.controls import Controls
from driftlands.world import WorldState
from driftlands.world.entities import (
    CreatureEntity,
    CreatureSpecies,
    StructureEntity,
    StructureKind,
)
from driftlands.world.geometry import get_tile, sample_random_direction

CREATURE_COUNT = 100
CAMP_STRUCTURES = [
    (StructureKind.CAMPFIRE, 1, 1),
    (StructureKind.SLING, -2, -1),
    (StructureKind.SLING, 2, -1),
    (StructureKind.SPIKES, 0, 2),
]
CAMP_STRUCTURES += [(StructureKind.WALL, x, -3) for x in range(-3, 4)]


def restore_night_scene(world: WorldState) -> None:
    """Reset the time and health in `world`, and respawn structures and creatures within view."""
    rules = world.rules
    world.seconds_since_dawn = rules.island.day_length + 10
    world.spawn_count = CREATURE_COUNT
    for survivor in world.survivors:
        survivor.health = rules.survivor.health
    for kind, x, y in CAMP_STRUCTURES:
        position = world.island.start_position + inputframe.Vec2(x, y)
        kind_rules = getattr(rules.structures, kind)
        world.structures.setdefault(
            get_tile(position), StructureEntity(position, kind, kind_rules, kind_rules.health)
        )
    while len(world.creatures) < CREATURE_COUNT:
        species = world.random.choice(list(CreatureSpecies))
        species_rules = getattr(rules.creatures, species)
        position = world.player.position + sample_random_direction(world.random) * 6
        world.creatures.append(
            CreatureEntity(species, species_rules, position.x, position.y, species_rules.health)
        )


async def main() -> None:
    async with inputframe.connect(Controls, tunables=TUNABLES) as host:
        app = DriftlandsApp(host, load_rules())
        elapsed_seconds = 0.0

        def get_state() -> object:
            frames = host.controls.frame.frame_index
            return {
                "seconds": elapsed_seconds,
                "frames": frames,
                "screen": app.get_state()["screen"],
            }

        host.expose(state=get_state)
        while True:
            await host.next_frame()
            if app.session:
                restore_night_scene(app.session.world)
            start_time = perf_counter()
            app.advance_frame()
            app.draw_frame()
            elapsed_seconds += perf_counter() - start_time


asyncio.run(main())
