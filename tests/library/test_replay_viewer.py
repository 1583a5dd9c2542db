"""Tests for the replay viewer's seeking, restarting, end buttons and sharing."""

import itertools

import pytest

from inputframe import MemoryStore, Tunable
from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._platforms import replay_viewer
from inputframe._platforms.headless import HeadlessPlatform
from inputframe._platforms.playback import PlaybackPlatform
from inputframe._replay.links import format_replay_link, parse_fragment

DT = 0.05
FRAME_COUNT = 400
PHONE_SIZE = (360, 640)
TIMELINE_Y = 528
END_BUTTON_Y = 565


@pytest.fixture
def create_main(start_headless):
    async def handle_frame(host, frame):
        host.play_sound(b"wav")
        if frame.frame_index == 300:
            await host.store.read("name")

    tunables = {"luck": Tunable(1, 0, 5), "speed": Tunable(1, 0, 5)}
    return lambda: start_headless.create_main(handle_frame, tunables=tunables)


@pytest.fixture
def replay(start_headless, create_main):
    game = start_headless(
        create_main(), link="#seed=7&tune.luck=2", store=MemoryStore({"name": "Ada"})
    )
    game.step(FRAME_COUNT - game.frame()["frame_index"], dt=DT)
    return game.replay()


@pytest.fixture
def open_viewer(start_headless, create_main, replay, monkeypatch):
    """Return a function that opens `replay`. Each frame of a seek takes 1 ms of real time."""
    clock = itertools.count(step=0.001)
    monkeypatch.setattr(replay_viewer, "perf_counter", lambda: next(clock))

    def open_viewer(fields=""):
        link = format_replay_link("", replay) + fields
        return start_headless(create_main(), link=link, size=PHONE_SIZE)

    return open_viewer


def get_position(viewer):
    return viewer.host.__wrapped__.platform.seconds


def get_next_fields(viewer):
    return parse_fragment(viewer._platform.shell.link)


def tap_control(viewer, path):
    for value in (1, 0):
        viewer.submit(path, value)
        viewer.step()


def move_pointer(viewer, device, x, y, is_pressed):
    viewer.submit(f"{device}/position", (x, y))
    viewer.submit(f"{device}/{'leftButton' if device == '<Mouse>' else 'press'}", is_pressed)
    viewer.step()


def test_a_start_time_seeks_silently_with_progress_and_then_plays(open_viewer, monkeypatch):
    sounds = []
    monkeypatch.setattr(HeadlessPlatform, "play_sound", lambda *call: sounds.append(call))
    viewer = open_viewer("&t=15")

    viewer.step(2)
    assert any(text.startswith("Seeking to 0:15: ") for text in viewer.texts)
    assert (0 < get_position(viewer) < 15, sounds) == (True, [])
    viewer.step(20)

    assert 15 < get_position(viewer) < 15.4
    assert 0 < len(sounds) < 8


@pytest.mark.parametrize("value", ["-1", "nan", "soon"])
def test_an_invalid_start_time_is_reported_and_plays_from_the_start(open_viewer, value):
    viewer = open_viewer(f"&t={value}")
    viewer.step(3, dt=DT)
    assert get_position(viewer) < 1
    assert f"t must be a number of seconds, not '{value}'" in " ".join(viewer.texts)


@pytest.mark.parametrize("path", ["<Keyboard>/l", "<Gamepad>1/rightShoulder"])
def test_a_forward_skip_while_paused_stays_paused(open_viewer, path):
    viewer = open_viewer()
    viewer._platform.router.connect_pad("Pad")
    tap_control(viewer, "<Keyboard>/space")
    tap_control(viewer, path)
    viewer.step(60)
    assert get_position(viewer) == pytest.approx(5, abs=2 * DT)


def test_backward_skips_add_up_to_one_restart(open_viewer):
    viewer = open_viewer("&t=15")
    viewer.step(10)
    tap_control(viewer, "<Keyboard>/j")
    tap_control(viewer, "<Keyboard>/j")
    assert get_next_fields(viewer)["t"] == "15"
    viewer.step(40)
    assert float(get_next_fields(viewer)["t"]) == pytest.approx(5, abs=0.2)


@pytest.mark.parametrize("device", ["<Mouse>", "<Touchscreen>/touch0"])
def test_a_drag_on_the_timeline_seeks_on_release(open_viewer, device):
    viewer = open_viewer()
    move_pointer(viewer, device, 300, TIMELINE_Y, 1)
    move_pointer(viewer, device, 180, TIMELINE_Y - 200, 1)
    viewer.step(5)
    assert (get_position(viewer) < 1, "Go to 0:09" in viewer.texts) == (True, True)
    move_pointer(viewer, device, 180, TIMELINE_Y - 200, 0)
    viewer.step(6)
    assert get_position(viewer) == pytest.approx(10, abs=0.15)

    move_pointer(viewer, device, 95, TIMELINE_Y, 1)
    move_pointer(viewer, device, 95, TIMELINE_Y, 0)
    assert float(get_next_fields(viewer)["t"]) == pytest.approx(5, abs=0.1)


@pytest.fixture
def ended_viewer(open_viewer):
    viewer = open_viewer("&lang=en&t=999")
    viewer._platform.router.connect_pad("Pad")
    viewer.step(12)
    assert {"The replay has ended.", "Watch again", "Play this seed"} <= set(viewer.texts)
    return viewer


@pytest.mark.parametrize("path", ["<Keyboard>/enter", "<Keyboard>/r", "<Gamepad>1/buttonSouth"])
def test_watch_again_restarts_the_replay(ended_viewer, path):
    tap_control(ended_viewer, path)
    fields = get_next_fields(ended_viewer)
    assert (fields["t"], "replay" in fields) == ("0", True)


@pytest.mark.parametrize("device", ["keyboard", "pad", "<Mouse>", "<Touchscreen>/touch0"])
def test_play_this_seed_opens_the_seed_and_changed_tunables(ended_viewer, device):
    if device == "keyboard":
        tap_control(ended_viewer, "<Keyboard>/rightArrow")
        tap_control(ended_viewer, "<Keyboard>/space")
    elif device == "pad":
        tap_control(ended_viewer, "<Gamepad>1/dpad/right")
        tap_control(ended_viewer, "<Gamepad>1/buttonSouth")
    else:
        move_pointer(ended_viewer, device, 270, END_BUTTON_Y, 1)
    assert get_next_fields(ended_viewer) == {"seed": "7", "tune.luck": "2", "lang": "en"}


def test_the_bar_shows_the_playbacks_build_notice(open_viewer, monkeypatch):
    monkeypatch.setattr(PlaybackPlatform, "build_notice", "Another build.")
    viewer = open_viewer()
    viewer.step()
    assert "Another build." in viewer.texts


def test_a_seek_clips_the_frames_that_it_passes_and_shows_its_last_frame(open_viewer, monkeypatch):
    viewer = open_viewer("&t=2")
    clip_widths = []
    monkeypatch.setattr(
        NullPainter, "clip", lambda _, x, y, width, height: clip_widths.append(width)
    )
    tap_control(viewer, "<Keyboard>/space")
    clip_widths.clear()
    tap_control(viewer, "<Keyboard>/l")
    viewer.step(10)
    assert (len(clip_widths), any(clip_widths[:-1]), clip_widths[-1]) == (100, False, 1280)


def test_share_while_watching_has_the_whole_replay_and_its_saved_text(open_viewer, replay):
    viewer = open_viewer()
    viewer.step(5)
    assert viewer.replay() == replay
    assert "Ada" in viewer._platform.hooks.get_personal_text()
