"""Measures the frame of an unchanged game that draws nothing, with and without its controls."""

import multiprocessing
import os
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from benchmarks.timing import measure_min_seconds
from inputframe._internal_api import start_desktop_controls
from inputframe._persistence.file_store import CONFIG_DIRECTORY_VARIABLE
from inputframe._platforms.pygame_compat.sdl_stubs import use_dummy_drivers
from inputframe_web.source.game import read_game
from inputframe_web.source.game_controls import resolve_controls
from inputframe_web.testing import GamePage

#: The number of buttons in the game's controls table. Zero stands for `controls = false`.
_BUTTON_COUNTS = (0, 2, 26)
_FRAME_COUNT = 200
_ROUND_COUNT = 15
_GAME_SOURCE = """import js, pygame
pygame.display.set_mode((320, 180))
while True:
    if any(event.type == pygame.KEYDOWN for event in pygame.event.get()):
        js.pressCount += 1
    pygame.display.flip()
"""
_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# In every frame, the first button's control is pressed or released.
_MEASURE_SCRIPT = """async ([device, frameCount, roundCount]) => {
  const setters = {
    key: (isDown) => canvas.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup",
      { code: "KeyA", key: "a", keyCode: 65, bubbles: true, cancelable: true })),
    pad: (isDown) => setVirtualPad(0, { id: "xinput", mapping: "standard", axes: [0, 0, 0, 0],
      buttons: [Number(isDown), ...Array(16).fill(0)] }),
    none() {},
  };
  setters[device](false);
  await inputframe.step(300, 1 / 60);  // The hint for a new pad ends.
  let bestMs = Infinity;
  for (let round = 0; round < roundCount; round++) {
    window.pressCount = 0;
    const startTime = performance.now();
    for (let frame = 0; frame < frameCount; frame++) {
      setters[device](frame % 2 === 0);
      await inputframe.step();
    }
    bestMs = Math.min(bestMs, performance.now() - startTime);
    if (device !== "none" && pressCount !== frameCount / 2) {
      throw new Error(`The game received ${pressCount} presses of ${frameCount / 2}.`);
    }
  }
  return bestMs / frameCount;
}"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the cost of a frame in Chromium and on the desktop, for each of `_BUTTON_COUNTS`."""
    for button_count in _BUTTON_COUNTS:
        details = f"{button_count} buttons" if button_count else "no controls"
        with tempfile.TemporaryDirectory() as temporary_directory:
            game_directory = _write_game(Path(temporary_directory, "game"), button_count)
            costs = dict(_measure_browser_frames(game_directory, has_controls=bool(button_count)))
            # The controls patch pygame for the rest of a process.
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                costs["The desktop, a key"] = pool.apply(_measure_desktop_frame, [game_directory])
        for label, milliseconds in costs.items():
            yield BenchmarkResult(label, None, 1000 * milliseconds, details, "µs")


def _write_game(directory: Path, button_count: int) -> Path:
    directory.mkdir()
    (directory / "main.py").write_text(_GAME_SOURCE)
    entries = [f'{letter} = "K_{letter}"' for letter in string.ascii_lowercase[:button_count]]
    settings = ["[tool.inputframe.controls]", *entries]
    (directory / "pyproject.toml").write_text(
        "\n".join(settings) if entries else "[tool.inputframe]\ncontrols = false"
    )
    return directory


def _measure_browser_frames(
    game_directory: Path, *, has_controls: bool
) -> Iterator[tuple[str, float]]:
    cases: list[tuple[str, str, dict[str, Any]]] = [("A page, a key", "key", {})]
    if has_controls:
        cases += [("A page, a pad", "pad", {}), ("A phone's page, touch controls", "none", _PHONE)]
    with serve_game(game_directory, is_isolated=True) as served_game:
        for label, device, options in cases:
            with served_game.browser.new_page(**options) as page:
                GamePage(page).goto(served_game.url)
                page.evaluate("inputframe.offlineReady")
                yield label, page.evaluate(_MEASURE_SCRIPT, [device, _FRAME_COUNT, _ROUND_COUNT])


@use_dummy_drivers()
def _measure_desktop_frame(game_directory: Path) -> float:
    """Return the milliseconds of the game's frame, on SDL's dummy drivers."""
    os.environ[CONFIG_DIRECTORY_VARIABLE] = str(game_directory.with_name("config"))
    import pygame

    post_sdl_event = pygame.event.post
    if (layout := resolve_controls(read_game(game_directory))) and layout.menu:
        start_desktop_controls(layout, game_directory)
    pygame.display.set_mode((320, 180))
    pygame.event.get()

    def run_frames() -> None:
        for event_type in (pygame.KEYDOWN, pygame.KEYUP) * (_FRAME_COUNT // 2):
            post_sdl_event(pygame.Event(event_type, key=pygame.K_a, scancode=pygame.KSCAN_A, mod=0))
            if not any(event.type == event_type for event in pygame.event.get()):
                raise AssertionError("a key event was not reported in the next frame")
            pygame.display.flip()

    return 1000 * measure_min_seconds(run_frames, _ROUND_COUNT) / _FRAME_COUNT
