"""Tests for storage ids of a game that does not configure an `id`."""

import asyncio
import shutil
import subprocess

import pytest

from inputframe import MemoryStore
from inputframe._persistence.migrating_store import open_migrating_store
from inputframe._platforms.project.game_info import read_game_info
from inputframe._platforms.project.storage_id import ID_FILE, get_storage_ids, save_storage_id


def read_ids(directory):
    return get_storage_ids(directory, read_game_info(directory))


def test_two_games_with_one_name_have_different_ids_and_the_same_fallback(create_game):
    first, second = (read_ids(create_game({"main.py": ""}, f"{parent}/game")) for parent in "ab")
    assert first[0] != second[0]
    assert first[1:] == second[1:] == ("game",)


def test_the_saved_id_is_unchanged_by_a_move_and_a_rename(create_game, tmp_path):
    directory = create_game({"main.py": ""}, "a/game")
    ids = read_ids(directory)
    assert save_storage_id(directory, read_game_info(directory)) == directory / ID_FILE
    assert read_ids(shutil.copytree(directory, tmp_path / "b/game-main")) == ids


def test_clones_of_one_repository_have_the_same_id_without_the_id_file(create_game):
    remotes = ["git@example.org:Ada/jam.git", "https://example.org/ada/jam", "example.org:bob/jam"]
    ids = []
    for index, remote in enumerate(remotes):
        repository = create_game({"game/main.py": ""}, f"clone{index}")
        for arguments in (["init", "--quiet"], ["remote", "add", "origin", remote]):
            subprocess.run(["git", *arguments], cwd=repository, check=True)
        ids.append(read_ids(repository / "game"))
    assert ids[0] == ids[1] != ids[2]


def test_configuring_an_id_later_preserves_the_earlier_saves_reachable(create_game):
    directory = create_game({"main.py": ""})
    save_storage_id(directory, read_game_info(directory))
    earlier_ids = read_ids(directory)
    (directory / "pyproject.toml").write_text('[tool.inputframe]\nid = "tide-pool"')
    assert read_ids(directory) == ("tide-pool", *earlier_ids)


def test_a_configured_id_is_used_verbatim_and_requires_no_file(create_game):
    directory = create_game({"pyproject.toml": '[tool.inputframe]\nid = "tide-pool"'})
    assert save_storage_id(directory, read_game_info(directory)) is None
    assert read_ids(directory) == ("tide-pool",)


def test_a_corrupt_id_file_is_an_error(create_game):
    with pytest.raises(ValueError, match=r"\.inputframe-id: expected .* Restore"):
        read_ids(create_game({ID_FILE: "oops"}))


def test_an_update_starts_from_the_earlier_file_and_never_changes_it():
    stores = {"game-1": MemoryStore(), "game": MemoryStore({"score": "4"})}
    store = open_migrating_store(stores.__getitem__, list(stores))
    for _ in range(2):
        asyncio.run(store.update("score", lambda text: str(int(text) + 1)))
    assert [store.texts for store in stores.values()] == [{"score": "6"}, {"score": "4"}]
