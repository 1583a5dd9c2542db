"""Tests for hot reload of watched files under `inputframe play`."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

MAIN = """
    import asyncio, json
    from pathlib import Path
    import inputframe

    state = {"jumps": 0}

    def read_tuning():
        state["speed"] = json.loads(Path("tuning.json").read_text())["speed"]

    async def main():
        read_tuning()
        async with inputframe.connect(inputframe.load_asset("keys.inputactions")) as host:
            host.expose(state=lambda: state)
            host.watch("tuning.json", read_tuning)
            for frames in range(10**9):
                state["jumps"] += (await host.next_frame())["Jump"].pressed
                if frames == 30:
                    print("running", flush=True)
                if state["speed"] == 99:
                    return print("took the edit", flush=True)

    asyncio.run(main())
"""


def create_asset_json(key):
    binding = {"id": "jump-key", "action": "Jump", "path": f"<Keyboard>/{key}"}
    player = {"name": "Player", "actions": [{"name": "Jump", "type": "Button"}]}
    return json.dumps({"name": "Keys", "maps": [player | {"bindings": [binding]}]})


@pytest.fixture
def game_directory(create_game):
    files = {
        "main.py": MAIN,
        "keys.inputactions": create_asset_json("a"),
        "tuning.json": '{"speed": 1}',
    }
    return create_game(files)


@pytest.mark.slow
def test_in_the_page_edits_apply_to_the_running_game_and_errors_show_in_page_and_terminal(
    game_directory, start_play_command, open_game
):
    wait_for_line = start_play_command(game_directory)
    game = open_game(url=wait_for_line("Play at").split()[-1], expect_error=True)
    game.tap("a")

    def save_and_expect_notice(name, text, notice):
        (game_directory / name).write_text(text)
        expect(game.page.locator("body")).to_contain_text(notice, timeout=60_000)

    save_and_expect_notice("keys.inputactions", create_asset_json("spcae"), "did you mean")
    wait_for_line("spcae")
    save_and_expect_notice(
        "keys.inputactions", create_asset_json("b"), "Reloaded keys.inputactions"
    )
    (game_directory / ".secret").write_text("A file that is not published changes nothing.")
    save_and_expect_notice("tuning.json", '{"speed": 2}', "Reloaded tuning.json")
    game.tap("a")
    game.tap("b")
    assert game.state() == {"jumps": 2, "speed": 2}

    save_and_expect_notice("tuning.json", "{}", "KeyError: 'speed'")
    wait_for_line("KeyError: 'speed'")
    with game.page.expect_navigation():
        (game_directory / "tuning.json").write_text('{"speed": 3}')
    assert game.state() == {"jumps": 0, "speed": 3}


def test_on_the_desktop_an_error_shows_in_the_terminal_and_the_next_save_applies(game_directory):
    command = [Path(sys.executable).with_name("inputframe"), "play", game_directory, "--desktop"]
    environment = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "XDG_CONFIG_HOME": str(game_directory.parent / "config"),
    }
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            assert any("running" in line for line in process.stdout)
            (game_directory / "keys.inputactions").write_text(create_asset_json("spcae"))
            assert any("did you mean" in line for line in process.stdout)
            (game_directory / "tuning.json").write_text('{"speed": 99}')
            assert any("took the edit" in line for line in process.stdout)
        finally:
            watchdog.cancel()
            process.kill()
