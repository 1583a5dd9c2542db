"""Advances the simulation by one frame."""

from driftlands.snapshot import InputSnapshot
from driftlands.world import building, creatures, day_cycle, structures, survivors, voyage
from driftlands.world.companion import compute_companion_input
from driftlands.world.entities import SessionOutcome
from driftlands.world.state import WorldState


def step_world(
    world: WorldState, dt: float, first: InputSnapshot, second: InputSnapshot | None = None
) -> None:
    """Advance `world` by `dt` seconds, with the input snapshots `first` and `second`.

    `first` is the player's snapshot and `second` is the companion's snapshot. If `second` is None,
    the bot controls the companion.
    """
    world.events.clear()
    if world.outcome:
        return
    world.time += dt
    day_cycle.advance_day_cycle(world, dt)
    if world.voyage:
        for survivor in world.survivors:
            survivor.build_preview = survivor.demolish_target = None
        steering_input = second if second and not first.move else first
        voyage.update_voyage(world, world.voyage, steering_input, dt)
    else:
        # Survivors update before creatures, so a dash gives invulnerability in the frame of its
        # press.
        for survivor, snapshot in (
            (world.player, first),
            (world.companion, second or compute_companion_input(world)),
        ):
            survivors.update_survivor(world, survivor, snapshot, dt)
            building.update_building(world, survivor, snapshot)
    structures.update_structures(world, dt)
    creatures.update_creatures(world, dt)
    if world.player.is_downed and world.companion.is_downed:
        world.outcome = SessionOutcome.LOST
