"""Tests for build ids and the history of built sites."""

import os

import pytest

from inputframe_web.commands.build import enable_debugger, save_build_or_warn
from inputframe_web.site import build_history
from inputframe_web.site.assemble import BuiltSite, build_site
from inputframe_web.site.build_history import find_build, pin_build, restore_game, save_build
from inputframe_web.site.build_id import compute_build_id, find_build_id
from inputframe_web.source.game import read_game

FILES = {"main.py": "print(1)\nprint(2)\n", "level.bin": b"\0\n"}


@pytest.fixture(autouse=True)
def history_directory(tmp_path, monkeypatch):
    monkeypatch.setenv(build_history.HISTORY_VARIABLE, str(tmp_path / "history"))
    return tmp_path / "history"


@pytest.fixture
def game(create_game):
    return read_game(create_game(FILES))


@pytest.fixture
def save_site(game, history_directory):
    """Return a function that saves build number `index`, dated `index` seconds after the epoch."""

    def save_site(index, *, is_pinned=True, page=None):
        files = {"runtime": bytes(10_000), "index.html": page or bytes([index]) * 1000}
        save_build(BuiltSite(game, files, {}, {}, [], f"{index:012}"), is_pinned=is_pinned)
        os.utime(history_directory / "games" / "game" / f"{index:012}.json", (index, index))

    return save_site


def list_kept_indexes(game):
    return [index for index in range(10) if find_build(game.directory, f"{index:012}")]


def test_the_id_ignores_location_line_endings_unpublished_files_and_the_debugger(game, create_game):
    changes = {"main.py": b"print(1)\r\nprint(2)\r\n", "tests/test_a.py": "", ".env": "a"}
    clone = create_game(FILES | changes, "clone")
    assert find_build_id(clone) == compute_build_id(enable_debugger(game))


@pytest.mark.parametrize(
    "changes",
    [
        {"main.py": "print(3)"},
        {"level.bin": b"\0\r\n"},
        {"added.txt": ""},
        {"pyproject.toml": "[tool.inputframe]\ncontrols = false"},
        {"pyproject.toml": "[project]\ndependencies = ['numpy']"},
    ],
)
def test_the_id_changes_with_what_the_game_publishes(game, create_game, changes):
    assert compute_build_id(read_game(create_game(FILES | changes, "b"))) != compute_build_id(game)


def test_a_kept_build_restores_its_site_entry_assets_and_catalogs(create_game, tmp_path):
    files = {
        "code/start.py": b"print(1)\n",
        "locales/it.po": b'msgid "Hello"\nmsgstr "Ciao"\n',
        **{f"tiles/{index}.txt": b"%d" % index for index in range(201)},
    }
    directory = create_game(files)
    site = build_site(read_game(directory, "code/start.py"))
    save_build(site, is_pinned=True)

    assert find_build(directory, site.build_id) == site.files
    assert restore_game(directory, site.build_id, tmp_path / "restored")
    assert find_build_id(tmp_path / "restored") == site.build_id


@pytest.mark.parametrize("build_id", ["", "../game/000000000001", "000000000001\n", None, 1])
def test_an_invalid_id_finds_nothing(game, save_site, build_id):
    save_site(1)
    assert find_build(game.directory, build_id) is None


def test_the_oldest_build_is_evicted_at_the_size_limit_and_shared_files_count_once(
    game, save_site, history_directory, monkeypatch
):
    monkeypatch.setattr(build_history, "MAX_HISTORY_BYTES", 14_000)
    for index in range(5):
        save_site(index)
    assert list_kept_indexes(game) == [2, 3, 4]
    assert len(list((history_directory / "objects").iterdir())) == 4


def test_development_builds_evict_only_unpinned_builds(game, save_site, monkeypatch):
    monkeypatch.setattr(build_history, "MAX_UNPINNED_BUILDS", 2)
    save_site(0)
    save_site(1, is_pinned=False)
    pin_build(game.directory, f"{1:012}")
    for index in range(2, 7):
        save_site(index, is_pinned=False)
    assert list_kept_indexes(game) == [0, 1, 5, 6]


def test_a_development_build_does_not_replace_the_published_site(game, save_site):
    save_site(1, page=b"published")
    save_site(1, page=b"development", is_pinned=False)
    assert find_build(game.directory, f"{1:012}")["index.html"] == b"published"


def test_a_corrupt_build_is_not_found_until_it_is_built_again(game, save_site, history_directory):
    save_site(1)
    next((history_directory / "objects").iterdir()).write_bytes(b"corrupt")
    assert list_kept_indexes(game) == []
    save_site(1)
    assert list_kept_indexes(game) == [1]


def test_an_unwritable_history_is_a_warning(game, history_directory, capsys):
    history_directory.write_text("")
    assert not save_build_or_warn(BuiltSite(game, {}, {}, {}, [], "0" * 12), is_pinned=True)
    assert "INPUTFRAME_BUILD_HISTORY" in capsys.readouterr().out
