"""Shared setup for browser benchmarks: a built site, a static server and a browser."""

import functools
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserType, Page, sync_playwright

from inputframe_web.site.assemble import build_site
from inputframe_web.site.output_directory import write_site
from inputframe_web.source.game import read_game
from inputframe_web.testing.launch_options import get_launch_options


@dataclass(frozen=True)
class ServedGame:
    """A built site in `site_directory`, served at `url`, and a running browser."""

    site_directory: Path
    url: str
    browser: Browser
    #: The size of each response body that the server has begun to send.
    response_sizes: list[int]


class _NoLogRequestHandler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments: Any, response_sizes: list[int], **options: Any) -> None:
        self._response_sizes = response_sizes
        super().__init__(*arguments, **options)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A page was closed during a background download.
            super().handle()

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length":
            self._response_sizes.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, format: str, *args: object) -> None:
        pass


class _IsolatingRequestHandler(_NoLogRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


@contextmanager
def serve_game(
    game_directory: Path | None = None, browser_name: str = "chromium", *, is_isolated: bool = False
) -> Iterator[ServedGame]:
    """Build and serve `game_directory` (default: Driftlands), as `serve_directory` does."""
    with tempfile.TemporaryDirectory() as site_directory:
        write_site(build_site(read_game(game_directory)).files, Path(site_directory))
        with serve_directory(
            Path(site_directory), browser_name, is_isolated=is_isolated
        ) as served_game:
            yield served_game


@contextmanager
def serve_directory(
    site_directory: Path, browser_name: str, *, is_isolated: bool = False
) -> Iterator[ServedGame]:
    """Serve `site_directory` and run the browser `browser_name` until the context exits.

    If `is_isolated` is true, pages are cross-origin isolated, which gives them a finer clock.
    """
    handler_class = _IsolatingRequestHandler if is_isolated else _NoLogRequestHandler
    sizes: list[int] = []
    handler = functools.partial(handler_class, directory=str(site_directory), response_sizes=sizes)
    with (
        sync_playwright() as playwright,
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        _launch_browser(playwright[browser_name]) as browser,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield ServedGame(site_directory, f"http://127.0.0.1:{server.server_port}/", browser, sizes)
        server.shutdown()


def _launch_browser(browser_type: BrowserType) -> Browser:
    return browser_type.launch(**get_launch_options(browser_type))


@contextmanager
def open_profile_page(served_game: ServedGame) -> Iterator[Page]:
    """Yield a page in a new Chromium profile on disk, which stores data as a player's does."""
    browser_type = served_game.browser.browser_type
    with (
        tempfile.TemporaryDirectory() as profile_directory,
        browser_type.launch_persistent_context(
            profile_directory, **get_launch_options(browser_type)
        ) as context,
    ):
        yield context.new_page()
