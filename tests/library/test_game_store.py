"""Tests for game files and library files that share one store."""

import asyncio

import pytest

from inputframe import MemoryStore

LIBRARY_NAMES = ["bindings.json", "preferences.json", "pads.json"]
GAME_TEXT = '{"volume": 3}'


def read_file(game, name):
    return asyncio.run(game.host.store.read(name))


@pytest.mark.parametrize("name", [*LIBRARY_NAMES, "Bindings.JSON", "pads.bad.json", "crash.replay"])
def test_a_game_file_with_a_reserved_name_modifies_no_library_file(start_headless, name):
    store = MemoryStore()
    first = start_headless(store=store)
    first.controls.bindings.override("dash", "<Keyboard>/f")
    first.controls.bindings.rumble = 0.5
    first.step(3)
    library_texts = dict(store.texts)
    assert read_file(first, name) is None
    asyncio.run(first.host.store.write(name, GAME_TEXT))
    asyncio.run(first.host.store.write(f"game~{name}", "another file"))

    second = start_headless(store=store)

    assert (read_file(second, name), second.announced) == (GAME_TEXT, [])
    assert library_texts.items() < store.texts.items()
    assert name.lower() not in map(str.lower, store.texts.keys() - library_texts.keys())


@pytest.mark.parametrize("stored_name", ["preferences.json", "preferences.bad.json"])
def test_a_game_file_that_release_0_1_0_stored_or_renamed_is_found(start_headless, stored_name):
    store = MemoryStore({stored_name: GAME_TEXT})
    assert [read_file(start_headless(store=store), "preferences.json") for _ in range(2)] == [
        GAME_TEXT
    ] * 2


def test_a_game_file_with_its_own_version_stops_blocking_the_library_once_written(start_headless):
    store = MemoryStore({"preferences.json": '{"version": 3}'})
    update = start_headless(store=store).host.store.update(
        "preferences.json", lambda text: f"{text} "
    )
    asyncio.run(update)
    game = start_headless(store=store)
    assert (read_file(game, "preferences.json"), game.announced) == ('{"version": 3} ', [])
