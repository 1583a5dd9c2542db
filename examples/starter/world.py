"""Implements the game logic: player movement and coin collection."""

import random

from controls import Controls

from inputframe import Vec2

SPEED = 280
DASH_SECONDS = 0.18
RADIUS = 20
COIN_RADIUS = 11


class WorldState:
    def __init__(self, seed: int, size: Vec2) -> None:
        self.random = random.Random(seed)
        self.player = size * 0.5
        self.coin = self.player + Vec2(size.x / 4, 0)
        self.dash_seconds_left = 0.0
        self.score = 0

    def advance_frame(self, frame: Controls, dt: float, size: Vec2) -> None:
        self.dash_seconds_left = (
            DASH_SECONDS if frame.dash.pressed else max(self.dash_seconds_left - dt, 0)
        )
        speed = SPEED * (3 if self.dash_seconds_left else 1)
        self.player = clamp_to_window(self.player + frame.move * speed * dt, size)
        self.coin = clamp_to_window(self.coin, size)
        if (self.coin - self.player).length() < RADIUS + COIN_RADIUS:
            self.score += 1
            self.coin = Vec2(self.random.random() * size.x, self.random.random() * size.y)

    def get_state(self) -> dict[str, object]:
        """Return the state that tests read and that replays use for checksums."""
        return {"player": self.player, "score": self.score}


def clamp_to_window(point: Vec2, size: Vec2) -> Vec2:
    return Vec2(
        min(max(point.x, RADIUS), size.x - RADIUS), min(max(point.y, RADIUS), size.y - RADIUS)
    )
