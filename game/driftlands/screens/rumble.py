"""Maps world events to gamepad rumble."""

from typing import NamedTuple

from driftlands.world.entities import EventKind, SurvivorEntity, WorldEvent


class RumbleEffect(NamedTuple):
    """The `strong` and `weak` motor intensities, from 0 to 1, and the duration in `seconds`."""

    strong: float
    weak: float
    seconds: float


_INDIVIDUAL_RUMBLES = {
    EventKind.DASH: RumbleEffect(0.0, 0.25, 0.08),
    EventKind.GATHER: RumbleEffect(0.1, 0.4, 0.05),
    EventKind.BUILD: RumbleEffect(0.3, 0.2, 0.07),
    EventKind.HIT: RumbleEffect(0.25, 0.5, 0.06),
    EventKind.KILL: RumbleEffect(0.45, 0.6, 0.1),
    EventKind.HURT: RumbleEffect(0.9, 0.5, 0.22),
}
_SHARED_RUMBLES = {
    EventKind.REVIVE: RumbleEffect(0.2, 0.7, 0.3),
    EventKind.FLARE: RumbleEffect(0.6, 0.3, 0.25),
    EventKind.CRASH: RumbleEffect(1.0, 0.8, 0.35),
}


def select_rumble(survivor: SurvivorEntity, events: list[WorldEvent]) -> RumbleEffect | None:
    """Return the strongest rumble that `events` cause for `survivor`, or None."""
    rumbles = []
    for event in events:
        if event.kind in _SHARED_RUMBLES:
            rumbles.append(_SHARED_RUMBLES[event.kind])
        elif event.kind in _INDIVIDUAL_RUMBLES and event.survivor is survivor:
            rumbles.append(_INDIVIDUAL_RUMBLES[event.kind])
    return max(rumbles, default=None)
