"""Implements the creature AI, which chases and attacks at night and retreats during the day."""

from math import sqrt

from driftlands.world.damage import damage_structure, damage_survivor
from driftlands.world.entities import (
    CreatureEntity,
    CreatureSpecies,
    CreatureState,
    ProjectileEntity,
    StructureKind,
    SurvivorEntity,
)
from driftlands.world.geometry import Tile, find_nearest_entity, get_tile
from driftlands.world.state import WorldState
from inputframe import Vec2

_LEAP_SPEED = 10.0
_KNOCKBACK_SPEED = 6.0
_FLEE_SPEED = 5.0
_PROJECTILE_SPEED = 6.0
_CONTACT_RADIUS = 0.55
_MELEE_TOLERANCE = 0.35  # the distance beyond `reach` at which a melee attack still hits
_SEPARATION_DISTANCE = 0.7
_NODE_RADIUS = 0.5
_PASSABLE_KINDS = (StructureKind.SPIKES, StructureKind.RAFT)


def update_creatures(world: WorldState, dt: float) -> None:
    """Advance every creature and projectile in `world` by `dt` seconds."""
    _update_projectiles(world, dt)
    targets = [survivor for survivor in world.survivors if not survivor.is_downed]
    if not (world.is_night and targets) or world.voyage:
        _move_creatures_offshore(world, dt)
        return
    first, last = targets[0], targets[-1]
    (first_x, first_y), (last_x, last_y) = first.position, last.position
    creature_by_tile: dict[Tile, CreatureEntity] = {}
    for creature in world.creatures:
        target = first
        dx = first_x - creature.x
        dy = first_y - creature.y
        other_dx, other_dy = last_x - creature.x, last_y - creature.y
        if other_dx * other_dx + other_dy * other_dy < dx * dx + dy * dy:
            target = last
            dx = other_dx
            dy = other_dy
        speed = _update_state(world, creature, target, dx, dy, dt)
        _move_creature(world, creature, speed, creature_by_tile, dt)


def _update_state(
    world: WorldState,
    creature: CreatureEntity,
    target: SurvivorEntity,
    dx: float,
    dy: float,
    dt: float,
) -> float:
    """Advance the AI state of `creature` in `world` by `dt` seconds, and return its speed.

    (`dx`, `dy`) is the offset from `creature` to `target`.
    """
    rules = creature.rules
    state = creature.state
    distance = sqrt(dx * dx + dy * dy) or 1.0
    creature.timer -= dt
    if state is CreatureState.HUNTING:
        creature.heading_x, creature.heading_y = dx / distance, dy / distance
        if distance > rules.reach:
            return rules.speed
        if creature.timer <= 0:
            creature.state = CreatureState.WINDING_UP
            creature.timer = rules.windup
    elif state is CreatureState.WINDING_UP:
        if creature.timer <= 0:
            _attack_target(world, creature, target, distance)
    elif creature.timer <= 0:
        creature.state = CreatureState.HUNTING
        creature.timer = rules.rest if state is CreatureState.LEAPING else 0.0
    elif state is CreatureState.LEAPING:
        if distance < _CONTACT_RADIUS:
            damage_survivor(world, target, rules.damage)
        return _LEAP_SPEED
    else:
        return _KNOCKBACK_SPEED
    return 0.0


def _attack_target(
    world: WorldState, creature: CreatureEntity, target: SurvivorEntity, distance: float
) -> None:
    """Start the attack of `creature` on `target`, which is `distance` tiles away in `world`.

    The attack uses the heading from the start of the wind-up, so that `target` can dodge.
    """
    rules = creature.rules
    creature.state = CreatureState.HUNTING
    creature.timer = rules.rest
    if creature.species is CreatureSpecies.HOPPER:
        creature.state = CreatureState.LEAPING
        creature.timer = (rules.reach + 1) / _LEAP_SPEED
    elif creature.species is CreatureSpecies.JELLY:
        velocity = Vec2(creature.heading_x, creature.heading_y) * _PROJECTILE_SPEED
        world.projectiles.append(
            ProjectileEntity(
                creature.position, velocity, rules.damage, 2 * rules.reach / _PROJECTILE_SPEED
            )
        )
    elif distance < rules.reach + _MELEE_TOLERANCE:
        damage_survivor(world, target, rules.damage)


def _move_creature(
    world: WorldState,
    creature: CreatureEntity,
    speed: float,
    creature_by_tile: dict[Tile, CreatureEntity],
    dt: float,
) -> None:
    x = creature.x + creature.heading_x * speed * dt
    y = creature.y + creature.heading_y * speed * dt
    # Separating from one neighbor per tile spreads creatures out without testing every pair.
    tile = (round(x), round(y))
    if neighbor := creature_by_tile.get(tile):
        dx, dy = x - neighbor.x, y - neighbor.y
        if 0 < (distance := sqrt(dx * dx + dy * dy)) < _SEPARATION_DISTANCE:
            x, y = x + dx / distance * dt * 1.5, y + dy / distance * dt * 1.5
            tile = (round(x), round(y))
    creature_by_tile[tile] = creature
    if creature.species is not CreatureSpecies.JELLY:
        if (structure := world.structures.get(tile)) and structure.kind not in _PASSABLE_KINDS:
            damage_structure(world, structure, creature.rules.damage * dt)
            return
        if (node := world.nodes.get(tile)) and node.strikes_left:
            offset = Vec2(x, y) - tile
            if abs(offset) < _NODE_RADIUS:
                x, y = offset.normalized() * _NODE_RADIUS + tile
    creature.x, creature.y = x, y


def _move_creatures_offshore(world: WorldState, dt: float) -> None:
    for creature in world.creatures:
        creature.state = CreatureState.HUNTING
        creature.heading_x, creature.heading_y = creature.position.normalized() or (1.0, 0.0)
        creature.x += creature.heading_x * _FLEE_SPEED * dt
        creature.y += creature.heading_y * _FLEE_SPEED * dt
    world.creatures = [
        creature
        for creature in world.creatures
        if world.island.get_inland_distance(creature.position) > -1.5
    ]


def _update_projectiles(world: WorldState, dt: float) -> None:
    for projectile in world.projectiles:
        projectile.position += projectile.velocity * dt
        projectile.seconds_left -= dt
        structure = world.structures.get(get_tile(projectile.position))
        if structure and structure.kind is StructureKind.WALL:
            projectile.seconds_left = 0.0
        elif (
            victim := find_nearest_entity(world.survivors, projectile.position, _CONTACT_RADIUS)
        ) and victim.dash_seconds_left <= 0:
            damage_survivor(world, victim, projectile.damage)
            projectile.seconds_left = 0.0
    world.projectiles = [
        projectile for projectile in world.projectiles if projectile.seconds_left > 0
    ]
