"""Tests for hot reload of Driftlands' data files under `inputframe play`."""

import shutil
from pathlib import Path

import pytest

GAME_DIRECTORY = Path(__file__).parents[2] / "game"


def test_a_saved_data_file_applies_to_the_current_session(tmp_path, start_play_command, open_game):
    game_directory = tmp_path / "game"
    shutil.copytree(GAME_DIRECTORY / "driftlands", game_directory / "driftlands")
    shutil.copy(GAME_DIRECTORY / "main.py", game_directory)
    game = open_game(
        url=start_play_command(game_directory)("Play at").split()[-1], fragment="seed=7"
    )
    game.tap("Enter")

    def measure_step_distance():
        start_x = game.state()["player"]["x"]
        game.keyboard.down("a")
        game.step(dt=0.001)
        game.keyboard.up("a")
        return start_x - game.state()["player"]["x"]

    assert measure_step_distance() == pytest.approx(0.0046)
    path = game_directory / "driftlands" / "data" / "survivor.json"
    path.write_text(path.read_text().replace("4.6", "9"))
    game.step_until(lambda: measure_step_distance() == pytest.approx(0.009))
