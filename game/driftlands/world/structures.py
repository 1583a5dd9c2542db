"""Implements the periodic structure effects and the Interact action on structures."""

from driftlands.world import voyage
from driftlands.world.damage import damage_creature, damage_structure
from driftlands.world.entities import (
    CreatureEntity,
    CreatureSpecies,
    EventKind,
    ItemKind,
    StructureEntity,
    StructureKind,
    SurvivorEntity,
    WorldEvent,
)
from driftlands.world.geometry import find_nearest_entity
from driftlands.world.state import WorldState

_RAFT_MARGIN = 0.8  # a raft is wider than its tile


def update_structures(world: WorldState, dt: float) -> None:
    """Advance the cooldowns in `world` by `dt` seconds, and apply the due structure effects."""
    for structure in list(world.structures.values()):
        structure.cooldown_left -= dt
        structure.flare_cooldown_left -= dt
        if structure.cooldown_left <= 0 and structure.kind in _PERIODIC_EFFECTS:
            structure.cooldown_left = structure.rules.period
            _PERIODIC_EFFECTS[structure.kind](world, structure)


def find_usable_structure(world: WorldState, survivor: SurvivorEntity) -> StructureEntity | None:
    """Return the structure in `world` that `survivor` can use with Interact, or None.

    The Revive action takes priority while `survivor` is near a downed partner.
    """
    reach = world.rules.survivor.reach
    partner = world.get_partner(survivor)
    if survivor.is_downed or (
        partner.is_downed and abs(partner.position - survivor.position) <= reach
    ):
        return None
    structures = world.structures.values()
    raft = find_nearest_entity(
        (structure for structure in structures if structure.kind is StructureKind.RAFT),
        survivor.position,
        reach + _RAFT_MARGIN,
    )
    campfires = (
        structure
        for structure in structures
        if structure.kind is StructureKind.CAMPFIRE and structure.flare_cooldown_left <= 0
    )
    return raft or (
        find_nearest_entity(campfires, survivor.position, reach)
        if world.bag[ItemKind.WOOD]
        else None
    )


def use_structure(world: WorldState, structure: StructureEntity) -> None:
    """Use `structure` in `world`: launch a raft, or spend one wood on a campfire area attack."""
    if structure.kind is StructureKind.RAFT:
        voyage.launch_raft(world, structure)
        return
    world.bag[ItemKind.WOOD] -= 1
    structure.flare_cooldown_left = world.rules.structures.flare_cooldown
    world.events.append(WorldEvent(EventKind.FLARE, structure.position))
    for creature in _find_creatures_in_reach(world, structure):
        damage_creature(world, creature, world.rules.structures.flare_damage, structure.position)


def _find_creatures_in_reach(world: WorldState, structure: StructureEntity) -> list[CreatureEntity]:
    x, y = structure.position
    reach_squared = structure.rules.reach * structure.rules.reach
    return [
        creature
        for creature in world.creatures
        if (creature.x - x) * (creature.x - x) + (creature.y - y) * (creature.y - y) < reach_squared
    ]


def _heal_survivors(world: WorldState, campfire: StructureEntity) -> None:
    for survivor in world.survivors:
        if (
            not survivor.is_downed
            and abs(survivor.position - campfire.position) < campfire.rules.reach
        ):
            survivor.health = min(
                world.rules.survivor.health, survivor.health + campfire.rules.power
            )


def _damage_ground_creatures(world: WorldState, spikes: StructureEntity) -> None:
    ground_creatures = [
        creature
        for creature in _find_creatures_in_reach(world, spikes)
        if creature.species is not CreatureSpecies.JELLY
    ]
    for creature in ground_creatures:
        damage_creature(world, creature, spikes.rules.power, None)
    damage_structure(world, spikes, spikes.rules.power * len(ground_creatures))


def _shoot_nearest_creature(world: WorldState, sling: StructureEntity) -> None:
    if target := find_nearest_entity(_find_creatures_in_reach(world, sling), sling.position):
        world.events.append(WorldEvent(EventKind.SHOT, target.position, source=sling.position))
        damage_creature(world, target, sling.rules.power, sling.position)


_PERIODIC_EFFECTS = {
    StructureKind.CAMPFIRE: _heal_survivors,
    StructureKind.SPIKES: _damage_ground_creatures,
    StructureKind.SLING: _shoot_nearest_creature,
}
