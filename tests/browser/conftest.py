"""Fixtures that start HTTP servers and open an instrumented game, to inspect the browser host."""

import contextlib
import functools
import json
import queue
import signal
import subprocess
import sys
import threading
from collections import Counter
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath

import pytest

TIMEOUT_SECONDS = 60
INSTRUMENTED_GAME = Path(__file__).parent / "games" / "instrumented"
RECORD_LAST_EVENTS = """
for (const type of ["keydown", "wheel", "contextmenu", "mousedown"]) {
  addEventListener(type, (event) => (window.lastEvents = { ...window.lastEvents, [type]: event }));
}"""


@pytest.fixture
def open_instrumented_game(open_game):
    """Return a function that calls `open_game` and adds helper methods to the page.

    The methods are `run_python`, `get_held_controls`, `dispatch_events` and
    `was_default_prevented`.
    """

    def open_instrumented_game(game_directory=INSTRUMENTED_GAME, *, init_scripts=(), **options):
        game = open_game(
            game_directory, init_scripts=[RECORD_LAST_EVENTS, *init_scripts], **options
        )
        evaluate = game.page.evaluate

        def get_held_controls():
            game.step()
            return [path.partition("/")[2] for path in game.state()["actuated"]]

        def dispatch_events(interface, *events):
            """Dispatch `events`, which are `(type, options)` pairs, as DOM `interface` objects.

            Use this for events that Playwright's input devices cannot generate.
            """
            evaluate(
                """([name, events]) => events.forEach(([type, options]) =>
                  document.querySelector("canvas").dispatchEvent(
                    new window[name](type, { bubbles: true, cancelable: true, ...options })))""",
                [interface, [list(event) for event in events]],
            )

        game.run_python = lambda source: json.loads(evaluate("(code) => runInGame(code)", source))
        game.was_default_prevented = lambda event_type: evaluate(
            "(t) => lastEvents[t].defaultPrevented", event_type
        )
        game.get_held_controls = get_held_controls
        game.dispatch_events = dispatch_events
        return game

    return open_instrumented_game


@pytest.fixture
def instrumented_game(open_instrumented_game):
    game = open_instrumented_game()
    yield game
    assert game.console_errors == []


class StaticFileHandler(SimpleHTTPRequestHandler):
    # Simulates a server with no MIME type for WebAssembly.
    extensions_map = {".wasm": "application/octet-stream", ".mjs": "text/javascript"}  # noqa: RUF012

    def handle(self):
        with contextlib.suppress(ConnectionError):  # A failed page closes the connection.
            super().handle()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def origin(tmp_path):
    """The origin of a static HTTP server for `tmp_path`."""
    handler = functools.partial(StaticFileHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@dataclass
class MockResponse:
    """The response to a request for `path`, which a test's `customize` function may change."""

    path: str
    #: How many requests for `path` came before this one.
    attempt_index: int
    status: int
    headers: dict[str, str]
    body: bytes
    #: Yields the body's chunks, and may block between them.
    split_body: object = lambda body: [body]


MIME_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".wasm": "application/wasm",
}


@pytest.fixture
def serve_files():
    """Return a function that serves `{path: bytes}` under a sub-path and returns the page's URL.

    The function's `customize(response)` argument may modify each response.
    """
    servers = []

    def start_server(files, customize=lambda response: None):
        request_counts = Counter()

        class CustomizingHandler(StaticFileHandler):
            def do_GET(self):
                path = self.path.partition("?")[0].removeprefix("/html/1234/")
                mime_type = MIME_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
                status = 200 if path in files else 404
                headers = {"Content-Type": mime_type}
                response = MockResponse(
                    path, request_counts[path], status, headers, files.get(path, b"")
                )
                request_counts[path] += 1
                customize(response)
                self.send_response(response.status)
                for name, value in (
                    response.headers | {"Content-Length": len(response.body)}
                ).items():
                    self.send_header(name, value)
                self.end_headers()
                for chunk in response.split_body(response.body):
                    self.wfile.write(chunk)

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), CustomizingHandler))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        return f"http://127.0.0.1:{server.server_port}/html/1234/index.html"

    yield start_server
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def tab(game_browser):
    with game_browser.new_page() as page:
        yield page


@pytest.fixture
def start_play_command():
    """Return a function that starts `inputframe play` and returns `wait_for_line(text)`."""
    processes = []

    def start_process(game_directory):
        command = [Path(sys.executable).with_name("inputframe"), "play", game_directory, "--port=0"]
        # A suite started in the background ignores SIGINT, and child processes would inherit that.
        restore_sigint = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, preexec_fn=restore_sigint
        )
        processes.append(process)
        lines = queue.Queue()
        threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()

        def wait_for_line(text):
            while text not in (line := lines.get(timeout=TIMEOUT_SECONDS)):
                pass
            return line

        return wait_for_line

    yield start_process
    for process in processes:
        process.send_signal(signal.SIGINT)
        assert process.wait(TIMEOUT_SECONDS) == 0
