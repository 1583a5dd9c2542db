"""Measures the time to the first frame of a first and a return visit, and the bytes before it.

The baseline is unmodified Pyodide, loading the same pygame-ce wheel and drawing one frame.
"""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.browser import ServedGame, open_profile_page, serve_game
from benchmarks.result import BenchmarkResult
from inputframe_web.packages.pygame_wheel import get_pygame_wheel
from inputframe_web.runtime import get_runtime_directory
from inputframe_web.serving.server import DevServer
from inputframe_web.site.output_directory import read_site
from inputframe_web.source.game import read_game

_LOAD_COUNT = 9
# Chromium is busy for a while after opening a window. A player's window is already open.
_WINDOW_STARTUP_MS = 1000
_PAGES = ("index.html", "stock/index.html")
_PLAIN_GAME = Path(__file__).parents[1] / "examples/star-catcher"
_BASELINE_PAGE = """<canvas id="canvas"></canvas><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const game = fetch("game.zip").then((response) => response.arrayBuffer());
window.ready = loadPyodide({ packages: [WHEEL] }).then(async (pyodide) => {
  pyodide.canvas.setCanvas2D(canvas);
  pyodide.unpackArchive(await game, "zip");
  pyodide.runPython("import first_frame");
});
</script>"""
_THROTTLED_NETWORK = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1e6,
}
_BLANK_FRAME = """import pygame
pygame.display.set_mode((1280, 720)).fill("navy")
pygame.display.flip()"""
_PLAIN_GAME_FRAME = """import pygame, sky
pygame.init()
screen = pygame.display.set_mode(sky.SIZE)
sky.GameState().draw_frame(screen, 0)
pygame.display.flip()"""
_EMPTY_SCRIPT = """import asyncio, js
js.resolveReady()
asyncio.run(asyncio.Event().wait())"""
# That script draws no frame, so it resolves `inputframe.ready` itself.
_REPLACE_READY = b"""<head><script>Object.defineProperty(window, "inputframe", {
  configurable: true,
  set(value) {
    value.ready = new Promise((resolve) => (window.resolveReady = resolve));
    Object.defineProperty(window, "inputframe", { value });
  },
});</script>"""
# The page records the time, to exclude Playwright's latency.
_RECORD_READY_TIME = """window.readyAt = new Promise((resolve) => {
  const ready = () => window.inputframe?.ready ?? window.ready;
  addEventListener("DOMContentLoaded", () => resolve(ready().then(() => performance.now())));
});"""


def run_benchmark() -> Iterator[BenchmarkResult]:
    """Yield load results for Driftlands and Star Catcher, relative to a baseline Pyodide page."""
    for name, directory, first_frame in (
        ("Driftlands", None, _BLANK_FRAME),
        ("A plain pygame game", _PLAIN_GAME, _PLAIN_GAME_FRAME),
    ):
        with serve_game(directory) as served_game:
            _add_baseline_page(served_game, first_frame, directory)
            yield from _compare_load_times(served_game, name)
            megabytes, baseline_megabytes = (
                _measure_download(served_game, page) for page in _PAGES
            )
            details = f"stock is {baseline_megabytes:.2f} MB; the host compresses nothing"
            goal = None if directory else 5
            yield BenchmarkResult(f"{name}: download before it", goal, megabytes, details, "MB")
            with (
                DevServer(read_site(served_game.site_directory)) as server,
                served_game.browser.new_page() as page,
            ):
                seconds = measure_throttled_load(page, server.url)
            details = "the host compresses"
            yield BenchmarkResult(f"{name}: first frame at 10 Mbit/s", None, seconds, details, "s")
    yield from _measure_floor()


def _measure_floor() -> Iterator[BenchmarkResult]:
    """Yield the times until the first line of a script that has neither pygame nor the library."""
    with tempfile.TemporaryDirectory() as game_directory:
        Path(game_directory, "main.py").write_text(_EMPTY_SCRIPT)
        with serve_game(Path(game_directory)) as served_game:
            _add_baseline_page(served_game, _BLANK_FRAME)
            page_path = served_game.site_directory / "index.html"
            page_path.write_bytes(page_path.read_bytes().replace(b"<head>", _REPLACE_READY, 1))
            yield from _compare_load_times(served_game, "The floor, an empty script")


def measure_throttled_load(page: Page, url: str) -> float:
    """Return the seconds until the first frame of `url` in the new `page`, at 10 Mbit/s."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _THROTTLED_NETWORK)
    return _load_page(page, url) / 1000


def _add_baseline_page(
    served_game: ServedGame, first_frame: str, game_directory: Path | None = None
) -> None:
    baseline_directory = shutil.copytree(
        get_runtime_directory(), served_game.site_directory / "stock"
    )
    wheel = get_pygame_wheel(print)
    shutil.copy(wheel, baseline_directory)
    (baseline_directory / "index.html").write_text(
        _BASELINE_PAGE.replace("WHEEL", f'"./{wheel.name}"')
    )
    with zipfile.ZipFile(baseline_directory / "game.zip", "w") as archive:
        archive.writestr("first_frame.py", first_frame)
        if game_directory:
            for name, path in read_game(game_directory).selection.files.items():
                archive.write(path, name)


def _compare_load_times(served_game: ServedGame, name: str) -> Iterator[BenchmarkResult]:
    """Yield the median load times of the game `name`, as ratios to the baseline's first visit.

    First visits have an empty browser cache, and return visits a new tab in one profile. The three
    kinds of visit alternate, so that a change in the machine's load affects them alike.
    """
    game_url, baseline_url = (served_game.url + path for path in _PAGES)
    times = []
    with open_profile_page(served_game) as profile_page:
        browser, profile = served_game.browser, profile_page.context
        visits = ((browser, game_url), (browser, baseline_url), (profile, game_url))
        for _ in range(_LOAD_COUNT + 1):
            times.append([_visit_page(owner.new_page(), url) for owner, url in visits])
    first_ms, baseline_ms, return_ms = map(median, zip(*times[1:], strict=True))
    for label, goal, milliseconds in (
        ("first frame", 0.25, first_ms),
        ("return visit", 0.15, return_ms),
    ):
        details = f"{milliseconds:.0f} ms against {baseline_ms:.0f} ms; medians of {_LOAD_COUNT}"
        yield BenchmarkResult(f"{name}: {label}", goal, milliseconds / baseline_ms, details)


def _visit_page(page: Page, url: str) -> float:
    """Return the result of `_load_page`, and close `page` once it has stored its site."""
    with page:
        milliseconds = _load_page(page, url)
        page.evaluate("window.inputframe?.offlineReady")
    return milliseconds


def _load_page(page: Page, url: str) -> float:
    """Load `url` in the new `page`, and return the milliseconds until it is ready."""
    page.add_init_script(_RECORD_READY_TIME)
    page.wait_for_timeout(_WINDOW_STARTUP_MS)
    page.goto(url)
    return float(page.evaluate("readyAt"))


def _measure_download(served_game: ServedGame, path: str) -> float:
    """Return the megabytes of the files that `path` requests before it is ready."""
    with served_game.browser.new_page() as page:
        ready_ms = _load_page(page, served_game.url + path)
        entries = page.evaluate("performance.getEntries().map((entry) => entry.toJSON())")
    requests = [entry for entry in entries if entry["name"].startswith("http")]
    sizes = [entry["encodedBodySize"] for entry in requests if entry["startTime"] < ready_ms]
    return float(sum(sizes)) / 1e6
