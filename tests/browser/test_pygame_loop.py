"""Tests for inputframe inside a pygame loop that the game owns, with SDL listening on the same
page.
"""

from pathlib import Path

import pytest

from inputframe import play_replay
from inputframe_web.serving.server import DevServer
from inputframe_web.site.assemble import build_site
from inputframe_web.source.game import read_game

pytestmark = pytest.mark.usefixtures("pygame_wheel")

PYGAME_LOOP_GAME = Path(__file__).parent / "games/pygame_loop"
STAR_CATCHER = Path(__file__).parents[2] / "examples/star-catcher-inputframe"
#: Counts the colours of the game's canvas and of the overlay, if that is shown.
COUNT_COLOURS = """() => [
  ...document.querySelectorAll("canvas:not([hidden])"),
].reduce((sum, layer) => {
  const { data } = layer.getContext("2d").getImageData(0, 0, layer.width, layer.height);
  return sum + new Set(new Uint32Array(data.buffer)).size;
}, 0)"""


@pytest.fixture
def game(open_instrumented_game):
    """Return the driver of the pygame loop game, displayed at twice the surface size."""
    game_page = open_instrumented_game(PYGAME_LOOP_GAME, viewport={"width": 1280, "height": 720})
    yield game_page
    assert game_page.console_errors == []


def test_a_bound_click_reaches_the_frame_and_pygame_in_surface_coordinates(game):
    game.mouse.click(400, 200)

    frame = game.step()

    assert frame["fire"]["pressed"]
    assert frame["point"] == [200, 100]
    assert game.state()["events"] == ["MouseButtonDown 1"]


def test_bound_printable_keys_still_type(game):
    game.tap("j")
    game.tap("Space")

    state = game.state()
    assert state["jumps"] == 2
    text_events = [event for event in state["events"] if event.startswith("TextInput")]
    assert text_events == ["TextInput j", "TextInput  "]


def test_function_keys_of_the_browser_are_cancelled_only_when_bound(game):
    for key, is_bound in ("F5", False), ("F11", False), ("F12", True):
        game.dispatch_events("KeyboardEvent", ("keydown", {"code": key, "key": key}))
        assert game.was_default_prevented("keydown") == is_bound, key

    assert game.step()["notify"]["pressed"]
    assert game.state()["events"] == ["KeyDown f5", "KeyDown f11", "KeyDown f12"]


def test_a_loop_that_kept_its_sleep_still_runs_once_a_frame(game):
    before = game.state()["frames"]

    game.step(10)

    assert game.state()["frames"] == before + 10


def test_overlays_show_over_the_games_own_flip_and_the_surface_is_restored(game):
    assert game.page.evaluate(COUNT_COLOURS) == 1

    game.tap("F8")
    assert game.page.evaluate(COUNT_COLOURS) > 10

    game.tap("F8")
    assert game.page.evaluate(COUNT_COLOURS) == 1


def test_the_controls_screen_shows_and_consumes_its_presses(game):
    game.tap("Escape")
    assert game.page.evaluate(COUNT_COLOURS) > 10

    game.tap("ArrowDown")
    game.tap("Escape")

    assert game.page.evaluate(COUNT_COLOURS) == 1
    presses = [event for event in game.state()["events"] if event.startswith("KeyDown")]
    assert presses == ["KeyDown escape"]


def test_a_raw_pad_opens_the_wizard_while_the_game_waits(game):
    pad = game.plug_pad("Odd stick", mapping="")
    pad.tap(3)
    frame_count = game.state()["frames"]

    game.step(3)

    assert game.page.evaluate(COUNT_COLOURS) > 10
    assert game.state()["frames"] == frame_count


@pytest.mark.only_browser("chromium")
def test_touch_controls_show_and_work(open_game):
    game = open_game(PYGAME_LOOP_GAME, viewport={"width": 1280, "height": 720}, has_touch=True)
    game.touch(900, 500).lift()
    game.step(2)
    assert game.page.evaluate(COUNT_COLOURS) > 10

    game.touch(100, 100)
    game.step()

    assert game.state()["jumps"] == 1


def test_a_run_in_the_page_replays_with_no_window_and_in_the_page(open_game, monkeypatch):
    game = open_game(STAR_CATCHER, fragment="seed=3")
    pad = game.plug_pad()
    pad.tilt("leftStick", -1, 0)
    game.step(10)
    pad.tilt("leftStick", 0, 0)
    game.mouse.click(390 * 1280 / 960, 100)
    game.step_until(lambda: game.state()["best"] == 1)
    monkeypatch.chdir(STAR_CATCHER)

    result = play_replay(STAR_CATCHER, game.replay())

    assert (result.mismatch, result.state) == (None, game.state())
    viewer = open_game(url=game.page.evaluate("inputframe.replayLink()"))
    for _ in range(4):
        viewer.tap("ArrowUp")
    viewer.step_until(lambda: viewer.state() == result.state, limit=20)


@pytest.mark.only_browser("chromium")
def test_driftlands_plays_on_pygame(open_game):
    site = build_site(read_game(None, paints_with_pygame=True))
    with DevServer(site.files) as server:
        game = open_game(url=server.url, viewport={"width": 640, "height": 400})
        game.tap("Enter")
        start = game.state()["player"]

        game.keyboard.down("KeyW")
        game.step(5)

        assert game.state()["player"]["y"] < start["y"]
        assert game.page.evaluate("'fixedSize' in canvas.dataset")
        assert game.page.evaluate(COUNT_COLOURS) > 100
        assert game.console_errors == []
