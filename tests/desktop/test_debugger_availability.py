"""Tests for when F8 opens the debugger on the desktop."""

import pygame
import pytest

from inputframe._platforms.project.game_info import read_game_info


@pytest.mark.parametrize(
    ("setting", "watch_value", "expected"),
    [("", "", False), ("debugger = true\n", "", True), ("debugger = false\n", "1", True)],
    ids=["python main.py", "opted in", "play --desktop"],
)
def test_f8_opens_the_debugger_only_for_authors(
    unopened_desktop, tmp_path, monkeypatch, setting, watch_value, expected
):
    monkeypatch.setenv("INPUTFRAME_WATCH", watch_value)
    with (tmp_path / "home" / "pyproject.toml").open("a") as pyproject:
        pyproject.write(setting)
    unopened_desktop.open_window()
    unopened_desktop.keyboard.down("f8")
    unopened_desktop.step()
    unopened_desktop.step()
    assert (pygame.display.get_surface().get_at((60, 300)) != pygame.Color("black")) is expected


def test_debugger_setting_must_be_a_boolean(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.inputframe]\ndebugger = "yes"\n')
    with pytest.raises(ValueError, match="debugger must be true or false"):
        read_game_info(tmp_path)
