"""Implements raft movement and reef collisions."""

from driftlands.snapshot import InputSnapshot
from driftlands.world.entities import (
    EventKind,
    SessionOutcome,
    StructureEntity,
    VoyageState,
    WorldEvent,
)
from driftlands.world.geometry import find_nearest_entity, rotate_direction
from driftlands.world.state import WorldState
from inputframe import Vec2

_RAFT_RADIUS = 0.85
_VELOCITY_SMOOTHING_RATE = 1.6  # per second
_REVERSE_SPEED_RATIO = 0.5
_MIN_DAMAGE_SPEED = 1.2  # a slower impact with a rock causes no damage


def launch_raft(world: WorldState, berth: StructureEntity) -> None:
    """Set `world.voyage` to a voyage from `berth`, heading away from the island."""
    position = world.island.get_coast_point(berth.position, inland_distance=-_RAFT_RADIUS)
    world.voyage = VoyageState(berth, position, position.normalized(), berth.health)
    for survivor in world.survivors:
        survivor.velocity = Vec2()
        survivor.strike_cooldown_left = 0.0
        survivor.invulnerable_seconds = 0.0
        survivor.dash_seconds_left = 0.0
        survivor.build_preview = None
        survivor.demolish_target = None


def update_voyage(world: WorldState, raft: VoyageState, snapshot: InputSnapshot, dt: float) -> None:
    """Advance `raft` in `world` by `dt` seconds.

    In `snapshot.move`, -y is the throttle and x is the rudder.
    """
    rules = world.rules.voyage
    rudder, move_y = Vec2() if snapshot.ui_captured else snapshot.move
    throttle = -move_y if move_y < 0 else -move_y * _REVERSE_SPEED_RATIO
    raft.invulnerable_seconds -= dt
    raft.heading = rotate_direction(raft.heading, rudder * rules.turn_rate * dt)
    target_velocity = raft.heading * (throttle * rules.top_speed)
    raft.velocity += (target_velocity - raft.velocity) * min(1.0, _VELOCITY_SMOOTHING_RATE * dt)
    raft.position += raft.velocity * dt
    if world.island.get_inland_distance(raft.position) > -_RAFT_RADIUS:
        raft.position = world.island.get_coast_point(raft.position, inland_distance=-_RAFT_RADIUS)
    _resolve_reef_collision(world, raft)
    for survivor, deck_offset in zip(world.survivors, (-0.55, 0.55), strict=True):
        survivor.position = raft.position + raft.heading * deck_offset
        survivor.aim = raft.heading
    if abs(raft.position) > world.island.open_sea_radius:
        world.outcome = SessionOutcome.WON
    elif raft.hull_health <= 0:
        # A destroyed raft stays at its berth, so that it can be launched again.
        world.voyage = None
        for survivor in world.survivors:
            survivor.position = world.island.get_coast_point(
                raft.berth.position, inland_distance=2.5
            )
        world.events.append(WorldEvent(EventKind.CRASH, world.player.position))


def _resolve_reef_collision(world: WorldState, raft: VoyageState) -> None:
    rock = find_nearest_entity(world.island.reef, raft.position, _RAFT_RADIUS + 1)
    if not rock or abs(raft.position - rock.position) > rock.radius + _RAFT_RADIUS:
        return
    normal = (raft.position - rock.position).normalized()
    impact_speed = max(0.0, -raft.velocity.dot(normal))
    raft.position = rock.position + normal * (rock.radius + _RAFT_RADIUS)
    raft.velocity += normal * (impact_speed * 1.6)
    if impact_speed > _MIN_DAMAGE_SPEED and raft.invulnerable_seconds <= 0:
        raft.hull_health -= world.rules.voyage.reef_damage
        raft.invulnerable_seconds = world.rules.survivor.grace_time
        world.events.append(WorldEvent(EventKind.CRASH, raft.position - normal * _RAFT_RADIUS))
