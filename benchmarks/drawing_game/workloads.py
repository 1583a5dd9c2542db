"""Typical pygame drawing calls at 1280x720. Runs unchanged on the desktop and in a browser."""

import json
import random
import time
from collections.abc import Callable

import pygame

_SIZE = (1280, 720)
_RUN_COUNT = 15
#: A hundred ticks of Firefox's clock.
_MIN_RUN_SECONDS = 0.002


def create_workloads(screen: pygame.Surface) -> dict[str, Callable[[], object]]:
    """Return functions that draw on `screen`, by name."""
    rng = random.Random(1)
    positions = [(rng.randrange(1216), rng.randrange(656)) for _ in range(500)]
    sprite = pygame.Surface((64, 64), pygame.SRCALPHA).convert_alpha()
    for radius in range(32, 0, -1):
        pygame.draw.circle(sprite, (200, 90, 40, min(255, (33 - radius) * 24)), (32, 32), radius)
    keyed_sprite = pygame.Surface((64, 64)).convert()
    pygame.draw.circle(keyed_sprite, "orange", (32, 32), 30)
    keyed_sprite.set_colorkey("black")
    background = pygame.Surface(_SIZE).convert()
    background.fill("navy")
    overlay = pygame.Surface(_SIZE, pygame.SRCALPHA).convert_alpha()
    overlay.fill((10, 20, 60, 120))
    fade = background.copy()
    fade.set_alpha(100)
    layer = pygame.Surface(_SIZE, pygame.SRCALPHA).convert_alpha()
    small_screen = pygame.Surface((320, 180)).convert()
    font = pygame.font.Font(None, 32)

    def create_blits(
        target: pygame.Surface, source: pygame.Surface, flags: int = 0
    ) -> Callable[[], object]:
        return lambda: [target.blit(source, position, None, flags) for position in positions]

    return {
        "fill": lambda: screen.fill("teal"),
        "opaque background": lambda: screen.blit(background, (0, 0)),
        "500 alpha sprites": create_blits(screen, sprite),
        "500 alpha sprites on a layer": create_blits(layer, sprite),
        "500 colorkey sprites": create_blits(screen, keyed_sprite),
        "alpha overlay": lambda: screen.blit(overlay, (0, 0)),
        "set_alpha fade": lambda: screen.blit(fade, (0, 0)),
        "multiply lighting": lambda: screen.blit(background, (0, 0), None, pygame.BLEND_RGB_MULT),
        "500 additive sprites": create_blits(screen, sprite, pygame.BLEND_RGB_ADD),
        "scale 4x": lambda: pygame.transform.scale(small_screen, _SIZE, screen),
        "smoothscale 4x": lambda: pygame.transform.smoothscale(small_screen, _SIZE, screen),
        "100 rotations": lambda: [pygame.transform.rotate(sprite, i * 3.5) for i in range(100)],
        "500 circles": lambda: [pygame.draw.circle(screen, "red", p, 20) for p in positions],
        "50 text labels": lambda: [
            screen.blit(font.render(f"Score {i}", True, "white"), (9, i)) for i in range(50)
        ],
        "flip": pygame.display.flip,
    }


def measure_workloads() -> str:
    """Return JSON with the minimum duration of each workload in milliseconds."""
    pygame.display.init()
    pygame.font.init()
    results = {}
    for name, workload in create_workloads(pygame.display.set_mode(_SIZE)).items():
        results[name] = min(_measure_seconds(workload) for _ in range(_RUN_COUNT)) * 1000
    return json.dumps(results)


def _measure_seconds(workload: Callable[[], object]) -> float:
    """Return the mean duration of as many calls of `workload` as fill `_MIN_RUN_SECONDS`."""
    start_time = time.perf_counter()
    call_count = 0
    while (elapsed_seconds := time.perf_counter() - start_time) < _MIN_RUN_SECONDS:
        workload()
        call_count += 1
    return elapsed_seconds / max(call_count, 1)
