"""Compares the frame cost of pygame games on the tuned wheel with that on the scalar wheel.

A game's directory may have a `benchmark-input.txt` that leads past its menus. It is in the
notation of `inputframe check --input`.
"""

import ast
import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.browser import ServedGame
from benchmarks.result import BenchmarkResult
from benchmarks.wheels import BROWSER_NAMES, VARIANT_NAMES, serve_variants
from inputframe_web.source.game import resolve_game_layout
from inputframe_web.testing import GamePage
from inputframe_web.testing.input_notation import send_input

_ROOT = Path(__file__).parents[1]
DEFAULT_GAME = _ROOT / "examples/star-catcher"
_SCREENSHOT_DIRECTORY = _ROOT / "test-results/games"
_DEFAULT_INPUT = "Enter Space 0.5,0.5"
_WARM_UP_FRAMES = 60
_MEASURED_FRAMES = 120
_PROFILED_FRAMES = 40
_ROUND_COUNT = 2
# Fixed entropy and a clock that follows the frames give both wheels the same scene.
_DETERMINISM_SCRIPT = """
const getRealTime = performance.now.bind(performance);
let virtualTime = 0, seed = 1;
crypto.getRandomValues = (array) => {
  array.forEach((_, index) => (array[index] = seed = (seed * 48271) % 2147483647));
  return array;
};
performance.now = () => (virtualTime += 0.001);
Date.now = () => 1.8e12 + Math.floor(performance.now());
window.useRealClock = () => {
  const offset = virtualTime - getRealTime();
  performance.now = () => getRealTime() + offset;
};
window.runFrames = async (count) => {
  const durations = [];
  while (durations.length < count) {
    virtualTime += 1000 / 60;
    const startTime = getRealTime();
    await inputframe.step();
    durations.push(getRealTime() - startTime);
  }
  return durations;
};"""


def run_benchmark(directories: Sequence[Path] = ()) -> Iterator[BenchmarkResult]:
    """Yield the ratio of each game in `directories` (default: Star Catcher), and their median."""
    for browser_name in BROWSER_NAMES:
        results = [
            _compare_wheels(directory.resolve(), browser_name)
            for directory in directories or [DEFAULT_GAME]
        ]
        yield from results
        ratio = median(result.result for result in results)
        label = f"Median of {len(results)} games in {browser_name.title()}"
        yield BenchmarkResult(label, 0.5, ratio, f"{1 / ratio:.1f} times as fast")


def read_menu_input(directory: Path) -> list[str]:
    """Return the words of the input that leads past the menus of the game in `directory`."""
    input_file = directory / "benchmark-input.txt"
    return (input_file.read_text("utf-8") if input_file.exists() else _DEFAULT_INPUT).split()


def _compare_wheels(directory: Path, browser_name: str) -> BenchmarkResult:
    inputs = read_menu_input(directory)
    label = f"{directory.name} in {browser_name.title()}"
    with tempfile.TemporaryDirectory() as temporary_directory:
        copy = shutil.copytree(directory, Path(temporary_directory, directory.name))
        inject_module(copy, "frame_profiler")
        with serve_variants(copy, browser_name) as served_game:
            rounds = [
                [_measure_game(served_game, name, inputs, label) for name in VARIANT_NAMES]
                for _ in range(_ROUND_COUNT)
            ]
    (scalar_ms, scalar_costs), (tuned_ms, tuned_costs) = map(min, zip(*rounds, strict=True))
    details = f"scalar {scalar_ms:.2f} ms ({scalar_costs})\ntuned {tuned_ms:.2f} ms ({tuned_costs})"
    return BenchmarkResult(label, None, tuned_ms / scalar_ms, details)


def inject_module(game_directory: Path, name: str) -> None:
    """Make the entry script of `game_directory` import a copy of the module `name` first."""
    main_file = resolve_game_layout(game_directory).script
    shutil.copy(Path(__file__).with_name(f"{name}.py"), main_file.parent)
    tree = ast.parse(main_file.read_bytes())
    index = next(
        index
        for index, node in enumerate(tree.body)
        if not (isinstance(node, ast.Expr) or getattr(node, "module", "") == "__future__")
    )
    tree.body.insert(index, ast.Import([ast.alias(name)]))
    main_file.write_text(ast.unparse(tree), "utf-8")


def _measure_game(
    served_game: ServedGame, variant_name: str, inputs: list[str], label: str
) -> tuple[float, str]:
    """Return the median frame in milliseconds after `inputs`, and the three largest costs."""
    with served_game.browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        game = GamePage(page)
        page.add_init_script(_DETERMINISM_SCRIPT)
        game.goto(f"{served_game.url}{variant_name}/")
        for word in inputs:
            send_input(page, word, lambda frame_count: _run_frames(game, frame_count))
        _run_frames(game, _WARM_UP_FRAMES)
        durations = _run_frames(game, _MEASURED_FRAMES)
        page.screenshot(path=_SCREENSHOT_DIRECTORY / f"{label}, {variant_name}.png")
        page.evaluate("useRealClock(), startProfile()")
        _run_frames(game, _PROFILED_FRAMES)
        costs = json.loads(page.evaluate("stopProfile()"))
    total_seconds = sum(seconds for _, seconds in costs)
    shares = (f"{name} {seconds / total_seconds:.0%}" for name, seconds in costs[:3])
    # A game that limits its rate below 60 Hz skips some steps, which then cost almost nothing.
    threshold = sum(durations) / len(durations) / 10
    return median(duration for duration in durations if duration > threshold), ", ".join(shares)


def _run_frames(game: GamePage, frame_count: int) -> list[float]:
    durations: list[float] = game.page.evaluate(
        """(count) => new Promise((resolve, reject) => {
          addEventListener("inputframe:error", ({ detail }) => reject(new Error(detail)));
          runFrames(count).then(resolve, reject);
        })""",
        frame_count,
    )
    return durations
