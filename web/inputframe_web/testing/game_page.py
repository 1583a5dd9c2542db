"""`GamePage`, the test driver for a game in a browser tab."""

from __future__ import annotations

import base64
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin

from inputframe_web.testing.driver import GameDriver, TouchPhase
from inputframe_web.testing.errors import GameEndedError, GameError
from inputframe_web.testing.frame import Frame
from inputframe_web.testing.virtual_pad import PadState, RumbleRequest

if TYPE_CHECKING:
    from playwright.sync_api import CDPSession, ConsoleMessage, Keyboard, Mouse, Page

_TIMEOUT_SECONDS = 60
# A crashed or hung game never settles the promise, so each call races an error event and a timeout.
_CALL_SCRIPT = """([method, values, seconds]) => new Promise((resolve) => {
  const api = window.inputframe;
  const settle = (outcome) => {
    clearTimeout(timer);
    removeEventListener("inputframe:error", onFailure);
    resolve(api.error ? { error: api.error } : outcome);
  };
  const onFailure = () => settle({ error: `${method} timed out after ${seconds} s` });
  const timer = setTimeout(onFailure, seconds * 1000);
  addEventListener("inputframe:error", onFailure);
  const callMethod = async () => {
    await api.ready;
    if (api.error || method === "ready") return;
    const value = await api[method](...values);
    return method === "step" ? api.frame() : value;
  };
  callMethod().then((value) => settle({ value }), (error) => settle({ error: String(error) }));
})"""
_REPLAY_LINK_SCRIPT = "window.inputframe?.replayLink?.()"
_CLEAR_STORAGE_SCRIPT = """async () => {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess, onerror) =>
      Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror, onblocked: onsuccess }),
    );
  }
}"""
#: Returns the canvas's bounds in the page, then the size of the game's view.
_GEOMETRY_SCRIPT = """() => {
  const canvas = document.getElementById("canvas");
  const { x, y, width, height } = canvas.getBoundingClientRect();
  const view = "fixedSize" in canvas.dataset ? canvas : { width, height };
  return [x, y, width, height, view.width, view.height];
}"""


