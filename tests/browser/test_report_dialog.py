"""Tests for creating, reviewing, sending and opening reports in a page."""

import io
import json
import re
import shutil
import threading
from base64 import b64decode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import jsonschema
import pygame
import pytest
from playwright.sync_api import expect

import inputframe
from inputframe import play_replay
from inputframe._replay.codec import decode_replay
from inputframe_web.serving.server import DevServer
from inputframe_web.site.output_directory import read_site

pytestmark = pytest.mark.only_browser("chromium")

GAME = Path(__file__).parent / "games" / "reporting"
SCHEMA = json.loads((Path(inputframe.__file__).parent / "schemas/report.schema.json").read_bytes())
TIMEOUT_SECONDS = 60


class ReceiverHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        report = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.reports.append(report)
        self.server.has_report.set()
        if self.server.status is None:
            self.rfile.read(1)  # Blocks until the page closes the connection.
            return
        self.send_response(self.server.status)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        receipt = {"id": report["id"]} if self.server.status == 201 else {}
        self.wfile.write(json.dumps(receipt).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def receiver():
    """A mock receiver, which answers with `status`, or never if that is None."""
    with ThreadingHTTPServer(("127.0.0.1", 0), ReceiverHandler) as server:
        server.reports, server.status, server.has_report = [], 201, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def site_url(game_site, origin, receiver, tmp_path):
    """The URL of the game, whose `report_url` is `receiver`."""
    page = shutil.copytree(game_site(GAME), tmp_path / "site") / "index.html"
    url = f"http://127.0.0.1:{receiver.server_port}/"
    page.write_bytes(page.read_bytes().replace(b"/configured-receiver", url.encode()))
    return f"{origin}/site/"


def click_button(frame, name):
    frame.get_by_role("button", name=name, exact=True).click()


def save_report(page):
    with page.expect_download() as download:
        click_button(page, "Save file")
    report = json.loads(download.value.path().read_bytes())
    jsonschema.validate(report, SCHEMA)
    name_pattern = rf"{report['game']}-\d{{8}}-\d{{6}}-{report['id'][:8]}\.report\.json"
    assert re.fullmatch(name_pattern, download.value.suggested_filename)
    return report


def decode_screenshot(report):
    return pygame.image.load(io.BytesIO(b64decode(report["screenshot"])))


def choose_file(page, report):
    file = {"name": "a.report.json", "mimeType": "", "buffer": json.dumps(report).encode()}
    page.locator("[data-part=file]").set_input_files(file)


def test_send_posts_the_reviewed_report_without_the_typed_keys(open_game, site_url, receiver):
    game = open_game(
        url=site_url, init_scripts=["delete URL.parse; delete URL.canParse"]
    )  # As in Safari 16.
    page = game.page
    game.plug_pad()
    game.tap("Space")
    click_button(page, "Give feedback")
    expect(page.get_by_label("What happened")).to_be_focused()
    page.keyboard.type("quiz x")
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_text("See everything").click()
    expect(page.get_by_text('{"label":"<b>high</b>"}')).to_be_visible()
    expect(page.get_by_role("img", name="Screenshot")).to_be_visible()
    assert receiver.reports == []

    click_button(page, "Send")
    click_button(page, "Done")

    [report] = receiver.reports
    jsonschema.validate(report, SCHEMA)
    assert (report["name"], report["comment"], report["url"]) == ("Zoë", "quiz x", site_url)
    assert [event["name"] for event in report["events"]] == ["imported", "jumped"]
    assert len(report["pads"]) == 1
    screenshot = decode_screenshot(report)
    assert screenshot.size == (960, 540)
    assert tuple(screenshot.get_at((480, 270)))[:3] == pytest.approx((32, 96, 192), abs=4)
    assert play_replay(GAME, b64decode(report["replay"])).state["jumps"] == 1
    game.step(2)
    assert game.state()["jumps"] == 1
    keys = {path for path in decode_replay(game.replay()).paths if path.startswith("<Keyboard>")}
    assert keys == {
        path
        for path in decode_replay(b64decode(report["replay"])).paths
        if path.startswith("<Keyboard>")
    }
    assert game.console_errors == []


def test_a_failed_report_survives_a_reload_and_is_retried_with_its_id(
    open_game, site_url, receiver
):
    game = open_game(url=site_url)
    page = game.page
    page.clock.install()
    click_button(page, "Give feedback")
    page.get_by_label("What happened").fill("The ladder is missing.")
    receiver.status = None
    click_button(page, "Send")
    assert receiver.has_report.wait(TIMEOUT_SECONDS)
    page.clock.fast_forward(30_000)
    expect(page.get_by_role("alert")).to_contain_text("did not answer in time")
    expect(page.get_by_text("send it to Ada Quill.")).to_be_visible()
    for receiver.status, expected in ((507, "status 507"), (200, "did not confirm")):
        click_button(page, "Try again")
        expect(page.get_by_role("alert")).to_contain_text(expected)
    saved_report = save_report(page)

    game.reload()
    receiver.status = 201
    click_button(page, "Give feedback")
    expect(page.get_by_label("What happened")).to_have_value("The ladder is missing.")
    click_button(page, "Send")
    click_button(page, "Done")

    assert receiver.reports == [saved_report] * 4
    click_button(page, "Give feedback")
    expect(page.get_by_label("What happened")).to_have_value("")
    expect(page.get_by_text("has not been sent")).to_be_hidden()


def test_a_crash_is_reported_by_touch_from_another_sites_frame(
    game_browser, site_url, receiver, tmp_path
):
    (tmp_path / "portal.html").write_text(
        '<meta name=viewport content="width=device-width">'
        f'<iframe src="{site_url}" width=340 height=600></iframe>'
    )
    viewport = {"width": 360, "height": 640}
    with game_browser.new_page(viewport=viewport, has_touch=True, is_mobile=True) as tab:
        tab.goto(site_url.replace("127.0.0.1", "localhost").replace("site/", "portal.html"))
        frame = tab.frames[1]
        frame.evaluate("inputframe.ready")
        frame.locator("#canvas").press("x")
        frame.get_by_role("button", name="Send a report").tap()
        frame.get_by_text("See everything").tap()
        assert frame.get_by_role("dialog").evaluate("(d) => d.scrollWidth <= d.clientWidth")
        frame.get_by_role("button", name="Send", exact=True).tap()
        expect(frame.get_by_text("Your report has arrived")).to_be_visible()

    [report] = receiver.reports
    assert report["traceback"].endswith("RuntimeError: injected failure\n")
    assert decode_screenshot(report).get_at((100, 100)).b > 180
    with pytest.raises(RuntimeError, match="injected failure"):
        play_replay(GAME, b64decode(report["replay"]))


def test_a_crash_before_the_first_frame_is_reported_without_a_replay(open_game):
    page = open_game(GAME, init_scripts=["window.failsAtImport = true"], expect_error=True).page
    click_button(page, "Send a report…")
    report = save_report(page)
    assert report["traceback"].endswith("ImportError: injected failure\n")
    assert (report["replay"], report["screenshot"]) == (None, None)
    assert report["events"] == [{"name": "imported", "seconds": 0, "fields": {}}]


def test_the_report_of_an_ended_game_opens_as_a_playback_that_offers_no_report(open_game):
    game = open_game(GAME, paused=False)
    page = game.page
    page.keyboard.press("Space")
    page.wait_for_function("inputframe.state().jumps")
    page.evaluate("inputframe.step(5)")
    click_button(page, "Share")
    click_button(page, "Write a report…")
    report = save_report(page)
    click_button(page, "Close")
    page.locator("#canvas").press("e")
    click_button(page, "Send a report…")
    final_report = save_report(page)
    assert play_replay(GAME, b64decode(final_report["replay"])).state["jumps"] == 1
    assert final_report["run"] == report["run"]
    assert final_report["id"] != report["id"]

    click_button(page, "Share a link…")
    choose_file(page, report | {"replay": None})
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("has no replay")
    with page.expect_navigation(url=re.compile("#replay=")):
        choose_file(page, report)
    page.wait_for_function("window.inputframe?.isPlayback?.() && inputframe.state()?.jumps")
    expect(page.get_by_label("Give feedback")).to_be_hidden()
    click_button(page, "Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.get_by_text("Tell the author")).to_be_hidden()
    assert page.evaluate("inputframe.getEvents()") == []


def test_frame_times_count_a_slow_frame_but_not_an_open_dialog(open_game):
    page = open_game(GAME).page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.evaluate("inputframe.resume()")
    page.clock.run_for(1000)
    page.clock.fast_forward(300)
    page.clock.run_for(100)
    page.evaluate("document.getElementById('feedback').click()")
    expect(page.get_by_label("What happened")).to_be_visible()
    page.clock.fast_forward(5000)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.clock.run_for(100)

    frame_times = page.evaluate("inputframe.getFrameTimes()")
    assert (frame_times["median_ms"], frame_times["slow_count"]) == (16, 1)
    assert frame_times["max_ms"] == pytest.approx(300, abs=17)
    assert frame_times["slowest_at"] == pytest.approx(1, abs=0.1)


def test_the_development_server_replaces_the_configured_receiver(open_game, game_site):
    with DevServer(read_site(game_site(GAME)), on_page_error=print) as server:
        page = open_game(url=server.url).page
        click_button(page, "Give feedback")
        with page.expect_request(lambda request: request.method == "POST") as request:
            click_button(page, "Send")
        assert request.value.url == f"{server.url}reports"
        assert request.value.headers["content-type"] == "text/plain"


PYGAME_SOURCE = """
import pygame
from pygame._sdl2.video import Renderer
from inputframe import log_event

pygame.init()
{setup}
log_event("started", position=pygame.Vector2(1, 2))
try:
    while not (pygame.event.get(pygame.KEYDOWN) or pygame.key.get_pressed()[pygame.K_x]):
        {draw}
        pygame.time.Clock().tick(60)
    raise KeyError("injected failure")
finally:
    pygame.quit()
"""


@pytest.mark.parametrize(
    ("setup", "draw"),
    [
        (
            "screen = pygame.display.set_mode((320, 200))",
            "screen.fill('red'); pygame.display.flip()",
        ),
        (
            "renderer = Renderer(pygame.Window(size=(320, 200))); renderer.draw_color = 'red'",
            "renderer.clear(); renderer.present()",
        ),
    ],
    ids=["surface", "renderer"],
)
def test_a_blocking_pygame_games_crash_report_has_its_picture_and_events(
    open_game, create_game, pygame_wheel, setup, draw
):
    directory = create_game({"main.py": PYGAME_SOURCE.format(setup=setup, draw=draw)})
    game = open_game(directory, expect_error=True)
    page = game.page
    game.step(3)
    click_button(page, "Give feedback")
    expect(page.get_by_text("the person who sent you the link")).to_be_visible()
    page.get_by_label("What happened").press_sequentially("a b")
    click_button(page, "Close")
    game.step(3)
    assert game.error is None, "a key press would have ended the game"

    page.evaluate("inputframe.resume()")
    page.locator("#canvas").press("x")
    click_button(page, "Send a report…")
    report = save_report(page)

    assert report["comment"] == "a b"
    assert "calls" in decode_replay(b64decode(report["replay"])).header
    assert report["events"][0]["fields"] == {"position": [1, 2]}
    assert decode_screenshot(report).get_at((160, 100)).r > 240
