"""Implements the selection, construction and demolition of structures."""

from enum import Enum, auto

from driftlands.data import StructureRules
from driftlands.snapshot import InputSnapshot
from driftlands.world.entities import (
    EventKind,
    ItemKind,
    StructureEntity,
    StructureKind,
    SurvivorEntity,
    WorldEvent,
)
from driftlands.world.geometry import find_nearest_entity, get_tile
from driftlands.world.state import WorldState
from inputframe import Vec2

_RETICLE_DISTANCE = 1.7  # from the survivor, when no pointer is active
# The delay before a held Confirm repeats. During one click the camera can move another tile under
# the pointer.
_CLICK_SECONDS = 0.2
_RETICLE_RADIUS = 0.9
_MAX_RAFT_SHORE_DISTANCE = 1.6
_STRUCTURE_KINDS = list(StructureKind)


class PlacementFailureReason(Enum):
    """The reason that a structure cannot be built on a tile."""

    COST = auto()
    TOO_FAR = auto()
    OCCUPIED = auto()
    NEEDS_LAND = auto()
    NEEDS_SHORE = auto()


def update_building(world: WorldState, survivor: SurvivorEntity, snapshot: InputSnapshot) -> None:
    """Apply the build and demolish actions in `snapshot` to `world`, for `survivor`."""
    survivor.build_preview = None
    survivor.demolish_target = None
    if snapshot.build_mode_active:
        index_delta = snapshot.pick_next.press_count - snapshot.pick_prev.press_count
        index = _STRUCTURE_KINDS.index(survivor.selected_kind) + index_delta
        survivor.selected_kind = _STRUCTURE_KINDS[index % len(_STRUCTURE_KINDS)]
        x, y = get_tile(_get_reticle_position(survivor, snapshot))
        survivor.build_preview = Vec2(float(x), float(y))
        is_repeating = snapshot.confirm.held and snapshot.confirm.held_for >= _CLICK_SECONDS
        if snapshot.confirm.pressed or is_repeating:
            if not find_placement_blocker(world, survivor, survivor.build_preview):
                _build_structure(world, survivor, survivor.build_preview)
            elif snapshot.confirm.pressed:
                world.events.append(WorldEvent(EventKind.REFUSE, survivor.build_preview))
    elif snapshot.demolish.held or snapshot.demolish.released:
        target = find_demolish_candidate(world, survivor, snapshot)
        if target and snapshot.demolish.released:
            _demolish_structure(world, target)
        else:
            survivor.demolish_target = target


def find_demolish_candidate(
    world: WorldState, survivor: SurvivorEntity, snapshot: InputSnapshot
) -> StructureEntity | None:
    """Return the structure in `world` at the reticle position of `snapshot`, or None.

    The structure must be within `build_reach` of `survivor`. There is no candidate in build mode,
    on the raft, or while `survivor` is downed.
    """
    if snapshot.build_mode_active or world.voyage or survivor.is_downed:
        return None
    target = find_nearest_entity(
        world.structures.values(), _get_reticle_position(survivor, snapshot), _RETICLE_RADIUS
    )
    reach = world.rules.survivor.build_reach
    return target if target and abs(target.position - survivor.position) <= reach else None


def get_cost(world: WorldState, kind: StructureKind) -> dict[ItemKind, int]:
    """Return the item counts required to build a structure of `kind` in `world`."""
    rules = _get_structure_rules(world, kind)
    return {item: count for item in ItemKind if (count := getattr(rules, item))}


def find_missing_item(world: WorldState, kind: StructureKind) -> ItemKind | None:
    """Return the first item whose count in `world` is below the cost of `kind`, or None."""
    return next(
        (item for item, count in get_cost(world, kind).items() if world.bag[item] < count), None
    )


def get_refund(world: WorldState, kind: StructureKind) -> dict[ItemKind, int]:
    """Return the item counts refunded for demolishing a structure of `kind` in `world`.

    Cloth is refunded in full, because the supply of cloth is limited.
    """
    refund_ratio = world.rules.survivor.refund_share
    return {
        item: count if item is ItemKind.CLOTH else int(count * refund_ratio)
        for item, count in get_cost(world, kind).items()
    }


def find_placement_blocker(
    world: WorldState, survivor: SurvivorEntity, position: Vec2
) -> PlacementFailureReason | None:
    """Return the reason that `survivor` cannot build at `position` in `world`, or None."""
    tile = get_tile(position)
    node = world.nodes.get(tile)
    inland_distance = world.island.get_inland_distance(position)
    is_occupied = tile in world.structures or find_nearest_entity(world.survivors, position, 0.6)
    if find_missing_item(world, survivor.selected_kind):
        return PlacementFailureReason.COST
    if abs(position - survivor.position) > world.rules.survivor.build_reach:
        return PlacementFailureReason.TOO_FAR
    if is_occupied or (node and node.strikes_left):
        return PlacementFailureReason.OCCUPIED
    if survivor.selected_kind is StructureKind.RAFT:
        is_at_shore = abs(inland_distance) <= _MAX_RAFT_SHORE_DISTANCE
        return None if is_at_shore else PlacementFailureReason.NEEDS_SHORE
    return PlacementFailureReason.NEEDS_LAND if inland_distance < 0.5 else None


def _get_structure_rules(world: WorldState, kind: StructureKind) -> StructureRules:
    rules: StructureRules = getattr(world.rules.structures, kind)
    return rules


def _get_reticle_position(survivor: SurvivorEntity, snapshot: InputSnapshot) -> Vec2:
    if snapshot.aim_is_pointer and snapshot.pointer_world is not None:
        return snapshot.pointer_world
    return survivor.position + snapshot.aim * _RETICLE_DISTANCE


def _build_structure(world: WorldState, survivor: SurvivorEntity, position: Vec2) -> None:
    kind = survivor.selected_kind
    for item, count in get_cost(world, kind).items():
        world.bag[item] -= count
    rules = _get_structure_rules(world, kind)
    world.structures[get_tile(position)] = StructureEntity(position, kind, rules, rules.health)
    world.events.append(WorldEvent(EventKind.BUILD, position, survivor=survivor))


def _demolish_structure(world: WorldState, structure: StructureEntity) -> None:
    for item, count in get_refund(world, structure.kind).items():
        world.bag[item] += count
    del world.structures[get_tile(structure.position)]
    world.events.append(WorldEvent(EventKind.BREAK, structure.position))
