"""Check for memory growth over 100,000 frames of Driftlands in a browser."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.browser import serve_game
from benchmarks.result import BenchmarkResult
from inputframe._replay.recorder import CHECK_INTERVAL_FRAMES
from inputframe_web.source.game import read_game
from inputframe_web.testing import GamePage

_FRAME_COUNT, _BATCH_SIZE = 100_000, 200
_OBJECT_COUNTER_SOURCE = """import gc, js
from pyodide.ffi import create_proxy
js.window.countPythonObjects = create_proxy(lambda: (gc.collect(), len(gc.get_objects()))[1])
"""
# A long day prevents night spawns, so that any growth is a leak.
_ISLAND_OVERRIDES = {"dayLength": 999}
_PLAY_FRAMES = """async ([frames, pad]) => {
  const dispatchKey = (type) => dispatchEvent(new KeyboardEvent(type, { code: "Space", key: " " }));
  for (let frame = 0; frame < frames; frame += 10) {
    const angle = (window.turn = (window.turn ?? 0) + 0.7);
    const axes = [Math.cos(angle), Math.sin(angle), Math.sin(angle), Math.cos(angle)];
    navigator.getGamepads = () => [{ ...pad, axes }];
    dispatchKey(frame % 20 ? "keyup" : "keydown");
    await inputframe.step(10, 1 / 144);
  }
}"""
_PAD = {"id": "xinput", "mapping": "standard", "connected": True, "buttons": [{"value": 0}] * 17}


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield the memory growth ratios, measured after a warm-up of 10% of the frame count."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        game_directory = Path(temporary_directory)
        for path, source in read_game(None).selection.files.items():
            (game_directory / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, game_directory / path)
        (game_directory / "main.py").write_text(
            _OBJECT_COUNTER_SOURCE + (game_directory / "main.py").read_text("utf-8"), "utf-8"
        )
        (game_directory / "data-overrides").mkdir(exist_ok=True)
        (game_directory / "data-overrides" / "island.json").write_text(
            json.dumps(_ISLAND_OVERRIDES)
        )
        with serve_game(game_directory) as served_game:
            game = GamePage(served_game.browser.new_page(viewport={"width": 320, "height": 200}))
            game.goto(f"{served_game.url}#seed=7")
            game.tap("Enter")
            before, after = (
                _play_and_measure_memory(game, frame_count)
                for frame_count in (_FRAME_COUNT // 10, _FRAME_COUNT)
            )
    # The recorder retains one object per checksum.
    after["Python's objects"] -= _FRAME_COUNT // CHECK_INTERVAL_FRAMES
    for label, initial_value in before.items():
        details = (
            f"{initial_value:,.0f} before and {after[label]:,.0f} after {_FRAME_COUNT:,} frames"
        )
        yield BenchmarkResult(f"Memory: {label}", 1.05, after[label] / initial_value, details)


def _play_and_measure_memory(game: GamePage, frame_count: int) -> dict[str, float]:
    for _ in range(frame_count // _BATCH_SIZE):
        game.page.evaluate(_PLAY_FRAMES, [_BATCH_SIZE, _PAD])
    if game.state()["screen"] != "world":
        raise RuntimeError(f"expected screen 'world', got {game.state()['screen']!r}")
    session = game.page.context.new_cdp_session(game.page)
    session.send("HeapProfiler.collectGarbage")
    counters: dict[str, Any] = session.send("Memory.getDOMCounters")
    return {
        "Python's objects": game.page.evaluate("countPythonObjects()"),
        "JavaScript's heap bytes": session.send("Runtime.getHeapUsage")["usedSize"],
        "event listeners": counters["jsEventListeners"],
    }
