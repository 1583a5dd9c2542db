"""Tests that a Driftlands replay gives the same state in the browser and in CPython."""

from pathlib import Path
from random import Random

import pytest

from inputframe import play_replay

from ..driftlands.bot import (
    BotIntent,
    GamepadDriver,
    KeyboardMouseDriver,
    continue_playing,
    play_from_title,
)
from ..driftlands.harness import GameHarness
from .test_driftlands_play import GamepadDriver as BrowserGamepadDriver
from .test_driftlands_play import KeyboardMouseDriver as BrowserKeyboardMouseDriver
from .test_driftlands_play import get_position, prepare_campfire_build, tap_action, walk_to_target

pytestmark = pytest.mark.only_browser("chromium")  # These tests are slow.

GAME_DIRECTORY = Path(__file__).parents[2] / "game"
SMALL_VIEWPORT = {"width": 480, "height": 320}
REBIND_DASH_KEYS = ["Escape", "ArrowDown", "Enter", "Enter", *["ArrowDown"] * 5, "Enter", "f"]
# The replay viewer draws "The replay has ended." only if every checksum matched.
_CAPTURE_REPLAY_STATUS = """
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text) {
  if (text.startsWith("The replay")) window.replayStatus = text;
  fillText.apply(this, arguments);
};"""


def send_random_input(driver, random, seconds):
    """Send random move, strike and dash input through `driver` for `seconds` of game time.

    `random` is the random number generator.
    """
    game = driver.game
    end_time = game.state()["time"] + seconds
    while (state := game.state())["time"] < end_time:
        assert state["screen"] == "world"
        driver.set_movement(random.uniform(-1, 1), random.uniform(-1, 1))
        driver.aim_at_target((random.uniform(-9, 9), random.uniform(-9, 9)))
        tap_action(driver, random.choice(["strike", "strike", "dash"]))
        game.step(5, dt=random.uniform(0.06, 0.1))
        driver.set_movement(0, 0)
        game.step(25, dt=0.1)


@pytest.mark.slow
def test_a_browser_recording_replays_headless_to_the_same_state(open_game):
    game = open_game(fragment="seed=7&tune.creatures=0.5", viewport=SMALL_VIEWPORT)
    keyboard_driver = BrowserKeyboardMouseDriver(game)
    random = Random(1)
    prepare_campfire_build(keyboard_driver)
    tap_action(keyboard_driver, "place")
    tap_action(keyboard_driver, "build")
    walk_to_target(keyboard_driver, get_position(game, "companion"))
    keyboard_driver.set_button("revive")
    game.step(32, dt=0.1)
    keyboard_driver.set_button("revive", is_down=False)
    send_random_input(keyboard_driver, random, 45)

    for key in [*REBIND_DASH_KEYS, "Escape", "Escape", "Escape"]:
        game.tap(key)
        game.step(dt=0.1)
    keyboard_driver.keys["dash"] = "f"
    assert tap_action(keyboard_driver, "dash")["dash"]["pressed"]
    send_random_input(keyboard_driver, random, 45)

    pad_driver = BrowserGamepadDriver(game)
    send_random_input(pad_driver, random, 60)
    pad_driver.pad.unplug()
    game.step()
    game.tap("Escape")
    send_random_input(keyboard_driver, random, 30)

    state = game.state()
    assert (state["time"] > 180, state["day"], state["kills"] > 0) == (True, 2, True)
    result = play_replay(GAME_DIRECTORY, game.page.evaluate("inputframe.replayLink()"))
    assert (result.mismatch, result.state) == (None, state)
    assert result.checks > 10


@pytest.mark.slow
def test_a_headless_recording_replays_in_the_browser_to_the_same_state(open_game):
    with GameHarness(seed=1, should_draw=False, size=(800, 500)) as harness:
        keyboard_driver = KeyboardMouseDriver(harness)
        play_from_title(harness, keyboard_driver, minutes=1, dt=0.1)
        keyboard_driver.apply_intent(BotIntent())
        for key in ("escape", "downArrow", "enter", "enter", *["downArrow"] * 5, "enter", "f"):
            harness.tap_controls(f"<Keyboard>/{key}")
        harness.step_frames(2, dt=0.1)
        for _ in range(3):
            harness.tap_controls("<Keyboard>/escape")
        assert harness.tap_controls("<Keyboard>/f").dash.pressed
        pad_slot = harness.event_router.connect_pad("Pad")
        continue_playing(harness, GamepadDriver(harness), minutes=2.5, dt=0.1)
        harness.event_router.disconnect_pad(pad_slot)
        harness.step_frames()
        assert harness.screen == "pause"
        harness.event_router.connect_pad("Pad")
        harness.tap_controls("<Keyboard>/escape")
        continue_playing(harness, GamepadDriver(harness), dt=0.1)
        assert harness.screen == "won"
        fragment = harness.get_replay_fragment()
        state = harness.headless.state()

    game = open_game(
        fragment=fragment, init_scripts=[_CAPTURE_REPLAY_STATUS], viewport=SMALL_VIEWPORT
    )
    for _ in range(4):
        game.tap("ArrowUp")
    game.step_until(lambda: game.step(9, dt=0.1) and game.page.evaluate("window.replayStatus"), 100)
    assert game.page.evaluate("replayStatus") == "The replay has ended."
    assert game.state() == state
