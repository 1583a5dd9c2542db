"""Implements the simulation, which reads snapshots and `dt` and no device, screen or clock.

The simulation uses only `+ - * /` and `sqrt`, and never iterates over a set, so that the same seed
and snapshots give the same result on every platform.
"""

from driftlands.world.simulation import step_world
from driftlands.world.state import WorldState

__all__ = ["WorldState", "step_world"]
