"""Tests for files, links and replays that release 0.1.0 wrote. Never regenerate these fixtures."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from inputframe import play_replay

FIXTURES = Path(__file__).parent
STORED_FILES = {path.name: path.read_text("utf-8") for path in (FIXTURES / "store").iterdir()}
FINAL_STATES = json.loads((FIXTURES / "replays/final_states.json").read_text("utf-8"))
SEED_INDEXEDDB = """(files) => new Promise((resolve) => {
  const request = indexedDB.open("inputframe", 1);
  request.onupgradeneeded = () => {
    const store = request.result.createObjectStore("files");
    for (const name in files) store.put(files[name], `orchard/${name}`);
  };
  request.onsuccess = () => resolve(request.result.close());
})"""
#: Runs main.py on the desktop host, presses P once, and prints the exposed state.
DESKTOP_DRIVER = """
import json, runpy, pygame, inputframe
next_frame = inputframe.Host.next_frame
inputframe.Host.expose = lambda host, state: globals().update(get_state=state)

def press_then_exit(host):
    if host.controls.frame.frame_index == 1:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_P, key=0, mod=0))
    if host.controls.frame.frame_index == 3:
        print(json.dumps(get_state()))
        raise SystemExit
    return next_frame(host)

inputframe.Host.next_frame = press_then_exit
runpy.run_path("main.py", run_name="__main__")
"""


@pytest.fixture(scope="session")
def game_directory(tmp_path_factory):
    return shutil.copytree(FIXTURES / "orchard", tmp_path_factory.mktemp("v1") / "orchard")


def test_indexeddb_files_apply_and_later_saves_take_precedence(game_directory, game_url, open_game):
    game = open_game(url=game_url(game_directory))
    game.page.evaluate("indexedDB.deleteDatabase('inputframe') && null")
    game.page.evaluate(SEED_INDEXEDDB, STORED_FILES)
    game.reload()
    assert [game.state()[key] for key in ("apples", "owner", "rumble")] == [5, "Zoë 林", 0.25]

    pad = game.plug_pad("Flight Pad (Vendor: 1209 Product: 0001)", "", buttons=8, axes=4)
    assert pad.tap(3)["pick"]["pressed"]
    assert game.tap("p")["pick"]["pressed"]
    apples = game.state()["apples"]
    game.reload()
    assert game.state()["apples"] == apples > 5


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CONFIG_HOME applies on Linux.")
def test_desktop_files_apply_and_later_saves_take_precedence(game_directory, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES / "store", tmp_path / "orchard")
    monkeypatch.delenv("INPUTFRAME_CONFIG_DIR", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("INPUTFRAME_SEED", "3")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    command = [sys.executable, "-c", DESKTOP_DRIVER]

    states = [json.loads(subprocess.check_output(command, cwd=game_directory)) for _ in range(2)]

    assert [(state["apples"], state["owner"], state["rumble"]) for state in states] == [
        (7, "Zoë 林", 0.25),
        (9, "Zoë 林", 0.25),
    ]
    # That directory may belong to another program, as `git` does.
    assert {
        path.name: path.read_text("utf-8") for path in (tmp_path / "orchard").iterdir()
    } == STORED_FILES


def test_link_applies_its_bindings_preferences_and_tunables(game_directory, open_headless):
    link = (FIXTURES / "playtest.link").read_text().strip()
    game = open_headless(game_directory, fragment=link.partition("#")[2])
    assert game.tap("p")["pick"]["pressed"]
    game.keyboard.down("d")
    game.step(10, dt=0.05)
    assert (game.state()["x"], game.state()["rumble"]) == (-30, 0.25)


@pytest.mark.parametrize("name", ["linked", "stored"])
def test_replay_matches_every_checksum(game_directory, name):
    result = play_replay(game_directory, FIXTURES / "replays" / f"{name}.replay")
    assert (result.mismatch, result.checks, result.state) == (None, 2, FINAL_STATES[name])
