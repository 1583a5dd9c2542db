"""Implements the day cycle, which spawns creatures at night and a cloth crate at each dawn."""

from driftlands.world.entities import (
    ClothCrate,
    CreatureEntity,
    CreatureSpecies,
    EventKind,
    WorldEvent,
)
from driftlands.world.geometry import get_tile, sample_random_direction
from driftlands.world.state import WorldState


def advance_day_cycle(world: WorldState, dt: float) -> None:
    """Advance the time of day in `world` by `dt` seconds, and spawn the scheduled creatures."""
    rules = world.rules.island
    was_night = world.is_night
    world.seconds_since_dawn += dt
    if world.seconds_since_dawn >= rules.day_length + rules.night_length:
        _start_next_day(world)
    elif world.is_night:
        if not was_night:
            world.events.append(WorldEvent(EventKind.DUSK, world.player.position))
        wave_size = rules.first_wave + rules.wave_growth * (world.day - 1)
        wave_progress = min(1.0, (world.seconds_since_dawn - rules.day_length) / rules.wave_time)
        while world.spawn_count < wave_size * wave_progress:
            world.spawn_count += 1
            _spawn_creature(world)


def _start_next_day(world: WorldState) -> None:
    world.day += 1
    world.seconds_since_dawn = 0.0
    world.spawn_count = 0
    for node in world.nodes.values():
        if get_tile(node.position) not in world.structures:
            node.strikes_left = world.rules.island.strikes_to_fell
    world.crates.append(
        ClothCrate(world.island.get_coast_point(sample_random_direction(world.random), 1.0))
    )
    world.events.append(WorldEvent(EventKind.DAWN, world.player.position))


def _spawn_creature(world: WorldState) -> None:
    weighted_species = [
        (species, rules)
        for species, rules in zip(CreatureSpecies, world.rules.creatures, strict=True)
        if rules.first_night <= world.day
        for _ in range(rules.share)
    ]
    if weighted_species:
        species, rules = weighted_species[int(world.random.random() * len(weighted_species))]
        direction = sample_random_direction(world.random) + world.player.position.normalized() * 0.7
        x, y = world.island.get_coast_point(direction, inland_distance=-2.5)
        world.creatures.append(CreatureEntity(species, rules, x, y, rules.health))
