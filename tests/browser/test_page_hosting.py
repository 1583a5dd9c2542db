"""Tests for the built site, on generic static servers."""

import gzip
import io
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from inputframe_web import archives
from inputframe_web.site.assemble import build_site
from inputframe_web.site.output_directory import read_site
from inputframe_web.source.game import read_game

REPOSITORY_ROOT = Path(__file__).parents[2]
STAR_CATCHER = REPOSITORY_ROOT / "examples/star-catcher"
STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
#: Returns the x coordinate of the centre of Star Catcher's basket.
GET_BASKET_X = """() => {
  const row = canvas.getContext("2d").getImageData(0, 480, 960, 1).data;
  const xs = [...Array(960).keys()].filter((x) => row[4 * x] === 0x5f && row[4 * x + 1] === 0xd4);
  return (xs[0] + xs.at(-1) + 1) / 2;
}"""


def compress_response(response):
    response.body = gzip.compress(response.body, 1)
    response.headers["Content-Encoding"] = "gzip"


def apply_itch_rules(response):
    """Modify `response` as itchio/zipserver does: detect gzip by content, add a page footer."""
    if response.path == "index.html":
        response.body += b"<script>window.hasFooter = true</script>"
    if response.body.startswith(b"\x1f\x8b\x08"):
        response.headers["Content-Encoding"] = "gzip"
    elif response.path.endswith((".html", ".js", ".wasm", ".bin")):
        compress_response(response)


def create_mime_type_customizer(mime_type):
    def customize_response(response):
        if response.path != "index.html":
            response.headers |= {"Content-Type": mime_type, "X-Content-Type-Options": "nosniff"}

    return customize_response


def serve_html_for_missing_files(response):
    if response.status == 404:
        response.status, response.body = 200, b"<!doctype html><h1>Not found</h1>"
        response.headers["Content-Type"] = "text/html"


def create_csp_customizer(policy):
    return lambda response: response.headers.update({"Content-Security-Policy": policy})


def combine_customizers(*customizers):
    return lambda response: [customize_response(response) for customize_response in customizers]


#: Supported hosts, keyed by the first column of the table in docs/hosting.md.
HOSTS = {
    "itch.io": apply_itch_rules,
    "No compression": lambda response: None,
    "Transparent compression": compress_response,
    "Every file as text/plain": create_mime_type_customizer("text/plain"),
    "Every file as application/octet-stream": create_mime_type_customizer(
        "application/octet-stream"
    ),
    "404 served as 200 HTML": serve_html_for_missing_files,
    "A strict CSP": create_csp_customizer(STRICT_POLICY),
}
#: Unsupported hosts, each with the advice that the page must show.
UNUSABLE_HOSTS = {
    "A CSP that forbids WebAssembly": (
        create_csp_customizer("default-src 'self'"),
        "add 'wasm-unsafe-eval'",
    ),
    "A CSP that forbids downloads": (
        create_csp_customizer(f"{STRICT_POLICY}; connect-src 'none'"),
        "add 'self' to its connect-src",
    ),
    "A CSP that forbids scripts": (
        create_csp_customizer("script-src 'none'"),
        "allow 'self' in script-src",
    ),
    "A strict CSP and wrong MIME types": (
        combine_customizers(
            create_csp_customizer(STRICT_POLICY), create_mime_type_customizer("text/plain")
        ),
        "serve .js files as text/javascript",
    ),
    "A CSP without blob: and wrong MIME types": (
        combine_customizers(
            create_csp_customizer(f"{STRICT_POLICY} 'unsafe-inline'"),
            create_mime_type_customizer("text/plain"),
        ),
        "serve .js files as text/javascript",
    ),
}


@pytest.fixture
def site(game_site, tmp_path):
    return shutil.copytree(game_site(), tmp_path / "games" / "my island")


@pytest.fixture
def url(origin, site):
    return f"{origin}/games/my%20island/"


@pytest.fixture
def open_itch_frame(tab, serve_files, tmp_path):
    """Return a function that builds a game with `--zip` and returns its cross-origin frame."""

    def open_frame(game_directory):
        command = [Path(sys.executable).with_name("inputframe"), "build", game_directory]
        subprocess.run([*command, "--out", tmp_path / "web", "--zip"], check=True)
        with zipfile.ZipFile(tmp_path / "web.zip") as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        game_url = serve_files(files, apply_itch_rules)
        portal = f'<h1>Portal</h1><iframe src="{game_url}" width=960 height=540></iframe>'
        tab.goto(serve_files({"index.html": portal.encode()}).replace("127.0.0.1", "localhost"))
        frame = tab.frames[1]
        frame.evaluate("inputframe.ready")
        frame.click("canvas", position={"x": 5, "y": 5})
        return frame

    return open_frame


