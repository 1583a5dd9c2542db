"""Implements `inputframe check` for a game."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Page, sync_playwright

from inputframe_web.commands.build import build_site_and_print_warnings
from inputframe_web.errors import BuildError
from inputframe_web.serving.server import DevServer
from inputframe_web.testing.chromium import launch_chromium
from inputframe_web.testing.game_monitor import GameMonitor, GameStoppedError
from inputframe_web.testing.input_notation import send_input

_STARTUP_TIMEOUT_FACTOR = 3
_SCREENSHOT_TIMEOUT_MILLISECONDS = 10_000


@dataclass(frozen=True)
class CheckOptions:
    """The options of `inputframe check`. `input_text` is in the notation of `send_input`."""

    input_text: str
    seconds: float
    timeout_seconds: float
    screenshot_path: Path


def check_game(game_path: Path, entry: str | None, options: CheckOptions) -> bool:
    """Build and play the game that `game_path` and `entry` select, and print a report.

    Return whether it ran with no exception and no hang. Raises `BuildError`.
    """
    site = build_site_and_print_warnings(game_path, use_pygame=False, entry=entry)
    with (
        DevServer(site.files) as server,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        monitor = GameMonitor(page, options.timeout_seconds)
        has_screenshot = False
        with suppress(GameStoppedError):
            monitor.start_game(server.url, options.timeout_seconds * _STARTUP_TIMEOUT_FACTOR)
            # A page that hangs later cannot be captured.
            has_screenshot = _save_screenshot(page, options.screenshot_path)
            with monitor.interrupt_on_hang():
                _play_game(page, monitor, options)
        if not monitor.is_hung:
            has_screenshot |= _save_screenshot(page, options.screenshot_path)
    _print_report(monitor)
    if has_screenshot:
        print(f"Screenshot: {options.screenshot_path}")
    return not (monitor.errors or monitor.is_hung)


def _play_game(page: Page, monitor: GameMonitor, options: CheckOptions) -> None:
    for word in options.input_text.split():
        try:
            send_input(page, word, monitor.run_frames)
        except (ValueError, PlaywrightError) as error:
            if monitor.errors or monitor.is_hung:
                return
            raise BuildError(
                f"--input: {word!r} could not be sent ({error}). Expected a key such as Enter, "
                "+ArrowLeft to hold a key, 0.5,0.5 to click, or a number of frames."
            ) from None
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        monitor.run_frames()


def _save_screenshot(page: Page, path: Path) -> bool:
    """Write a PNG image of `page` to `path`, and return whether the page could be captured."""
    try:
        page.screenshot(path=path, type="png", timeout=_SCREENSHOT_TIMEOUT_MILLISECONDS)
    except PlaywrightError:
        return False
    except OSError as error:
        raise BuildError(f"{path} could not be written: {error}. Change --screenshot.") from None
    return True


def _print_report(monitor: GameMonitor) -> None:
    durations = monitor.frame_milliseconds
    if monitor.stderr_lines and not monitor.errors:
        print("The game's last lines on stderr:", *monitor.stderr_lines, sep="\n  ")
    for path in sorted(monitor.missing_files):
        print(f"Missing file: {path}")
    if durations:
        # A game that limits its rate below 60 Hz skips some frames, which then cost almost nothing.
        threshold = sum(durations) / len(durations) / 10
        cost = median(duration for duration in durations if duration >= threshold)
        print(f"Frame cost: median {cost:.1f} ms, maximum {max(durations):.1f} ms")
    if monitor.errors:
        print(f"FAILED after {len(durations)} frames: {monitor.errors[0].rstrip()}")
    elif monitor.is_hung:
        print(
            f"FAILED after {len(durations)} frames: the game hangs. Look for a loop that never "
            "flips the display, reads events or awaits. If the game is only slow, raise --timeout."
        )
    else:
        ending = ", and then the game exited" if monitor.has_ended else ""
        print(f"OK: {len(durations)} frames ran with no exception{ending}.")
