"""Generates the images and the sound of both Star Catcher examples."""

import math
import struct
import wave
from pathlib import Path

import pygame

SAMPLE_RATE = 22050


def render_star(size: int) -> pygame.Surface:
    surface = pygame.Surface((256, 256), pygame.SRCALPHA)
    surface.fill((255, 200, 87, 0))
    points = [
        pygame.Vector2(0, -56 if index % 2 else -126).rotate(36 * index) for index in range(10)
    ]
    pygame.draw.polygon(surface, "#ffc857", [point + (128, 136) for point in points])  # noqa: RUF005
    return pygame.transform.smoothscale(surface, (size, size))


def write_chime(path: Path) -> None:
    sample_count = SAMPLE_RATE // 10
    samples = [
        9000 * math.sin(math.tau * 880 * index / SAMPLE_RATE) * (1 - index / sample_count)
        for index in range(sample_count)
    ]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, sample_count, "NONE", ""))
        file.writeframes(struct.pack(f"<{sample_count}h", *map(round, samples)))


for game_directory in Path(__file__).parent.glob("star-catcher*"):
    (game_directory / "assets").mkdir(exist_ok=True)
    pygame.image.save(render_star(32), game_directory / "assets/star.png")
    pygame.image.save(render_star(48), game_directory / "favicon.png")
    write_chime(game_directory / "assets/chime.wav")
