"""Tests for the default game for a command with no DIR argument."""

import subprocess
import sys
from pathlib import Path

import pytest

from inputframe_web.errors import BuildError
from inputframe_web.source.discovery import find_game_directory

CHECKOUT = Path(__file__).parents[2]
INPUTFRAME = Path(sys.executable).with_name("inputframe")


def run_command(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def test_build_and_desktop_default_to_the_working_directory(create_game):
    directory = create_game({"main.py": "print('own game')", "crab.txt": ""})

    assert "crab.txt" in run_command(INPUTFRAME, "build", cwd=directory)
    assert run_command(INPUTFRAME, "play", "--desktop", cwd=directory) == "own game\n"


def test_outside_a_game_build_reports_that_it_defaults_to_driftlands(tmp_path):
    output = run_command(INPUTFRAME, "build", cwd=tmp_path)

    assert "the game is Driftlands" in output
    assert "driftlands/" in output


@pytest.mark.skipif(Path(sys.prefix) != CHECKOUT / ".venv", reason="build.py would create .venv.")
@pytest.mark.parametrize(("arguments", "expected"), [((), "driftlands/"), ((".",), "crab.txt")])
def test_build_py_defaults_to_driftlands_without_a_directory_argument(
    create_game, arguments, expected
):
    directory = create_game({"main.py": "", "crab.txt": ""})
    command = (sys.executable, CHECKOUT / "build.py", "build", *arguments, "--out", "../site")

    assert expected in run_command(*command, cwd=directory)


@pytest.mark.parametrize("name", [".", "docs", "tests/packaging", "game/driftlands"])
def test_in_a_clone_the_game_is_driftlands(name):
    assert find_game_directory(CHECKOUT / name) is None


@pytest.mark.parametrize(
    ("files", "subdirectory", "message"),
    [
        (["main.py", "art/a/b.png"], "art/a", "inside a game: pass .*game as DIR"),
        (["snake.py"], ".", "entry script main.py"),
        (["pyproject.toml", "src/main.py"], ".", "as DIR: src"),
        (["code/main.py", "graphics/crab.png"], ".", r"If it is the game's directory, pass \."),
    ],
)
def test_inside_another_project_a_missing_main_is_an_error(
    create_game, files, subdirectory, message
):
    directory = create_game(dict.fromkeys(files, ""))

    with pytest.raises(BuildError, match=f"has no main.py.*{message}"):
        find_game_directory(directory / subdirectory)
