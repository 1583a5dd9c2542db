"""Third-person movement: device-independent intents, and a controller that applies them."""

from inputframe.movement._controller import MovementController
from inputframe.movement._intent import CameraIntent, MoveIntent, compose_intent, compute_axis_value
from inputframe.movement._profiles import (
    BLIZZLIKE_335,
    RENDER_SANDBOX,
    MovementProfile,
    profile_named,
)
from inputframe.movement._source import MovementSource

__all__ = [
    "BLIZZLIKE_335",
    "RENDER_SANDBOX",
    "CameraIntent",
    "MoveIntent",
    "MovementController",
    "MovementProfile",
    "MovementSource",
    "compose_intent",
    "compute_axis_value",
    "profile_named",
]
