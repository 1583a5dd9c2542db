"""Tests that gameplay presses do not dismiss a panel that the player did not open."""

import pytest

from .harness import FakeGamepad

DASH_KEY = "<Keyboard>/space"
LEFT_BUTTON = "<Mouse>/leftButton"


def down_survivors(harness):
    for survivor in harness.world.survivors:
        survivor.health = 0
    harness.step_frames()


def tap_repeatedly(harness, path, interval_seconds=0.3):
    """Tap `path` 10 times, and return the set of screens after the taps."""
    screens = set()
    for _ in range(10):
        harness.step_frames(round(interval_seconds * 10), dt=0.1)
        harness.tap_controls(path)
        screens.add(harness.screen)
    return screens


@pytest.mark.parametrize("interval_seconds", [0.1, 0.8])
@pytest.mark.parametrize("path", [DASH_KEY, LEFT_BUTTON])
def test_continued_combat_presses_do_not_dismiss_the_ending(running_game, path, interval_seconds):
    running_game.submit("<Mouse>/position", (640, 440))
    running_game.tap_controls(path)
    down_survivors(running_game)
    assert tap_repeatedly(running_game, path, interval_seconds) == {"lost"}
    running_game.step_frames(11, dt=0.1)
    running_game.tap_controls(path)
    assert running_game.screen == "world"


def test_continued_taps_on_a_touch_button_do_not_dismiss_the_ending(create_touch_game):
    harness = create_touch_game()
    harness.tap_touch_button("Dash")
    down_survivors(harness)
    harness.submit("<Touchscreen>/touch0/position", (244, 440))
    assert tap_repeatedly(harness, "<Touchscreen>/touch0/press") == {"lost"}


def test_repeated_presses_of_enter_do_not_prolong_the_guard(running_game):
    running_game.tap_controls(DASH_KEY)
    down_survivors(running_game)
    assert tap_repeatedly(running_game, "<Keyboard>/enter") == {"lost", "world"}


@pytest.fixture
def second_pad(running_game):
    """The gamepad of player two, in a game whose player one has just dashed."""
    pad = FakeGamepad(running_game)
    pad.tap_button("select")
    running_game.tap_controls(DASH_KEY)
    return pad


def test_dashing_does_not_dismiss_the_pause_for_a_disconnected_pad(running_game, second_pad):
    second_pad.disconnect_device()
    assert tap_repeatedly(running_game, DASH_KEY) == {"pause"}


@pytest.mark.parametrize(("button", "screen"), [("start", "pause"), ("buttonNorth", "bag")])
def test_dashing_does_not_dismiss_the_other_players_panel(running_game, second_pad, button, screen):
    second_pad.tap_button(button)
    assert tap_repeatedly(running_game, DASH_KEY) == {screen}
    second_pad.tap_button("buttonSouth")
    assert running_game.screen == "world"


def test_a_player_can_immediately_use_a_panel_that_they_opened(running_game):
    for key in (DASH_KEY, "<Keyboard>/escape", DASH_KEY):
        running_game.tap_controls(key)
    assert running_game.screen == "world"
