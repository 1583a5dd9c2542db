"""Tests that play complete sessions, from title screen to ending, through device events."""

from random import Random

import pytest

from driftlands.world.entities import ItemKind, SessionOutcome

from .bot import GamepadDriver, KeyboardMouseDriver, TouchDriver, play_from_title


@pytest.mark.parametrize("driver_class", [KeyboardMouseDriver, GamepadDriver])
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_the_bot_wins_in_about_ten_minutes(create_harness, seed, driver_class):
    harness = create_harness(seed=seed, should_draw=seed == 1 and driver_class is GamepadDriver)
    assert play_from_title(harness, driver_class(harness)).outcome is SessionOutcome.WON
    assert harness.screen == "won"
    assert 8 <= harness.world.time / 60 <= 12


@pytest.mark.slow
def test_the_bot_wins_by_touch_alone(create_harness):
    harness = create_harness(seed=1, should_draw=False, size=(400, 800))
    assert play_from_title(harness, TouchDriver(harness)).outcome is SessionOutcome.WON


def test_a_session_without_input_ends_in_defeat_and_a_retry_uses_the_same_seed(running_game):
    running_game.step_frames(1300, dt=0.1)
    assert running_game.screen == "lost"
    running_game.tap_controls("<Keyboard>/enter")
    assert (running_game.screen, running_game.world.seed, running_game.world.player.health) == (
        "world",
        7,
        100,
    )


def test_the_same_seed_and_events_produce_the_same_state(create_harness):
    summaries = [
        play_from_title(harness, GamepadDriver(harness), minutes=1.5).get_summary()
        for harness in (create_harness(), create_harness())
    ]
    assert summaries[0] == summaries[1]


def test_after_random_input_menu_still_returns_to_the_world(running_game):
    random = Random(1)
    buttons = [
        *KeyboardMouseDriver.BUTTONS.values(),
        *GamepadDriver.BUTTONS.values(),
        "<Mouse>/rightButton",
    ]
    buttons += [f"<Keyboard>/{key}" for key in ("w", "a", "s", "d", "tab", "escape")]
    running_game.world.bag.update(dict.fromkeys(ItemKind, 500))
    for _ in range(4000):
        running_game.submit(random.choice(buttons), random.random() < 0.3)
        running_game.submit("<Mouse>/position", (random.uniform(0, 1280), random.uniform(0, 720)))
        running_game.step_frames()
    running_game.blur()
    running_game.step_frames()
    for _ in range(6):
        if running_game.screen != "world":
            running_game.tap_controls(
                "<Keyboard>/enter" if running_game.screen == "title" else "<Keyboard>/escape"
            )
    assert (running_game.screen, running_game.controls.listening) == ("world", False)
