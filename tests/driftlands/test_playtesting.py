"""Tests for playtest links, replay checksums, and hot reload of data files."""

import shutil
from pathlib import Path

import pytest

from inputframe import Headless, play_replay

MAIN_PATH = Path(__file__).parents[2] / "game" / "main.py"
ENTER = "<Keyboard>/enter"
DOWN = "<Keyboard>/downArrow"


def test_link_tunables_scale_the_day_length_and_the_wave_size(create_harness):
    harness = create_harness(link="#tune.daylight=0.2&tune.creatures=5")
    harness.tap_controls(ENTER)
    harness.step_frames(149, dt=0.1)
    assert not harness.world.is_night
    harness.step_frames(50, dt=0.1)
    assert harness.world.spawn_count == 5


def test_share_in_the_pause_menu_links_to_the_current_seed(running_game):
    links = []
    running_game.headless._platform.share_game = lambda: links.append(running_game.host.link())
    running_game.world.outcome = "won"
    running_game.step_frames(10, dt=0.1)
    for key in (ENTER, "<Keyboard>/escape", DOWN, DOWN, ENTER):
        running_game.tap_controls(key)
    assert (running_game.world.seed, [link.split("&")[0] for link in links]) == (8, ["#seed=8"])


def test_a_replay_detects_a_small_change_in_one_creature_position(create_harness):
    harness = create_harness(link="#tune.daylight=0.1")
    harness.tap_controls(ENTER)
    harness.step_frames(80, dt=0.1)
    assert play_replay(MAIN_PATH, harness.headless.replay()).mismatch is None
    harness.world.creatures[0].x += 1e-9
    assert "no longer matches" in play_replay(MAIN_PATH, harness.headless.replay()).mismatch


@pytest.fixture
def write_override(tmp_path):
    """Start a session. Yield a function that writes an override file and returns the game."""
    shutil.copy(MAIN_PATH, tmp_path)
    (tmp_path / "data-overrides").mkdir()
    with Headless(tmp_path) as game:
        game.submit(ENTER, 1)
        game.step()

        def write_override_file(name, text):
            path = (tmp_path / "data-overrides" / name).resolve()
            path.write_text(text)
            game._platform.hooks.on_file_changed(path)
            return game

        yield write_override_file


def test_edited_data_files_apply_to_the_current_session(write_override):
    write_override("survivor.json", '{"walkSpeed": 10}')
    game = write_override("input.json", '{"moveStickDeadzone": 0.5}')
    start_x = game.state()["player"]["x"]
    for deflection in (-0.45, -1):
        game.submit("<Gamepad>/leftStick", (deflection, 0))
        game.step(dt=0.1)
    assert game.state()["player"]["x"] == pytest.approx(start_x - 1)


def test_an_invalid_edit_shows_a_notice_and_the_session_continues(write_override):
    game = write_override("input.json", '{"moveStickDeadzone": 2}')
    game.step()
    assert "moveStickDeadzone must be a number from 0 to 0.5" in game.announced[-1]
    assert game.state()["screen"] == "world"


def test_an_override_present_at_startup_applies(tmp_path):
    shutil.copy(MAIN_PATH, tmp_path)
    (tmp_path / "data-overrides").mkdir()
    (tmp_path / "data-overrides" / "input.json").write_text('{"triggerPressPoint": 0.1}')
    with Headless(tmp_path) as game:
        game.submit(ENTER, 1)
        game.step(2)
        game.submit("<Gamepad>/rightTrigger", 0.2)
        game.step()
        assert game.frame()["strike"]["pressed"]
