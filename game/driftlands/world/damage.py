"""Applies damage to survivors, creatures and structures."""

from driftlands.world.entities import (
    CreatureEntity,
    CreatureState,
    EventKind,
    StructureEntity,
    SurvivorEntity,
    WorldEvent,
)
from driftlands.world.geometry import get_tile
from driftlands.world.state import WorldState
from inputframe import Vec2

_KNOCKBACK_SECONDS = 0.12


def damage_survivor(world: WorldState, survivor: SurvivorEntity, damage: float) -> None:
    """Apply `damage` to `survivor` in `world`, and cancel any revive in progress.

    Do nothing if `survivor` is downed or invulnerable.
    """
    if (
        survivor.is_downed
        or survivor.dash_seconds_left > 0
        or survivor.invulnerable_seconds > 0
        or world.voyage
    ):
        return
    survivor.health = max(0.0, survivor.health - damage)
    survivor.invulnerable_seconds = world.rules.survivor.grace_time
    end_revive(survivor)
    world.events.append(WorldEvent(EventKind.HURT, survivor.position, survivor=survivor))


def end_revive(survivor: SurvivorEntity) -> None:
    """Reset the revive progress of `survivor`, if any, and set `has_revive_ended`."""
    if survivor.revive_seconds:
        survivor.revive_seconds = 0.0
        survivor.has_revive_ended = True


def damage_creature(
    world: WorldState,
    creature: CreatureEntity,
    damage: float,
    source: Vec2 | None,
    survivor: SurvivorEntity | None = None,
) -> None:
    """Subtract `damage` from `creature.health`, and remove a killed creature from `world`.

    `source` is the origin of the knockback, or None for no knockback. `survivor` is the attacker.
    """
    creature.health -= damage
    creature.last_hit_time = world.time
    if source is not None:
        creature.heading_x, creature.heading_y = (creature.position - source).normalized()
        creature.state = CreatureState.KNOCKED_BACK
        creature.timer = _KNOCKBACK_SECONDS
    if creature.health <= 0:
        world.creatures.remove(creature)
        world.kill_count += 1
    world.events.append(
        WorldEvent(
            EventKind.HIT if creature.health > 0 else EventKind.KILL,
            creature.position,
            survivor=survivor,
        )
    )


def damage_structure(world: WorldState, structure: StructureEntity, damage: float) -> None:
    """Apply `damage` to `structure`, and remove `structure` from `world` at 0 health."""
    structure.health -= damage
    if structure.health <= 0:
        del world.structures[get_tile(structure.position)]
        world.events.append(WorldEvent(EventKind.BREAK, structure.position))
