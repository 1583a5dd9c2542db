"""Tests for games with the same directory name on one origin."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

INSTRUMENTED_GAME = Path(__file__).parent / "games" / "instrumented"
READ_SAVE = "await host.store.read('save.txt')"


def copy_game(parent_directory):
    ignore = shutil.ignore_patterns("pyproject.toml")
    return shutil.copytree(INSTRUMENTED_GAME, parent_directory / "game", ignore=ignore)


def build_site(game_directory, output_directory):
    command = [Path(sys.executable).with_name("inputframe"), "build", "--out", output_directory]
    return subprocess.check_output(command, cwd=game_directory, text=True)


@pytest.mark.slow
def test_saves_are_isolated_per_game_and_persist_after_a_directory_move(
    open_instrumented_game, origin, tmp_path
):
    first, second = copy_game(tmp_path / "first"), copy_game(tmp_path / "second")
    assert "Commit it" in " ".join(build_site(first, tmp_path / "a").split())
    build_site(second, tmp_path / "b")
    build_site(first.parent.rename(tmp_path / "moved") / "game", tmp_path / "c")
    game = open_instrumented_game(url=f"{origin}/a/")
    game.run_python("await host.store.write('save.txt', 'first')")

    def read_save(site_name):
        game.page.goto(f"{origin}/{site_name}/")
        game.page.evaluate("inputframe.ready")
        return game.run_python(READ_SAVE)

    assert (read_save("b"), read_save("c")) == (None, "first")


def test_a_save_under_the_unsuffixed_id_is_found(open_instrumented_game, tmp_path):
    game = open_instrumented_game(copy_game(tmp_path))
    game.run_python("""from inputframe_bridge import database
from pyodide.ffi import create_proxy
await database.update("game/save.txt", create_proxy(lambda _: "version 1"))""")
    assert game.run_python(READ_SAVE) == game.stored("save.txt") == "version 1"
