"""Applies the move, dash, strike, revive and interact inputs of a snapshot to a survivor."""

from math import floor

from driftlands.snapshot import InputSnapshot
from driftlands.world import structures
from driftlands.world.damage import damage_creature, end_revive
from driftlands.world.entities import (
    EventKind,
    ItemKind,
    ResourceNode,
    StructureKind,
    SurvivorEntity,
    WorldEvent,
)
from driftlands.world.geometry import find_nearest_entity
from driftlands.world.state import WorldState
from inputframe import Vec2

_COLLISION_RADIUS = 0.72  # from the center of a solid tile
_POINT_BLANK_RANGE = 0.6  # within this distance a strike hits in any direction
_STRIKE_ARC_COSINE = 0.45  # of the maximum angle between the aim and a target
_PICKUP_RADIUS = 1.2


def update_survivor(
    world: WorldState, survivor: SurvivorEntity, snapshot: InputSnapshot, dt: float
) -> None:
    """Apply `snapshot` to `survivor` in `world`, and advance its timers by `dt` seconds."""
    rules = world.rules.survivor
    survivor.has_revive_ended = False
    survivor.dash_seconds_left -= dt
    survivor.dash_cooldown_left -= dt
    survivor.strike_cooldown_left -= dt
    survivor.invulnerable_seconds -= dt
    if not snapshot.ui_captured:
        survivor.aim = snapshot.aim
    move = Vec2() if snapshot.ui_captured else snapshot.move.clamp_length()
    if not survivor.is_downed:
        is_dash_requested = snapshot.dash.pressed or snapshot.dash.buffered
        if is_dash_requested and survivor.dash_cooldown_left <= 0:
            _start_dash(world, survivor, move.normalized() or survivor.aim)
        is_strike_requested = snapshot.strike.pressed or snapshot.strike.buffered
        if is_strike_requested and survivor.strike_cooldown_left <= 0:
            _perform_strike(world, survivor)
        if not world.is_night:
            survivor.health = min(rules.health, survivor.health + rules.day_healing * dt)
    if survivor.dash_seconds_left <= 0:
        survivor.velocity = move * (rules.crawl_speed if survivor.is_downed else rules.walk_speed)
    _move_survivor(world, survivor, dt)
    if crate := find_nearest_entity(world.crates, survivor.position, _PICKUP_RADIUS):
        world.crates.remove(crate)
        _collect_item(world, survivor, ItemKind.CLOTH, 1, crate.position)
    _update_revive(world, survivor, snapshot, dt)
    if snapshot.interact.pressed and (
        structure := structures.find_usable_structure(world, survivor)
    ):
        structures.use_structure(world, structure)


def can_revive(world: WorldState, survivor: SurvivorEntity) -> bool:
    """Return whether `survivor` is not downed and has a downed partner in range in `world`."""
    partner = world.get_partner(survivor)
    is_within_reach = abs(partner.position - survivor.position) <= world.rules.survivor.reach
    return partner.is_downed and is_within_reach and not survivor.is_downed


def find_aimed_node(world: WorldState, survivor: SurvivorEntity) -> ResourceNode | None:
    """Return the resource node in `world` that a strike by `survivor` would hit, or None."""
    reach = world.rules.survivor.strike_reach
    x, y = survivor.position
    nearby_nodes = (
        node
        for node in world.nodes.values()
        if abs(node.position.x - x) < reach and abs(node.position.y - y) < reach
    )
    return find_nearest_entity(
        (
            node
            for node in nearby_nodes
            if node.strikes_left and _is_in_strike_arc(survivor, node.position)
        ),
        survivor.position,
        reach,
    )


def _start_dash(world: WorldState, survivor: SurvivorEntity, direction: Vec2) -> None:
    rules = world.rules.survivor
    survivor.velocity = direction * rules.dash_speed
    survivor.dash_seconds_left = rules.dash_time
    survivor.dash_cooldown_left = rules.dash_cooldown
    end_revive(survivor)
    world.events.append(WorldEvent(EventKind.DASH, survivor.position, survivor=survivor))


def _perform_strike(world: WorldState, survivor: SurvivorEntity) -> None:
    rules = world.rules.survivor
    survivor.strike_cooldown_left = rules.strike_cooldown
    survivor.strike_count += 1
    world.events.append(WorldEvent(EventKind.SWING, survivor.position))
    victims = [
        creature
        for creature in world.creatures
        if abs(creature.position - survivor.position) < rules.strike_reach
        and _is_in_strike_arc(survivor, creature.position)
    ]
    for creature in victims:
        damage_creature(world, creature, rules.strike_damage, survivor.position, survivor)
    if not victims and (node := find_aimed_node(world, survivor)):
        node.strikes_left -= 1
        node.last_hit_time = world.time
        bonus = 0 if node.strikes_left else world.rules.island.felling_bonus
        _collect_item(world, survivor, node.item, 1 + bonus, node.position)


def _is_in_strike_arc(survivor: SurvivorEntity, position: Vec2) -> bool:
    offset = position - survivor.position
    return (
        abs(offset) < _POINT_BLANK_RANGE
        or offset.normalized().dot(survivor.aim) > _STRIKE_ARC_COSINE
    )


def _collect_item(
    world: WorldState, survivor: SurvivorEntity, item: ItemKind, count: int, position: Vec2
) -> None:
    world.bag[item] += count
    world.events.append(WorldEvent(EventKind.GATHER, position, item, count, survivor=survivor))


def _move_survivor(world: WorldState, survivor: SurvivorEntity, dt: float) -> None:
    position = survivor.position + survivor.velocity * dt
    left, top = floor(position.x), floor(position.y)
    for tile in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)):
        node = world.nodes.get(tile)
        structure = world.structures.get(tile)
        # A dash passes through structures, so that walls cannot trap a survivor.
        is_structure_solid = (
            structure
            and structure.kind is not StructureKind.SPIKES
            and survivor.dash_seconds_left <= 0
        )
        is_solid = is_structure_solid or (node and node.strikes_left)
        if is_solid and abs(position - tile) < _COLLISION_RADIUS:
            position = ((position - tile).normalized() or survivor.aim) * _COLLISION_RADIUS + tile
    survivor.position = (
        position
        if world.island.get_inland_distance(position) > 0.2
        else world.island.get_coast_point(position, 0.2)
    )


def _update_revive(
    world: WorldState, survivor: SurvivorEntity, snapshot: InputSnapshot, dt: float
) -> None:
    rules = world.rules.survivor
    if not (snapshot.revive.held and can_revive(world, survivor)) or survivor.dash_seconds_left > 0:
        end_revive(survivor)
        return
    survivor.revive_seconds += dt
    if survivor.revive_seconds >= rules.revive_time:
        partner = world.get_partner(survivor)
        partner.health = rules.health * rules.revived_share
        partner.invulnerable_seconds = rules.grace_time
        end_revive(survivor)
        world.events.append(WorldEvent(EventKind.REVIVE, partner.position))
