"""Tests for stalled, slow and corrupt downloads, and a WebAssembly module that fails to start."""

import base64
import io
import queue
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

from inputframe_web.site.output_directory import read_site
from inputframe_web.testing import GameError

TIMEOUT_MS = 30_000
STARTUP_FILES = ["pyodide.asm.wasm", "game-", "pyodide.asm.js", "loader.js"]
#: Timers of 10 s or more run only when `advanceTime(ms)` reaches them.
MANUAL_LONG_TIMERS = """(() => {
  const [set, clear, timers] = [setTimeout, clearTimeout, new Map()];
  let [now, lastId] = [0, 0];
  window.setTimeout = (callback, delay, ...rest) => {
    if (!(delay >= 10_000)) return set(callback, delay, ...rest);
    timers.set(--lastId, { callback, due: now + delay });
    return lastId;
  };
  window.clearTimeout = (id) => (id < 0 ? timers.delete(id) : clear(id));
  window.advanceTime = (ms) => {
    now += ms;
    for (const [id, { callback, due }] of [...timers]) {
      if (due <= now && timers.delete(id)) callback();
    }
  };
})()"""


@pytest.fixture
def files(game_site):
    return read_site(game_site())


@pytest.fixture
def build_late_import_site(game_site, create_game, create_keyed_source):
    return lambda statement: read_site(
        game_site(create_game({"main.py": create_keyed_source(statement)}))
    )


@pytest.fixture
def stalling_splitter():
    """A `split_body` function that sends half of the body and blocks until the test ends."""
    test_ended = threading.Event()

    def split_body(body):
        yield body[: len(body) // 2]
        test_ended.wait(2 * TIMEOUT_MS / 1000)

    yield split_body
    test_ended.set()


def open_with_manual_timers(tab, url):
    tab.add_init_script(MANUAL_LONG_TIMERS)
    tab.goto(url, wait_until="domcontentloaded")


def wait_for_other_files(tab, files, name):
    """Wait until `tab` has loaded each start-up file in `files` whose path lacks `name`."""
    startup_paths = [path for path in files if path.endswith((".bin", "module.js"))]
    paths = [path for path in startup_paths if name not in path and not path.startswith("chunk-")]
    tab.wait_for_function(
        "all => all.every(path => performance.getEntriesByName(new URL(path, location)).length)",
        arg=paths,
    )


def advance_time_until(tab, condition):
    """Advance the timers of `tab` until the JavaScript expression `condition` is true.

    A late chunk restarts the stall timeout, so one advance may not be enough.
    """
    tab.wait_for_function(f"() => ({condition}) || void advanceTime(10_000)", polling=500)


def corrupt_one_byte(response):
    index = len(response.body) - 30
    response.body = (
        response.body[:index] + bytes([response.body[index] ^ 1]) + response.body[index + 1 :]
    )


def replace_with_error_page(response):
    response.body, response.headers["Content-Type"] = (
        b"<h1>Sign in to this network</h1>",
        "text/html",
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", STARTUP_FILES)
def test_a_stalled_download_is_retried(tab, serve_files, files, stalling_splitter, name):
    def customize_response(response):
        response.headers["Cache-Control"] = "max-age=3600"
        if name in response.path and response.attempt_index == 0:
            response.split_body = stalling_splitter

    open_with_manual_timers(tab, serve_files(files, customize_response))
    wait_for_other_files(tab, files, name)

    advance_time_until(tab, "document.documentElement.dataset.state !== 'loading'")

    assert tab.evaluate("inputframe.state().screen") == "title"
    expect(tab.get_by_text("A download stalled")).to_be_hidden()


def test_a_download_that_stalls_at_every_attempt_shows_recovery_advice(
    tab, serve_files, files, stalling_splitter
):
    retried = threading.Event()

    def customize_response(response):
        if ".wasm" in response.path:
            response.split_body = stalling_splitter
            if response.attempt_index:
                retried.set()

    open_with_manual_timers(tab, serve_files(files, customize_response))
    wait_for_other_files(tab, files, ".wasm")

    advance_time_until(tab, "!document.getElementById('stalled').hidden")

    assert retried.wait(TIMEOUT_MS / 1000)
    tab.wait_for_function("document.querySelector('progress').value >= 60")
    expect(tab.get_by_text("check your connection, then reload")).to_be_visible()


def test_a_slow_download_is_never_restarted_nor_is_one_that_waits_for_it(tab, serve_files, files):
    chunk_permits, wasm_sent, retried_paths = threading.Semaphore(0), threading.Event(), []
    chunk_count = 10

    def yield_throttled_chunks(body):
        chunk_size = len(body) // chunk_count + 1
        for start in range(0, len(body), chunk_size):
            chunk_permits.acquire(timeout=TIMEOUT_MS / 1000)
            yield body[start : start + chunk_size]
        wasm_sent.set()

    def yield_body_after_wasm(body):
        wasm_sent.wait(TIMEOUT_MS / 1000)
        yield body

    def customize_response(response):
        retried_paths.extend([response.path] if response.attempt_index else [])
        if ".wasm" in response.path:
            response.split_body = yield_throttled_chunks
        elif "asm.js" in response.path or response.path.startswith("game-"):
            response.split_body = yield_body_after_wasm

    open_with_manual_timers(tab, serve_files(files, customize_response))
    for index in range(1, chunk_count):
        chunk_permits.release()
        # Each chunk is 6.6% of the total, and the other archives are 32%.
        tab.wait_for_function(f"document.querySelector('progress').value >= {6.5 * index + 28}")
        tab.evaluate("advanceTime(4_000)")
    chunk_permits.release()

    tab.evaluate("inputframe.ready")
    assert [path for path in retried_paths if not path.startswith("icon-")] == []


def test_a_stalled_share_dialog_is_retried(tab, serve_files, files, stalling_splitter):
    def customize_response(response):
        if response.path.endswith("dialog.js") and response.attempt_index == 0:
            response.split_body = stalling_splitter

    open_with_manual_timers(tab, serve_files(files, customize_response))
    tab.get_by_label("Share").click()

    advance_time_until(tab, "document.querySelector('dialog')")

    expect(tab.get_by_role("dialog")).to_contain_text("Invite a player")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "corrupt"),
    [
        *((name, corrupt_one_byte) for name in STARTUP_FILES),
        ("game-", replace_with_error_page),
        ("loader.js", replace_with_error_page),
    ],
)
def test_a_corrupt_file_is_named_and_does_not_survive_in_the_cache(
    open_game, serve_files, files, name, corrupt
):
    server_repaired = threading.Event()

    def customize_response(response):
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        if name in response.path and not server_repaired.is_set():
            corrupt(response)

    game = open_game(url=serve_files(files, customize_response), expect_error=True)
    assert name in game.error
    assert ("contents differ" if corrupt is corrupt_one_byte else "an HTML page") in game.error

    server_repaired.set()
    with game.page.expect_navigation():
        game.page.get_by_role("button", name="Reload").click()

    assert game.state()["screen"] == "title"