class GamePage(GameDriver):
    """The browser driver, created by the `open_game` fixture."""

    def __init__(self, page: Page, *, paused: bool = True, expect_error: bool = False) -> None:
        super().__init__(paused=paused)
        self.page = page
        self._url = page.url
        self.keyboard: Keyboard = page.keyboard
        self.mouse: Mouse = page.mouse
        #: Whether the test can pass although the game has failed.
        self.expect_error = expect_error
        #: Console errors and uncaught JavaScript exceptions.
        self.console_errors: list[str] = []
        #: The URL of each request that the page has made.
        self.requests: list[str] = []
        page.on("console", self._handle_console_message)
        page.on("pageerror", lambda error: self.console_errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.add_init_script(path=Path(__file__).with_name("virtual_pads.js"))
        if paused:
            page.add_init_script("window.inputframePaused = true")

    @property
    def error(self) -> str | None:
        """The page's error message, including any traceback, or None."""
        error: str | None = self.page.evaluate("window.inputframe?.error")
        return error

    def goto(self, url: str) -> None:
        """Load `url`, and wait for the first frame, or for the error if `expect_error` was set."""
        self._url = url
        self.page.goto(url)
        self._wait_for_start()

    def step(self, frames: int = 1, dt: float = 1 / 60) -> Frame:
        frame: Frame = self._call_page_api("step", frames, dt)
        return frame

    def frame(self) -> Frame:
        frame: Frame = self._call_page_api("frame")
        return frame

    def state(self) -> Any:
        return self._call_page_api("state")

    def blur(self) -> None:
        # Playwright emulates permanent focus, so dispatch the event directly.
        self.page.evaluate("dispatchEvent(new FocusEvent('blur'))")

    def focus(self) -> None:
        self.page.evaluate("dispatchEvent(new FocusEvent('focus'))")

    def link(self) -> str:
        link: str = self._call_page_api("link")
        return link

    def replay(self) -> bytes:
        from inputframe._internal_api import read_replay

        # Unlike `_call_page_api`, this also works after a crash.
        if link := self.page.evaluate(_REPLAY_LINK_SCRIPT):
            return read_replay(link)
        raise GameError("No replay is available: the game has not connected, or has ended.")

    def stored(self, name: str) -> str | None:
        text: str | None = self._call_page_api("readStoredText", name)
        return text

    def store(self, name: str, text: str) -> None:
        self._call_page_api("writeStoredText", name, text)

    def get_view_size(self) -> tuple[float, float]:
        *_, width, height = self.page.evaluate(_GEOMETRY_SCRIPT)
        return width, height

    def convert_point(self, x: float, y: float) -> tuple[float, float]:
        left, top, width, height, view_width, view_height = self.page.evaluate(_GEOMETRY_SCRIPT)
        return left + x * width / view_width, top + y * height / view_height

    def screenshot(self) -> bytes:
        has_test_hooks = self.page.evaluate("Boolean(window.inputframe.inspect)")
        if has_test_hooks and (png := self._read_display_surface()):
            return png
        data_url = self.page.evaluate("document.getElementById('canvas').toDataURL()")
        return base64.b64decode(data_url.partition(",")[2])

    def _inspect_game(self, method: str, argument: str) -> str:
        reply = self.page.evaluate(
            "(args) => window.inputframe.inspect?.(...args)", [method, argument]
        )
        if reply is None:
            raise GameError(
                f"{self.page.url} cannot be inspected: only a site that the fixtures built can. "
                "Pass the game's directory to open_game, instead of a url."
            )
        return str(reply)

    def _list_bound_controls(self) -> list[str]:
        return list(self._call_page_api("getBoundControls"))

    def _reset_game(self) -> None:
        from inputframe._internal_api import parse_fragment

        # A document of the same origin, in which no game holds the databases open.
        blank_url = urljoin(self._url, "inputframe-blank")
        self.page.route(blank_url, lambda route: route.fulfill(content_type="text/html"), times=1)
        self.page.goto(blank_url)
        self.page.evaluate(_CLEAR_STORAGE_SCRIPT)
        separator = "&" if "#" in self._url else "#"
        has_seed = "seed" in parse_fragment(self._url)
        self.goto(self._url if has_seed else f"{self._url}{separator}seed=0")

    def _restart_game(self) -> None:
        self.page.reload()
        self._wait_for_start()

    @cached_property
    def _cdp_session(self) -> CDPSession:
        return self.page.context.new_cdp_session(self.page)

    def _send_touch(self, phase: TouchPhase, touch_id: int, x: float, y: float) -> None:
        # Playwright's touchscreen supports only taps. CDP is available only in Chromium.
        points = [{"id": touch_id, "x": x, "y": y}]
        self._cdp_session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    def set_pad_state(self, index: int, state: PadState | None) -> None:
        self.page.evaluate("(pad) => setVirtualPad(...pad)", [index, state and state._asdict()])

    def drain_rumbles(self, index: int) -> list[RumbleRequest]:
        return [
            RumbleRequest(*values) for values in self.page.evaluate("(i) => takeRumbles(i)", index)
        ]

    def _wait_for_start(self) -> None:
        try:
            self._call_page_api("ready")
        except GameError:
            if not (self.expect_error and self.error):
                raise

    def _call_page_api(self, method: str, *values: object) -> Any:
        result = self.page.evaluate(_CALL_SCRIPT, [method, values, _TIMEOUT_SECONDS])
        if "error" in result:
            has_ended = result["error"] == "Error: The game has ended."
            raise (GameEndedError if has_ended else GameError)(result["error"])
        return result["value"]

    def _handle_console_message(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.console_errors.append(message.text)
