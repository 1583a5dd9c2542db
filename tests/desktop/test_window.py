"""Tests for sound playback, and file import and export."""

import io
import wave

import pygame
import pytest

from inputframe import StoreError


def import_file_after_event(desktop, event, limit=100):
    pygame.event.post(event)
    return desktop.run_async(desktop.host.__wrapped__.platform.import_file("bindings.json", limit))


def test_export_never_overwrites_and_import_defaults_to_the_exported_file(desktop, tmp_path):
    export_file = desktop.host.__wrapped__.platform.export_file
    export_file("bindings.json", "first")
    assert (
        import_file_after_event(desktop, pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
        == "first"
    )
    assert "bindings (1).json" in export_file("bindings.json", "second")
    assert (tmp_path / "Downloads" / "bindings.json").read_text() == "first"


def test_dropped_file_is_imported_within_its_limit(desktop, tmp_path):
    (tmp_path / "mine.json").write_bytes(b"\xef\xbb\xbf{}")
    drop_event = pygame.Event(pygame.DROPFILE, file=str(tmp_path / "mine.json"))
    assert import_file_after_event(desktop, drop_event) == "{}"
    with pytest.raises(StoreError, match="exceeds the limit"):
        import_file_after_event(desktop, drop_event, limit=4)
    with pytest.raises(StoreError, match="Cannot read"):
        import_file_after_event(desktop, pygame.Event(pygame.DROPFILE, file=str(tmp_path)))


def test_wheel_does_not_dismiss_an_import(desktop):
    desktop.host.__wrapped__.platform.export_file("bindings.json", "mine")
    desktop.mouse.wheel(0, 100)
    assert (
        import_file_after_event(desktop, pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
        == "mine"
    )


def test_escape_cancels_an_import_and_is_not_delivered_to_the_game(desktop):
    escape = pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, scancode=pygame.KSCAN_ESCAPE)
    assert import_file_after_event(desktop, escape) is None
    assert desktop.get_held_controls() == []


def test_sound_plays_and_an_invalid_one_is_reported_once(desktop, caplog):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(bytes(22050 * 20))
    desktop.host.play_sound(data.getvalue(), 0.5)
    assert pygame.mixer.Channel(0).get_busy()
    assert pygame.mixer.Channel(0).get_volume() == 0.5
    for _ in range(2):
        desktop.host.play_sound(b"not a sound")
    assert len(caplog.records) == 1


def test_game_runs_with_no_sound_device(desktop, monkeypatch, caplog):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    desktop.host.play_sound(b"")
    assert "no sound" in caplog.text


def test_sound_preserves_the_channel_count_of_the_games_mixer(desktop):
    pygame.mixer.init()
    pygame.mixer.set_num_channels(64)
    desktop.host.play_sound(b"", 0)
    assert pygame.mixer.get_num_channels() == 64
