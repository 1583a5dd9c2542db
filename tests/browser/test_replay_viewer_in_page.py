"""Tests for the parts of the replay viewer and of links that reload the page."""

import random
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from inputframe._replay.links import format_replay_link

RANGE_GAME = Path(__file__).parents[1] / "kit" / "games" / "range"
STAR_CATCHER = Path(__file__).parents[2] / "examples/star-catcher-inputframe"
DROP_FILE = """(bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "run.replay"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""

pytestmark = pytest.mark.only_browser("chromium")


@pytest.fixture
def long_replay(open_headless):
    """A replay that is too long for a link, with a jump in its 30th second and 30 more seconds."""
    game, rng = open_headless(RANGE_GAME, fragment="seed=33"), random.Random(1)
    for index in range(1200):
        game.mouse.move(rng.randrange(1280), rng.randrange(720))
        game.step(dt=0.05)
        if index == 590:
            game.tap("Space")
    return game.replay()


def wait_for_reload(game, action):
    """Call `action`, and wait for the first frame or the error of the page that it loads."""
    with game.page.expect_event("load"):
        action()
    game.page.evaluate("inputframe.ready.catch(() => {})")


def click_timeline(game, ratio):
    game.mouse.click(10 + 1260 * ratio, 655)
    game.page.evaluate("inputframe.step(1)")


def test_a_hosted_replay_opens_at_its_start_time_and_seeks_back(
    open_game, game_site, origin, tmp_path, long_replay
):
    shutil.copytree(game_site(RANGE_GAME), tmp_path / "site")
    (tmp_path / "site/run.replay").write_bytes(long_replay)
    game = open_game(url=f"{origin}/site/#t=40&watch=run.replay).")
    game.step_until(lambda: game.state()["jumps"] == 1, limit=200)
    assert game.link().startswith(f"{origin}/site/#seed=33")
    assert game.replay() == long_replay

    wait_for_reload(game, lambda: click_timeline(game, 0.25))

    assert "#t=15" in game.page.url
    game.step_until(lambda: game.frame()["frame_index"] >= 299, limit=200)
    assert game.state() == {"jumps": 0, "seed": 33}
    assert game.console_errors == []


def test_a_dropped_replay_seeks_back(open_game, long_replay):
    game = open_game(RANGE_GAME)
    wait_for_reload(game, lambda: game.page.evaluate(DROP_FILE, list(long_replay)))
    click_timeline(game, 0.9)
    game.step_until(lambda: game.frame()["frame_index"] > 1000, limit=200)

    wait_for_reload(game, lambda: click_timeline(game, 0.6))

    assert game.page.url.endswith("#opened")
    game.step_until(lambda: game.state() == {"jumps": 1, "seed": 33}, limit=200)


def test_a_replayed_crash_offers_watch_again_and_play_this_seed(open_game, open_headless):
    recorded_game = open_headless(RANGE_GAME, fragment="seed=7")
    recorded_game.expect_error = True
    recorded_game.step(5)
    with pytest.raises(Exception, match="injected failure"):
        recorded_game.tap("x")
    fragment = format_replay_link("", recorded_game.replay())
    game = open_game(RANGE_GAME, fragment=fragment, paused=False, expect_error=True)
    notice = game.page.get_by_role("alert")
    expect(notice).to_contain_text("RuntimeError: injected failure")
    expect(notice.get_by_role("button")).to_have_text(["Watch again", "Play this seed"])

    wait_for_reload(game, lambda: game.keyboard.press("Enter"))
    expect(notice.get_by_role("button", name="Watch again")).to_be_focused()
    pad = game.plug_pad()
    game.page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
    pad.press(15)
    expect(notice.get_by_role("button", name="Play this seed")).to_be_focused()
    wait_for_reload(game, lambda: pad.press("buttonSouth"))

    assert (game.page.url.partition("#")[2], game.error) == ("seed=7", None)


def test_after_keep_a_reload_does_not_restore_the_links_controls(open_instrumented_game):
    game = open_instrumented_game(fragment="seed=7")
    wait_for_reload(game, lambda: game.page.evaluate("location.href = inputframe.link() + '.'"))
    assert "&settings=" in game.page.url

    game.run_python("host.keep_link_settings()")

    game.step_until(lambda: game.page.evaluate("location.hash") == "#seed=7")


@pytest.mark.slow
@pytest.mark.usefixtures("pygame_wheel")
def test_the_bar_of_a_pygame_game_is_below_the_picture(open_game):
    game = open_game(STAR_CATCHER, fragment="seed=3")
    game.step(5)
    wait_for_reload(game, lambda: game.page.evaluate("location.href = inputframe.replayLink()"))
    game.step(2)

    picture = game.page.locator("#canvas").bounding_box()

    assert picture["y"] + picture["height"] == pytest.approx(720 - 103, abs=1)
