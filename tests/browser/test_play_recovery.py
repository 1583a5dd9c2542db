"""Tests that `inputframe play` keeps watching after the game directory or server is replaced."""

import queue
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

TIMEOUT_SECONDS = 60


@contextmanager
def run_play(game_directory, port=0):
    """Run `inputframe play` on `port`, with no DIR argument, in `game_directory`.

    Yield the server's URL and a `wait_for_line(text)` function.
    """
    command = [Path(sys.executable).with_name("inputframe"), "play", f"--port={port}"]
    lines = queue.Queue()

    def wait_for_line(text):
        while text not in (line := lines.get(timeout=TIMEOUT_SECONDS)):
            pass
        return line

    with subprocess.Popen(command, cwd=game_directory, stdout=subprocess.PIPE, text=True) as server:
        reader = threading.Thread(target=lambda: list(map(lines.put, server.stdout)))
        reader.start()
        try:
            yield wait_for_line("Play at").split()[-1], wait_for_line
        finally:
            server.terminate()
            reader.join()


@pytest.mark.slow
@pytest.mark.parametrize("removal", ["delete", "delete and wait", "rename", "rename parent"])
def test_edits_are_detected_in_a_directory_that_was_replaced(create_game, tmp_path, removal):
    directory = create_game({"main.py": ""}, "parent/game")
    with run_play(directory) as (_, wait_for_line):
        if removal.startswith("delete"):
            shutil.rmtree(directory)
        else:
            (directory if removal == "rename" else directory.parent).rename(tmp_path / "old")
        if removal == "delete and wait":
            wait_for_line("is not a directory")

        # Each source is new to the bytecode cache, so that Node has to run.
        create_game({"main.py": f"def first(:  # {tmp_path}"}, "parent/game")
        wait_for_line("def first(:")
        create_game({"main.py": f"def second(:  # {tmp_path}"}, "parent/game")
        wait_for_line("def second(:")
        create_game({"main.py": ""}, "parent/game")
        wait_for_line("Rebuilt")


def test_edits_are_detected_in_a_game_below_a_directory_that_is_never_watched(create_game):
    with run_play(create_game({"main.py": ""}, "node_modules/game")) as (_, wait_for_line):
        create_game({"main.py": "def first(:"}, "node_modules/game")
        wait_for_line("def first(:")


def test_a_page_reconnects_after_a_restart_and_reloads_only_for_a_new_build(
    create_game, create_keyed_source, open_game
):
    directory = create_game({"main.py": create_keyed_source()})
    with run_play(directory) as (url, _):
        game = open_game(url=url, expect_error=True)
        game.tap("Space")

    with run_play(directory, urlsplit(url).port) as (_, wait_for_line):
        game.page.evaluate("console.warn('after the restart')")
        wait_for_line("after the restart")
        assert game.state() == {"presses": 1}

    create_game({"main.py": create_keyed_source("state['edited'] = True")})
    previous_build = game.page.locator("#live").get_attribute("data-build")
    with run_play(directory, urlsplit(url).port):
        expect(game.page.locator("#live")).not_to_have_attribute(
            "data-build", previous_build, timeout=TIMEOUT_SECONDS * 1000
        )
        game.page.wait_for_load_state()
        game.step()
        game.tap("Space")
        assert game.state() == {"presses": 1, "edited": True}
