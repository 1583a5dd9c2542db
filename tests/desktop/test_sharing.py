"""Tests for links, replays and watched files in a desktop window."""

import json
from pathlib import Path

import jsonschema
import pygame
import pytest

import inputframe
from inputframe._replay.codec import SUFFIX, decode_replay
from inputframe._replay.event_log import UNREAD_KEY
from inputframe._replay.loading import read_replay

SCHEMA_PATH = Path(inputframe.__file__).parent / "schemas" / "report.schema.json"


def read_recorded_keys(replay):
    paths = decode_replay(read_replay(replay)).paths
    return [path for path in paths if path.startswith("<Keyboard>") and path != UNREAD_KEY]


@pytest.mark.parametrize("url", ["", "https://example.org/probe/"])
def test_sharing_exports_a_report_and_copies_a_link_if_a_url_is_configured(
    unopened_desktop, tmp_path, url
):
    unopened_desktop.open_window(url=url)
    pygame.scrap.put_text("untouched")
    unopened_desktop.keyboard.down("space")
    unopened_desktop.step()
    unopened_desktop.host.log_event("jumped", height=2)
    unopened_desktop.host.share()
    [report_path] = (tmp_path / "Downloads").glob("probe-*.report.json")
    report = json.loads(report_path.read_bytes())
    jsonschema.validate(report, json.loads(SCHEMA_PATH.read_bytes()))
    assert report["events"][-1]["fields"] == {"height": 2}
    assert report["screenshot"].startswith("/9j/"), "the Base64 of a JPEG's signature"
    assert read_recorded_keys(report_path) == ["<Keyboard>/space"]
    assert pygame.scrap.get_text().partition("&")[0] == (
        f"{url}#seed={unopened_desktop.host.seed}" if url else "untouched"
    )


@pytest.mark.parametrize(
    ("key", "is_exported"), [(pygame.K_RETURN, True), (pygame.K_ESCAPE, False)]
)
def test_sharing_shows_saved_text_and_exports_only_after_confirmation(
    desktop, tmp_path, monkeypatch, key, is_exported
):
    desktop.run_async(desktop.host.store.write("name.txt", "Ada Quillfeather"))
    desktop.run_async(desktop.host.store.read("name.txt"))
    downloads, drawn_texts = tmp_path / "Downloads", []

    def confirm_dialog_on_draw(text, *arguments, **options):
        drawn_texts.append(text)
        if drawn_texts.count("Ada Quillfeather") == 1 and text == "Ada Quillfeather":
            assert not any(downloads.glob("*"))
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, scancode=0, mod=0))

    async def share_replay():
        desktop.host.share()

    monkeypatch.setattr(desktop.host.painter, "text", confirm_dialog_on_draw)
    desktop.run_async(share_replay())
    desktop.step()
    assert ("Ada Quillfeather" in drawn_texts, any(downloads.glob("*"))) == (True, is_exported)


def test_link_in_a_file_opens_the_game(unopened_desktop, tmp_path, monkeypatch):
    (tmp_path / "link").write_bytes(b"\xef\xbb\xbfhttps://example.org/#seed=41\r\n")
    monkeypatch.setenv("INPUTFRAME_LINK_FILE", str(tmp_path / "link"))
    monkeypatch.setenv("INPUTFRAME_SEED", "7")
    unopened_desktop.open_window()
    assert unopened_desktop.host.seed == 41


def test_crash_saves_its_replay_and_prints_the_path(unopened_desktop, tmp_path, capsys):
    class CrashTestControls(inputframe.InputFrame):
        go = inputframe.button("<Keyboard>/space")

    async def main():
        async with inputframe.connect(CrashTestControls) as host:
            unopened_desktop.keyboard.down("space")
            await host.next_frame()
            await host.store.write("name.txt", "Ada")
            await host.store.read("name.txt")
            host.log_event("named", hero="Quill")
            raise KeyError("injected failure")

    with pytest.raises(KeyError, match="injected failure"):
        unopened_desktop.run_async(main())
    replay = tmp_path / "config" / "probe" / f"crash{SUFFIX}"
    message = capsys.readouterr().err
    assert str(replay) in message
    assert "name.txt:\n    Ada" in message
    assert 'named {"hero": "Quill"}' in message
    [report_path] = replay.parent.glob("crash-reports/*")
    assert str(report_path) in message
    assert json.loads(report_path.read_bytes())["traceback"].endswith("'injected failure'\n")
    assert read_recorded_keys(replay) == read_recorded_keys(report_path) == ["<Keyboard>/space"]


def test_watched_file_is_reloaded_once_for_a_save(unopened_desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("INPUTFRAME_WATCH", "1")
    monkeypatch.setattr("inputframe._platforms.desktop.watcher._POLL_SECONDS", 0)
    unopened_desktop.open_window()
    (file := tmp_path / "rules.json").write_text("old")
    loaded_texts = []
    unopened_desktop.host.watch(file, lambda: loaded_texts.append(file.read_text()))
    for change_file in (lambda: None, file.unlink, lambda: file.write_text("newer")):
        change_file()
        for _ in range(4):
            unopened_desktop.step()
    assert loaded_texts == ["newer"]


def test_relative_paths_work_after_the_directory_is_recreated(
    unopened_desktop, tmp_path, monkeypatch
):
    monkeypatch.setenv("INPUTFRAME_WATCH", "1")
    monkeypatch.setattr("inputframe._platforms.desktop.watcher._POLL_SECONDS", 0)
    (directory := tmp_path / "game").mkdir()
    monkeypatch.chdir(directory)
    unopened_desktop.open_window()
    directory.rmdir()
    directory.mkdir()
    (directory / "rules.json").write_text("new")
    unopened_desktop.step()
    assert Path("rules.json").read_text() == "new"
