"""An ordinary blocking loop inside a constructor, which reports its memory use to the page."""

import gc
import json

import js
import pygame
import pyodide_js
from pyodide.ffi import create_proxy


class BlockingGame:
    """Runs forever in `__init__`."""

    def __init__(self) -> None:
        self.frame_count = 0
        js.measureGame = create_proxy(self.measure_game)
        screen, clock = pygame.display.set_mode((320, 180)), pygame.time.Clock()
        font = pygame.font.Font(None, 24)
        pygame.time.set_timer(pygame.USEREVENT, 100)
        while True:
            pygame.event.get()
            screen.fill("navy")
            screen.blit(font.render(str(self.frame_count), True, "white"))
            pygame.display.flip()
            clock.tick(60)
            self.frame_count += 1

    def measure_game(self) -> str:
        """Return JSON with the frame count, the Python object count and the heap size."""
        gc.collect()
        heap_bytes = pyodide_js._module.HEAPU8.length
        return json.dumps(
            [self.frame_count, gc.get_freeze_count() + len(gc.get_objects()), heap_bytes]
        )


pygame.init()
BlockingGame()
