import asyncio
from dataclasses import dataclass
from pathlib import Path

import pytest

from inputframe import FileStore, Headless, connect, play_replay


def test_connecting_inside_a_connection_is_rejected(controls_class):
    async def main():
        async with connect(controls_class), connect(controls_class):
            pass

    with pytest.raises(RuntimeError, match="already active"):
        Headless(main)


def test_a_loop_that_does_not_await_next_frame_raises(controls_class):
    async def main():
        async with connect(controls_class) as host:
            while True:
                host.next_frame().close()

    with pytest.raises(RuntimeError, match="was not awaited"):
        Headless(main)


def test_a_synchronous_with_or_a_frame_instance_raises_type_error(controls_class):
    with pytest.raises(TypeError, match="async with"), connect(controls_class):
        pass
    with pytest.raises(TypeError, match="not an instance"):
        connect(controls_class())


def test_a_directory_without_main_py_raises(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"has no main\.py"):
        Headless(tmp_path)


def test_a_game_given_by_its_directory_runs_and_replays_in_that_directory(tmp_path):
    (tmp_path / "level.txt").write_text("cove")
    (tmp_path / "main.py").write_text(
        "import asyncio, pathlib, inputframe\n"
        "async def main():\n"
        "    async with inputframe.connect(inputframe.InputFrame) as host:\n"
        "        while True:\n"
        "            level = pathlib.Path('level.txt').read_text()\n"
        "            host.expose(state=lambda: level)\n"
        "            await host.next_frame()\n"
        "asyncio.run(main())\n"
    )
    initial_directory = Path.cwd()
    with Headless(tmp_path) as game:
        game.step(2)
        assert (game.state(), Path.cwd()) == ("cove", initial_directory)
        replay = game.replay()
    assert (play_replay(tmp_path, replay).state, Path.cwd()) == ("cove", initial_directory)


@pytest.mark.parametrize("name", ["saves/1.json", "", "what?.json"])
def test_an_invalid_file_name_is_rejected_on_every_store(start_headless, name):
    with pytest.raises(ValueError, match="not a plain file name"):
        start_headless(start_headless.create_main(lambda host, frame: host.store.write(name, "{}")))


def test_answer_text_requires_an_open_text_field(start_headless):
    names = []

    async def ask_name(host, frame):
        if frame.dash.pressed:
            names.append(await host.ask_text("Name"))

    game = start_headless(start_headless.create_main(ask_name))
    with pytest.raises(RuntimeError, match="no text field"):
        game.answer_text("early")
    game.submit("<Keyboard>/space", 1)
    game.step()
    game.answer_text("Ahoy")
    game.step()
    assert names == ["Ahoy"]


def test_a_file_store_resolves_its_directory_at_construction(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store = FileStore("saves")
    monkeypatch.chdir(tmp_path.parent)
    asyncio.run(store.write("save.json", "{}"))
    assert (tmp_path / "saves" / "save.json").read_text() == "{}"


def test_exposed_state_is_serialized_from_its_fields_regardless_of_its_methods(start_headless):
    @dataclass
    class PlayerState:
        health: int = 3

        def to_data(self):
            return b"a save"

    game = start_headless()
    game.host.expose(state=lambda: [PlayerState(), game.controls.frame])
    hero, frame = game.state()
    assert (hero, frame["frame_index"]) == ({"health": 3}, 1)
