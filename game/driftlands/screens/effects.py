"""Renders the particles, floating labels and screen shake that world events trigger."""

from dataclasses import dataclass
from math import cos, sin, tau
from random import Random

from driftlands.camera import FollowCamera
from driftlands.screens import palette
from driftlands.screens.widgets import draw_outlined_text
from driftlands.world.entities import EventKind, ItemKind, WorldEvent
from inputframe import Painter, Vec2

_MAX_PARTICLES = 120
_GRAVITY = 9.0
_LABEL_SECONDS = 0.9
_RING_SECONDS = 0.35
_TRACER_SECONDS = 0.12
_ITEM_COLORS = {
    ItemKind.WOOD: palette.TIMBER,
    ItemKind.STONE: palette.PEBBLE,
    ItemKind.CLOTH: palette.CREAM,
}
# Particle count and color, by event kind.
_BURSTS = {
    EventKind.DASH: (6, palette.CREAM),
    EventKind.HIT: (4, palette.WHITE),
    EventKind.KILL: (9, palette.LILAC),
    EventKind.HURT: (8, palette.CORAL),
    EventKind.REVIVE: (18, palette.GOLD),
    EventKind.BUILD: (9, palette.SAND),
    EventKind.BREAK: (12, palette.BARK),
    EventKind.FLARE: (24, palette.EMBER),
    EventKind.CRASH: (16, palette.WHITE),
}
_RING_RADII = {EventKind.FLARE: 3.5, EventKind.REVIVE: 1.6, EventKind.BUILD: 0.9}
_SHAKE_AMPLITUDES = {
    EventKind.GATHER: 0.04,
    EventKind.KILL: 0.06,
    EventKind.HURT: 0.16,
    EventKind.FLARE: 0.12,
    EventKind.CRASH: 0.25,
}


@dataclass(slots=True)
class _EffectParticle:
    x: float
    y: float
    dx: float
    dy: float
    seconds_left: float
    color: str


class VisualEffects:
    """Updates and draws the active particles, rings, tracers, labels and screen shake."""

    def __init__(self) -> None:
        self._random = Random(0)
        self._time = 0.0
        self._shake_amplitude = 0.0
        self._particles: list[_EffectParticle] = []
        self._recent_events: list[tuple[float, WorldEvent]] = []

    @property
    def shake_offset(self) -> Vec2:
        """The current screen shake offset, in tiles."""
        return Vec2(sin(self._time * 71), cos(self._time * 53)) * self._shake_amplitude

    def update_effects(self, events: list[WorldEvent], dt: float) -> None:
        """Start effects for `events`, and advance the active effects by `dt` seconds."""
        self._time += dt
        self._shake_amplitude = max(0.0, self._shake_amplitude - dt * 0.7)
        for event in events:
            self._shake_amplitude = max(
                self._shake_amplitude, _SHAKE_AMPLITUDES.get(event.kind, 0.0)
            )
            self._recent_events.append((self._time, event))
            if event.item:
                self._emit_particles(event.position, 6, _ITEM_COLORS[event.item])
            elif event.kind in _BURSTS:
                self._emit_particles(event.position, *_BURSTS[event.kind])
        for particle in self._particles:
            particle.x += particle.dx * dt
            particle.y += particle.dy * dt
            particle.dy += _GRAVITY * dt
            particle.seconds_left -= dt
        self._particles = [
            particle for particle in self._particles[-_MAX_PARTICLES:] if particle.seconds_left > 0
        ]
        self._recent_events = [
            entry for entry in self._recent_events if self._time - entry[0] < _LABEL_SECONDS
        ]

    def draw_effects(self, painter: Painter) -> None:
        """Draw the particles, rings and tracers with `painter`, in world coordinates."""
        for particle in self._particles:
            painter.circle(
                particle.x, particle.y, 0.03 + particle.seconds_left * 0.16, particle.color
            )
        for start_time, event in self._recent_events:
            age = self._time - start_time
            if event.kind in _RING_RADII and age < _RING_SECONDS:
                progress = age / _RING_SECONDS
                radius = _RING_RADII[event.kind] * progress * (2 - progress)
                painter.circle(
                    *event.position,
                    radius,
                    palette.apply_alpha(palette.GOLD, 1 - progress),
                    stroke=0.14,
                )
            elif event.source is not None and age < _TRACER_SECONDS:
                (x, y), (end_x, end_y) = event.source, event.position
                painter.line(
                    x,
                    y - 1.1,
                    end_x,
                    end_y - 0.2,
                    palette.apply_alpha(palette.CREAM, 0.8),
                    stroke=0.07,
                )

    def draw_labels(self, painter: Painter, camera: FollowCamera) -> None:
        """Draw the item count labels with `painter`, in the window coordinates of `camera`."""
        for start_time, event in self._recent_events:
            if event.item:
                x, y = camera.convert_to_window(
                    event.position - Vec2(0, 1 + (self._time - start_time) * 1.6)
                )
                draw_outlined_text(
                    painter, f"+{event.amount} {event.item}", x, y, camera.scale * 0.32
                )

    def _emit_particles(self, position: Vec2, count: int, color: str) -> None:
        for _ in range(count):
            angle = self._random.uniform(0, tau)
            speed = self._random.uniform(1, 3.2)
            dx, dy = cos(angle) * speed, sin(angle) * speed * 0.7 - 2
            seconds_left = self._random.uniform(0.25, 0.5)
            self._particles.append(
                _EffectParticle(position.x, position.y - 0.3, dx, dy, seconds_left, color)
            )
