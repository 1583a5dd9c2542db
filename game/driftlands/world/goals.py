"""Selects the objective that the HUD shows to player one."""

from enum import Enum, auto
from typing import NamedTuple

from driftlands.world.building import find_missing_item
from driftlands.world.entities import ItemKind, StructureKind
from driftlands.world.geometry import HasPosition, find_nearest_entity
from driftlands.world.state import WorldState
from driftlands.world.survivors import can_revive
from inputframe import Vec2

_RING_CLEARANCE = 2.0


class GoalKind(Enum):
    """The type of a `PlayerGoal`."""

    AWAIT_REVIVE = auto()
    REACH_COMPANION = auto()
    REVIVE = auto()
    GATHER = auto()
    BUILD = auto()
    FIGHT = auto()
    FETCH_CLOTH = auto()
    FORTIFY = auto()
    BOARD = auto()
    SAIL = auto()


class PlayerGoal(NamedTuple):
    """An objective, with an optional target position, structure kind and item."""

    task: GoalKind
    position: Vec2 | None = None
    structure_kind: StructureKind | None = None
    item: ItemKind | None = None


def get_next_goal(world: WorldState) -> PlayerGoal:
    """Return the goal with the highest priority in `world`."""
    player = world.player
    if world.voyage:
        cleared_radius = abs(world.voyage.position) - _RING_CLEARANCE
        remaining_rings = (ring for ring in world.island.gaps if abs(ring[0]) > cleared_radius)
        # Measuring from a point ahead of the raft selects the gap that it is turning toward.
        bow = world.voyage.position + world.voyage.heading * _RING_CLEARANCE
        gap = min(next(remaining_rings, []), key=lambda gap: abs(gap - bow), default=None)
        return PlayerGoal(GoalKind.SAIL, gap)
    if player.is_downed:
        return PlayerGoal(GoalKind.AWAIT_REVIVE)
    if world.companion.is_downed:
        task = GoalKind.REVIVE if can_revive(world, player) else GoalKind.REACH_COMPANION
        return PlayerGoal(task, world.companion.position)
    structure_by_kind = {structure.kind: structure for structure in world.structures.values()}
    if StructureKind.RAFT in structure_by_kind:
        return PlayerGoal(GoalKind.BOARD, structure_by_kind[StructureKind.RAFT].position)
    if world.is_night:
        return PlayerGoal(GoalKind.FIGHT)
    if world.crates:
        return PlayerGoal(
            GoalKind.FETCH_CLOTH, _get_position(find_nearest_entity(world.crates, player.position))
        )
    if world.bag[ItemKind.CLOTH] >= world.rules.structures.raft.cloth:
        return _get_build_goal(world, StructureKind.RAFT)
    for kind in (StructureKind.CAMPFIRE, StructureKind.SLING):
        if kind not in structure_by_kind:
            return _get_build_goal(world, kind)
    if world.day > 1 and find_missing_item(world, StructureKind.RAFT) is not ItemKind.CLOTH:
        return _get_build_goal(world, StructureKind.RAFT)
    return PlayerGoal(GoalKind.FORTIFY)


def _get_build_goal(world: WorldState, kind: StructureKind) -> PlayerGoal:
    if item := find_missing_item(world, kind):
        sources = (node for node in world.nodes.values() if node.item is item and node.strikes_left)
        return PlayerGoal(
            GoalKind.GATHER,
            _get_position(find_nearest_entity(sources, world.player.position)),
            kind,
            item,
        )
    shore = (
        world.island.get_coast_point(world.player.position) if kind is StructureKind.RAFT else None
    )
    return PlayerGoal(GoalKind.BUILD, shore, kind)


def _get_position(entity: HasPosition | None) -> Vec2 | None:
    return entity.position if entity else None
