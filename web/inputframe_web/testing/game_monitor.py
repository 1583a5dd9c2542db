"""Runs a game's frames in a page, and records its errors, missing files and frame durations."""

import json
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import ConsoleMessage, Page
from playwright.sync_api import Error as PlaywrightError

_MESSAGE_PREFIX = "inputframe-monitor "
_FRAMES_PER_BATCH = 5
_POLL_INTERVAL_MILLISECONDS = 2
_WATCHDOG_INTERVAL_MILLISECONDS = 250
_MAX_STDERR_LINES = 20
#: pygame looks for this name in the working directory before it uses its own copy.
_BUILT_IN_FONT_NAME = "freesansbold.ttf"


class GameStoppedError(Exception):
    """Raised when the game can run no more frames: it has failed, hung or ended."""


class GameMonitor:
    """Observes the game in `page`, which is hung after `timeout_seconds` without progress."""

    def __init__(self, page: Page, timeout_seconds: float) -> None:
        self.errors: list[str] = []
        self.missing_files: set[str] = set()
        self.frame_milliseconds: list[float] = []
        #: The last lines that the game wrote to stderr, where it logs caught exceptions.
        self.stderr_lines: deque[str] = deque(maxlen=_MAX_STDERR_LINES)
        self.is_hung = False
        self.has_ended = False
        self._page = page
        self._timeout_seconds = timeout_seconds
        self._is_waiting = True
        self._last_progress_time = time.monotonic()
        page.on("console", self._handle_message)
        page.on("pageerror", lambda error: self.errors.append(f"JavaScript error: {error}"))
        page.on("crash", lambda _: self.errors.append("The browser's renderer crashed."))
        page.add_init_script(path=Path(__file__).with_suffix(".js"))

    def start_game(self, url: str, timeout_seconds: float) -> None:
        """Load `url`, and wait up to `timeout_seconds` for a frame. Raises `GameStoppedError`."""
        self._page.goto(url, wait_until="commit")
        self._wait_for_frames(timeout_seconds)

    def run_frames(self, frame_count: int = _FRAMES_PER_BATCH) -> None:
        """Run `frame_count` frames at the display's rate. Raises `GameStoppedError`."""
        for start in range(0, frame_count, _FRAMES_PER_BATCH):
            self._is_waiting = True
            # The timer lets `evaluate` return before a frame that may never end.
            self._page.evaluate(
                "(count) => void setTimeout(runMonitoredFrames, 0, count)",
                min(_FRAMES_PER_BATCH, frame_count - start),
            )
            self._wait_for_frames(self._timeout_seconds)

    @contextmanager
    def interrupt_on_hang(self) -> Iterator[None]:
        """Close the page if it makes no progress, and raise `GameStoppedError` in the caller.

        Playwright's input calls have no timeout, but it dispatches another page's events in them.
        """

        def close_hung_page(_: ConsoleMessage) -> None:
            if time.monotonic() - self._last_progress_time > self._timeout_seconds:
                self.is_hung = True
                self._page.close()

        browser = self._page.context.browser
        assert browser
        self._page.set_default_timeout(0)
        with browser.new_page() as timer_page:
            timer_page.evaluate(
                "(interval) => setInterval(console.debug, interval, 'tick')",
                _WATCHDOG_INTERVAL_MILLISECONDS,
            )
            self._last_progress_time = time.monotonic()
            timer_page.on("console", close_hung_page)
            try:
                yield
            except PlaywrightError:
                if not (self.is_hung or self.errors):
                    raise
                raise GameStoppedError from None

    def _wait_for_frames(self, timeout_seconds: float) -> None:
        deadline = time.monotonic() + timeout_seconds
        while not (self.errors or self.has_ended or self.is_hung):
            if not self._is_waiting:
                return
            self.is_hung |= time.monotonic() > deadline
            try:
                self._page.wait_for_timeout(_POLL_INTERVAL_MILLISECONDS)
            except PlaywrightError:
                if not (self.is_hung or self.errors):  # A crash is in `errors`.
                    raise
        raise GameStoppedError

    def _handle_message(self, message: ConsoleMessage) -> None:
        if not message.text.startswith(_MESSAGE_PREFIX):
            # Pyodide writes stderr with console.warn. The browser's own warnings have no arguments.
            if message.type == "warning" and message.args:
                self.stderr_lines.extend(message.text.splitlines())
            return
        match json.loads(message.text.removeprefix(_MESSAGE_PREFIX)):
            case ["error", text]:
                self.errors.append(text)
            case ["missing-file", path] if Path(path).name != _BUILT_IN_FONT_NAME:
                self.missing_files.add(path)
            case ["frames", durations]:
                self.frame_milliseconds += durations
                self._is_waiting = False
                self._last_progress_time = time.monotonic()
            case ["end", _]:
                self.has_ended = True