def test_the_site_plays_under_a_sub_path_with_no_error_and_no_external_request(open_game, url):
    game = open_game(url=url)
    assert game.page.evaluate("inputframe.offlineReady")
    game.tap("Enter")
    game.step(60)

    assert game.state()["screen"] == "world"
    assert game.console_errors == []
    http_requests = [request for request in game.requests if not request.startswith("blob:")]
    assert [request for request in http_requests if not request.startswith(url)] == []
    downloads = [request for request in http_requests if request.endswith(".bin")]
    assert len(downloads) == len(set(downloads)), "each file is fetched once"


def test_driftlands_starts_after_5_mb_from_a_host_that_compresses_nothing(
    open_game, serve_files, game_site
):
    files = read_site(game_site())
    game = open_game(
        url=serve_files(files), init_scripts=["delete Navigator.prototype.serviceWorker"]
    )

    urls = game.page.evaluate("performance.getEntries().map((entry) => entry.name)")

    paths = {url.partition("/html/1234/")[2] for url in urls}
    assert 4e6 < sum(len(files[path]) for path in paths & files.keys()) <= 5e6


def test_driftlands_plays_from_its_zip_in_a_cross_origin_frame_on_itch(
    open_itch_frame, tab, tmp_path
):
    frame = open_itch_frame(REPOSITORY_ROOT / "game")
    tab.keyboard.press("Enter")
    frame.wait_for_function("inputframe.state().screen === 'world'")
    start = frame.evaluate("JSON.stringify(inputframe.state().player)")

    tab.keyboard.down("w")

    frame.wait_for_function(
        "start => JSON.stringify(inputframe.state().player) !== start", arg=start
    )
    expect(frame.get_by_label("Fullscreen")).to_be_hidden()  # This portal does not allow it.
    tab.screenshot(path=tmp_path / "itch.png")


@pytest.mark.usefixtures("pygame_wheel")
def test_a_pygame_game_plays_from_its_zip_in_a_cross_origin_frame_on_itch(
    open_itch_frame, tab, tmp_path
):
    frame = open_itch_frame(STAR_CATCHER)
    start_x = frame.evaluate(GET_BASKET_X)

    tab.keyboard.down("ArrowRight")

    frame.wait_for_function(f"({GET_BASKET_X})() > {start_x + 100}")
    tab.screenshot(path=tmp_path / "itch.png")


@pytest.mark.slow
@pytest.mark.parametrize("host", HOSTS)
def test_driftlands_plays_and_shares_on_each_host(open_game, serve_files, game_site, host):
    game = open_game(url=serve_files(read_site(game_site()), HOSTS[host]))

    game.tap("Enter")
    game.page.get_by_label("Share").click()

    assert game.state()["screen"] == "world"
    expect(game.page.locator("canvas")).to_have_css("position", "fixed")
    expect(game.page.get_by_role("dialog")).to_have_css("border-top-left-radius", "14px")


@pytest.mark.slow
@pytest.mark.usefixtures("pygame_wheel")
@pytest.mark.parametrize("host", HOSTS)
def test_a_pygame_game_with_a_late_import_plays_on_each_host(
    open_game, serve_files, game_site, late_import_game, host
):
    game = open_game(url=serve_files(read_site(game_site(late_import_game)), HOSTS[host]))
    start_x = game.page.evaluate(GET_BASKET_X)

    game.keyboard.down("ArrowRight")
    game.step(5)

    assert game.page.evaluate(GET_BASKET_X) > start_x


@pytest.fixture(scope="module")
def late_import_game(tmp_path_factory):
    game_directory = shutil.copytree(STAR_CATCHER, tmp_path_factory.mktemp("late") / "game")
    with (game_directory / "sky.py").open("a") as module:
        module.write("__import__('ftplib')\n")
    return game_directory


def test_the_text_field_is_styled_under_a_strict_csp(
    open_game, serve_files, game_site, create_game, create_keyed_source
):
    game_directory = create_game({"main.py": create_keyed_source("await host.ask_text('Name')")})
    url = serve_files(read_site(game_site(game_directory)), HOSTS["A strict CSP"])

    game = open_game(url=url, paused=False)
    game.keyboard.press("Space")

    expect(game.page.get_by_role("textbox")).to_have_css("font-size", "18px")


@pytest.mark.parametrize("host", UNUSABLE_HOSTS)
def test_an_unusable_host_shows_an_error_with_what_to_change(tab, serve_files, game_site, host):
    customize_response, expected_advice = UNUSABLE_HOSTS[host]

    tab.goto(serve_files(read_site(game_site()), customize_response))

    expect(tab.get_by_text(expected_advice)).to_be_visible(timeout=30_000)


