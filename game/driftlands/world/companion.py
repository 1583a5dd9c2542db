"""Implements the companion bot, which produces one `InputSnapshot` per frame."""

from driftlands.snapshot import IDLE_BUTTON, InputSnapshot
from driftlands.world.geometry import find_nearest_entity, rotate_direction
from driftlands.world.state import WorldState
from driftlands.world.survivors import can_revive
from inputframe import ButtonState, Vec2

_PRESSED = ButtonState(pressed=True, held=True)
_ENGAGE_RADIUS = 4.0  # the search radius for creatures and resource nodes
_FOLLOW_DISTANCE = 2.2
_MIN_PLAYER_DISTANCE = 1.1  # keeps the two sprites distinguishable
_CATCH_UP_DISTANCE = 7.0
_FIGHT_DELAY_SECONDS = 0.4  # added to the strike cooldown, so that the player deals most damage
_GATHER_DELAY_SECONDS = 1.6


def compute_companion_input(world: WorldState) -> InputSnapshot:
    """Return the companion bot's input snapshot for the current state of `world`.

    In priority order, the bot revives the player, attacks, gathers, or follows the player.
    """
    companion = world.companion
    player = world.player
    if companion.is_downed:
        return InputSnapshot(aim=companion.aim)
    reach = world.rules.survivor.strike_reach
    threat = find_nearest_entity(
        world.creatures, companion.position, reach if player.is_downed else _ENGAGE_RADIUS
    )
    player_distance = abs(player.position - companion.position)
    if player.is_downed and not threat:
        if can_revive(world, companion):
            return InputSnapshot(aim=companion.aim, revive=_PRESSED)
        should_dash = player_distance > _FOLLOW_DISTANCE
        return _approach_target(world, player.position, 0.0, should_dash=should_dash)
    if player_distance > _CATCH_UP_DISTANCE and not player.is_downed:
        return _approach_target(world, player.position, _FOLLOW_DISTANCE, should_dash=True)
    if threat:
        return _attack_target(world, threat.position, _FIGHT_DELAY_SECONDS)
    harvestable_nodes = (node for node in world.nodes.values() if node.strikes_left)
    if not world.is_night and (
        node := find_nearest_entity(harvestable_nodes, player.position, _ENGAGE_RADIUS)
    ):
        return _attack_target(world, node.position, _GATHER_DELAY_SECONDS)
    return _approach_target(world, player.position, _FOLLOW_DISTANCE)


def _approach_target(
    world: WorldState, target: Vec2, stop_distance: float, *, should_dash: bool = False
) -> InputSnapshot:
    offset = target - world.companion.position
    aim = offset.normalized() or world.companion.aim
    # A small rotation steers around a tree that a straight path would collide with.
    move = rotate_direction(aim, 0.15) * min(1.0, max(0.0, abs(offset) - stop_distance) * 2)
    player_offset = world.companion.position - world.player.position
    if abs(player_offset) < _MIN_PLAYER_DISTANCE:
        move += player_offset.normalized() * (_MIN_PLAYER_DISTANCE - abs(player_offset)) * 4
    return InputSnapshot(move=move, aim=aim, dash=_PRESSED if should_dash else IDLE_BUTTON)


def _attack_target(world: WorldState, target: Vec2, delay_seconds: float) -> InputSnapshot:
    companion = world.companion
    reach = world.rules.survivor.strike_reach
    can_strike = (
        companion.strike_cooldown_left < -delay_seconds and abs(target - companion.position) < reach
    )
    return _approach_target(world, target, reach * 0.7)._replace(
        strike=_PRESSED if can_strike else IDLE_BUTTON
    )