def test_a_script_that_arrives_corrupt_once_is_replaced_under_a_strict_csp(
    open_game, serve_files, files
):
    def customize_response(response):
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        response.headers["Content-Security-Policy"] = "script-src 'self' 'wasm-unsafe-eval'"
        if response.path.endswith("loader.js") and response.attempt_index == 0:
            replace_with_error_page(response)

    assert open_game(url=serve_files(files, customize_response)).state()["screen"] == "title"


@pytest.mark.parametrize(
    "init_script",
    [
        # A real CompileError, and a real LinkError, from bytes that pass verification.
        "WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array(8))",
        """const instantiate = WebAssembly.instantiate;
        WebAssembly.instantiate = (module, imports) =>
          instantiate(module, imports?.wasi_snapshot_preview1 ? { ...imports, env: {} } : imports)
        """,
    ],
    ids=["compile", "instantiate"],
)
def test_a_wasm_module_that_does_not_start_shows_recovery_advice(open_game, init_script):
    game = open_game(init_scripts=[init_script], expect_error=True)

    assert "pyodide.asm.wasm: " in game.error
    expect(game.page.get_by_role("alert")).to_contain_text("This browser could not start Python")


def test_a_game_that_never_draws_does_not_stay_at_starting(tab, game_url, create_game):
    main = "import asyncio\nasync def main(): await asyncio.Future()\nasyncio.run(main())"
    open_with_manual_timers(tab, game_url(create_game({"main.py": main})))
    expect(tab.get_by_text("Starting")).to_be_visible(timeout=TIMEOUT_MS)

    advance_time_until(tab, "document.getElementById('status').textContent !== 'Starting'")

    expect(tab.get_by_text("has not drawn its first frame")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize(
    "statement",
    [
        "__import__('ftplib')",
        "'€'.encode('cp1252')",
        """exec("try: __import__('ftplib')\\nexcept ImportError: print('no ftplib')")""",
        """exec("try: __import__('ftplib')\\nexcept BaseException: pass")""",
    ],
    ids=["import", "codec", "except ImportError", "except BaseException"],
)
def test_a_failed_download_of_the_standard_library_is_not_the_games_error(
    open_game, serve_files, build_late_import_site, statement
):
    def customize_response(response):
        if response.path.endswith("python_stdlib.zip"):
            response.status = 503

    game = open_game(
        url=serve_files(build_late_import_site(statement), customize_response), expect_error=True
    )
    printed_lines = []
    game.page.on("console", lambda message: printed_lines.append(message.text))

    with pytest.raises(GameError, match=r"could not be loaded\n.*python_stdlib\.zip: .* 503"):
        game.tap("Space")

    expect(game.page.get_by_role("alert").get_by_role("button")).to_have_text(["Reload"])
    assert "no ftplib" not in printed_lines


def test_a_corrupt_standard_library_is_downloaded_again(
    open_game, serve_files, build_late_import_site
):
    def customize_response(response):
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        if response.path.endswith("python_stdlib.zip") and response.attempt_index == 0:
            corrupt_one_byte(response)

    files = build_late_import_site("state['encoded'] = '€'.encode('cp1252').hex()")
    game = open_game(url=serve_files(files, customize_response))

    game.tap("Space")

    assert game.state()["encoded"] == "80"
    assert sum("python_stdlib.zip" in url for url in game.requests) == 2


def test_a_crash_keeps_its_traceback_when_source_lines_cannot_be_downloaded(
    open_game, serve_files, build_late_import_site
):
    files = build_late_import_site("json.loads('<b>')")
    del files["pyodide-314.0.8/python_stdlib.zip"]
    game = open_game(url=serve_files(files), expect_error=True)

    with pytest.raises(GameError, match=r"(?s)stopped with an error.*JSONDecodeError"):
        game.tap("Space")


@pytest.mark.only_browser("chromium")
def test_a_stalled_standard_library_shows_a_banner_while_the_page_is_blocked(
    open_game, serve_files, build_late_import_site, stalling_splitter, tmp_path
):
    is_script_finished = threading.Event()

    def customize_response(response):
        if response.path.endswith("python_stdlib.zip"):
            response.split_body = stalling_splitter
        elif response.path == "start":  # `evaluate` cannot return once the main thread is blocked.
            is_script_finished.wait(TIMEOUT_MS / 1000)

    game = open_game(
        url=serve_files(build_late_import_site("__import__('ftplib')"), customize_response)
    )
    page = game.page
    box = page.locator("#unresponsive").bounding_box()
    expect(page.locator("#unresponsive")).to_have_css("opacity", "0")
    # A screenshot needs the main thread. A screencast comes from the compositor.
    session, frames = page.context.new_cdp_session(page), queue.Queue()
    session.on("Page.screencastFrame", frames.put)
    session.send("Page.startScreencast", {"format": "png"})
    game.keyboard.down("Space")
    page.evaluate(
        """async () => {
          const [reveal] = document.getElementById("unresponsive").getAnimations();
          fetch("start").then(async () => {
            reveal.currentTime = 13_000;
            await new Promise(requestAnimationFrame);
            setTimeout(() => inputframe.step());
          });
        }"""
    )
    is_script_finished.set()

    while True:
        if frames.empty():
            wait_for_screencast_frame(page, frames)
        frame = frames.get()
        image = Image.open(io.BytesIO(base64.b64decode(frame["data"]))).convert("RGB")
        if image.getpixel((box["x"] + 8, box["y"] + box["height"] / 2)) == (0x13, 0x24, 0x35):
            break
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    assert game.requests[-1].endswith("python_stdlib.zip")
    image.save(tmp_path / "blocked.png")
    page.close()  # The plugin would otherwise wait for the blocked page to report its errors.


def wait_for_screencast_frame(page, frames):
    """Wait until the `frames` queue is not empty, or fail after `TIMEOUT_MS`.

    Playwright delivers events only during a call, and `wait_for_timeout` does not need the main
    thread of `page`.
    """
    for _ in range(TIMEOUT_MS // 100):
        if not frames.empty():
            return
        page.wait_for_timeout(100)
    pytest.fail(f"The banner did not appear within {TIMEOUT_MS} ms.")
