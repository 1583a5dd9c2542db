"""Tests for when F8 opens the debugger in a page."""

import re

import pytest

from inputframe import play_replay
from inputframe_web.commands.build import build_game

GAME_SOURCE = """
import asyncio
from inputframe import InputFrame, button, connect

class Controls(InputFrame):
    jump = button("<Keyboard>/space")

async def main():
    async with connect(Controls) as host:
        jumps = []
        host.expose(state=lambda: jumps)
        while True:
            frame = await host.next_frame()
            if frame.jump.pressed:
                jumps.append([frame.frame_index, frame.scheme])
            host.painter.clear("#336699")

asyncio.run(main())
"""


@pytest.fixture
def game_directory(tmp_path):
    (directory := tmp_path / "hop").mkdir()
    (directory / "main.py").write_text(GAME_SOURCE)
    (directory / "pyproject.toml").write_text('[tool.inputframe]\nid = "hop"\n')
    return directory


def does_f8_change_the_picture(game):
    def capture_corner():
        return game.page.screenshot(clip={"x": 100, "y": 100, "width": 20, "height": 20})

    game.tap("Space")
    before = capture_corner()
    game.tap("F8")
    game.tap("Space")
    return capture_corner() != before


@pytest.mark.parametrize(("setting", "expected"), [("", False), ("debugger = true\n", True)])
def test_built_game_has_the_debugger_only_on_request_and_its_replay_matches(
    game_directory, tmp_path, origin, open_game, setting, expected
):
    with (game_directory / "pyproject.toml").open("a") as pyproject:
        pyproject.write(setting)
    build_game(game_directory, tmp_path / "site", use_pygame=False)
    game = open_game(url=f"{origin}/site/index.html")
    assert does_f8_change_the_picture(game) is expected
    result = play_replay(game_directory, game.replay())
    assert (result.mismatch, result.state) == (None, game.state())


def test_play_command_has_the_debugger(game_directory, start_play_command, open_game):
    url = re.search(r"http://\S+", start_play_command(game_directory)("Play at"))[0]
    assert does_f8_change_the_picture(open_game(url=url))
