"""The game: two players run and jump to reach a firefly first."""

import math
import random
from dataclasses import dataclass

import pygame
from pixel_art import CREAM, GOLD, MIST, PLAYER_COLORS, PLAYER_SIZE, draw_pixels, draw_player
from pixel_font import draw_text

from inputframe import translate

SIZE = (320, 180)
GROUND = pygame.Rect(0, 156, 320, 24)
PLATFORMS = (
    GROUND,
    pygame.Rect(40, 122, 64, 6),
    pygame.Rect(216, 122, 64, 6),
    pygame.Rect(120, 88, 80, 6),
)
#: In pixels and seconds.
RUN_SPEED, JUMP_SPEED, GRAVITY = 90, 230, 600
FIREFLY_ROWS = ("..#..", ".#o#.", "#ooo#", ".#o#.", "..#..")


@dataclass
class Runner:
    x: float
    #: The y coordinate of the feet.
    y: float = GROUND.top
    speed_y: float = 0.0
    is_grounded: bool = True
    score: int = 0

    @property
    def rect(self):
        return pygame.Rect((round(self.x), round(self.y) - PLAYER_SIZE[1]), PLAYER_SIZE)

    def apply_input(self, frame, dt):
        self.x = min(max(self.x + frame.run * RUN_SPEED * dt, 0), SIZE[0] - PLAYER_SIZE[0])
        if frame.jump.pressed and self.is_grounded:
            self.speed_y = -JUMP_SPEED
        previous_y = self.y
        self.y += (self.speed_y + GRAVITY * dt / 2) * dt
        self.speed_y += GRAVITY * dt
        self.is_grounded = False
        for platform in PLATFORMS:
            is_above = platform.left - PLAYER_SIZE[0] < self.x < platform.right
            if is_above and previous_y <= platform.top <= self.y:
                self.y, self.speed_y, self.is_grounded = platform.top, 0.0, True


class Meadow:
    def __init__(self, seed):
        self._random = random.Random(seed)
        self._stars = [
            (self._random.randrange(SIZE[0]), self._random.randrange(22, 110)) for _ in range(40)
        ]
        self._runners = [Runner(60), Runner(252)]
        self._firefly = pygame.Rect(158, 144, 5, 5)

    def get_state(self):
        return [{"x": runner.x, "y": runner.y, "score": runner.score} for runner in self._runners]

    def advance_frame(self, frames, dt):
        """Advance by `dt` seconds, with the input frame of each player in `frames`."""
        for runner, frame in zip(self._runners, frames, strict=True):
            runner.apply_input(frame, dt)
        catchers = [runner for runner in self._runners if runner.rect.colliderect(self._firefly)]
        for runner in catchers:
            runner.score += 1
        if catchers:
            platform = self._random.choice(PLATFORMS)
            self._firefly.x = self._random.randrange(platform.left, platform.right - 5)
            self._firefly.y = platform.top - self._random.randrange(14, 44)

    def draw_scenery(self, screen):
        screen.fill("#1f2147")
        for x, y in self._stars:
            screen.fill(MIST, (x, y, 1, 1))
        pygame.draw.circle(screen, CREAM, (268, 48), 11)
        pygame.draw.circle(screen, "#1f2147", (263, 45), 10)
        for x in range(0, SIZE[0], 4):
            screen.fill("#262c56", (x, 128 + round(10 * math.sin(x / 30)), 4, 50))
        for platform in PLATFORMS:
            screen.fill("#3b2c3d", platform)
            screen.fill("#4f9d69", (*platform.topleft, platform.width, 2))

    def draw_frame(self, screen, players):
        self.draw_scenery(screen)
        draw_pixels(screen, FIREFLY_ROWS, self._firefly.topleft, {"#": "#a08a3c", "o": GOLD})
        for index, (runner, player) in enumerate(zip(self._runners, players, strict=True)):
            x, color = 80 + 160 * index, PLAYER_COLORS[index]
            draw_player(screen, index, runner.rect.topleft)
            draw_text(screen, str(runner.score), (x, 6), color, scale=2, is_centered=True)
            hint = translate("Run: {keys}", keys=player.prompt("run"))
            draw_text(screen, hint, (x, 163), color, is_centered=True)
            hint = translate("Jump: {key}", key=player.prompt("jump"))
            draw_text(screen, hint, (x, 172), color, is_centered=True)
        hint = translate("{key}: controls", key=players[0].prompt("menu"))
        draw_text(screen, hint, (160, 8), MIST, is_centered=True)