def test_the_manual_lists_the_hosts_that_are_tested():
    manual = (REPOSITORY_ROOT / "docs/hosting.md").read_text("utf-8")
    table = re.search(r"^\| Host .*\n.*\n((?:\|.*\n)+)", manual, re.MULTILINE)[1]

    assert [row.split(" | ")[0][2:] for row in table.splitlines()] == [*HOSTS, *UNUSABLE_HOSTS]


def test_a_missing_file_that_is_served_as_html_is_named(open_game, serve_files, game_site):
    files = {path: data for path, data in read_site(game_site()).items() if "game-" not in path}

    game = open_game(url=serve_files(files, serve_html_for_missing_files), expect_error=True)

    assert re.search(r"game-\w+\.bin: the server sent an HTML page instead", game.error)
    expect(game.page.get_by_role("alert")).to_contain_text("must upload every file")


def test_a_game_whose_archives_are_split_plays_on_itch(
    open_game, serve_files, create_game, create_keyed_source, monkeypatch
):
    monkeypatch.setattr(archives, "MAX_PART_BYTES", 300_000)
    files = build_site(read_game(create_game({"main.py": create_keyed_source()}))).files
    assert sum(name.startswith("stdlib-") for name in files) == 3

    game = open_game(url=serve_files(files, apply_itch_rules))
    game.tap("Space")

    assert game.state()["presses"] == 1


def test_a_published_site_without_test_hooks_gives_a_screenshot(open_game, serve_files):
    game = open_game(url=serve_files(build_site(read_game(None)).files))

    assert len(Image.open(io.BytesIO(game.screenshot())).getcolors(1 << 24)) > 100


def test_the_title_and_actual_progress_show_before_python_arrives(tab, url):
    pending_routes = []
    tab.route("**/*.wasm-*", lambda route: pending_routes.append(route))
    tab.goto(url, wait_until="commit")

    expect(tab.get_by_role("heading", name="Driftlands")).to_be_visible()
    tab.wait_for_function("document.querySelector('progress').value >= 5")
    assert tab.get_by_role("progressbar").evaluate("bar => bar.value") < 50

    pending_routes[0].continue_()
    tab.evaluate("inputframe.ready")
    expect(tab.get_by_role("progressbar")).to_be_hidden()


def test_the_canvas_fills_any_window_and_fullscreen_keeps_keyboard_focus(open_game):
    game = open_game(viewport={"width": 360, "height": 640})
    assert game.page.locator("canvas").evaluate("c => [c.clientWidth, c.clientHeight]") == [
        360,
        640,
    ]

    game.page.get_by_label("Fullscreen").click()
    game.page.wait_for_function("document.fullscreenElement")
    game.step()
    game.tap("Enter")

    assert game.state()["screen"] == "world"
    assert game.page.evaluate("Boolean(document.fullscreenElement)")


@pytest.mark.parametrize("name", ["asm.wasm-", "game-", "asm.js-", "loader.js-", "index-"])
def test_a_missing_file_shows_an_error_and_ready_rejects(open_game, url, site, name):
    next(site.rglob(f"*{name}*")).unlink()

    game = open_game(url=url, expect_error=True)

    expect(game.page.get_by_role("alert")).to_contain_text("The game could not be loaded")
    expect(game.page.get_by_role("alert")).to_contain_text(name)
    assert (
        game.page.evaluate("inputframe.ready.then(() => 'ready', () => 'rejected')") == "rejected"
    )


def test_a_truncated_download_is_named_and_reload_recovers(open_game, url, site):
    wasm = next(site.rglob("*.wasm-*"))
    original_bytes = wasm.read_bytes()
    wasm.write_bytes(original_bytes[:100_000])
    game = open_game(url=url, expect_error=True)
    assert re.search(r"pyodide.asm.wasm-\w+\.bin: 100000 bytes arrived", game.error)

    wasm.write_bytes(original_bytes)
    with game.page.expect_navigation():
        game.page.get_by_role("button", name="Reload").click()

    assert game.state()["screen"] == "title"


def test_opening_the_file_itself_explains_that_it_needs_a_server(open_game, game_site):
    game = open_game(url=(game_site() / "index.html").as_uri(), expect_error=True)

    expect(game.page.get_by_role("alert")).to_contain_text("needs a web server")


def test_a_browser_without_webassembly_shows_an_error(open_game):
    game = open_game(init_scripts=["delete window.WebAssembly"], expect_error=True)

    expect(game.page.get_by_role("alert")).to_contain_text("This browser cannot run the game")
