"""`MovementController`, which applies movement intents to a character."""

from dataclasses import dataclass

from inputframe._model.angles import PI, compute_direction
from inputframe._model.vec2 import ZERO, Vec2
from inputframe.movement._intent import MoveIntent
from inputframe.movement._profiles import MovementProfile


@dataclass
class MovementController:
    """Moves a character on a plane, ignoring the intent fields that `profile` disallows.

    `heading` is in radians, clockwise from the upward screen direction.
    """

    profile: MovementProfile
    speed: float = 7.0
    sprint_factor: float = 2.0
    fall_speed: float = 12.0
    position: Vec2 = ZERO
    height: float = 0.0
    heading: float = 0.0
    flying: bool = False

    @property
    def facing(self) -> Vec2:
        """The unit vector of `heading`."""
        cosine, sine = compute_direction(self.heading)
        return Vec2(sine, 0.0 - cosine)

    def rotate_heading(self, radians: float) -> None:
        """Rotate `heading` clockwise by `radians` immediately, for example for mouse look."""
        self.heading = (self.heading + radians) % (2 * PI)

    def step(self, intent: MoveIntent, dt: float) -> None:
        """Advance the character's movement by `dt` seconds, using `intent` as the input."""
        profile = self.profile
        self.flying = profile.can_fly and self.flying != intent.toggle_flight
        self.rotate_heading(intent.turn * profile.turn_rate * dt)
        speed_factor = self.sprint_factor if profile.can_sprint and intent.sprint else 1
        distance = self.speed * dt * speed_factor
        forward = self.facing
        ground_direction = forward * intent.forward + Vec2(-forward.y, forward.x) * intent.strafe
        self.position += ground_direction.clamp_length() * distance
        height_change = intent.vertical * distance if self.flying else -self.fall_speed * dt
        self.height = max(self.height + height_change, 0.0)
