"""Tests for keyboard, mouse, touch and gamepad events, from SDL's queue to the frame."""

from zlib import crc32

import pygame
import pytest

from inputframe._model.controls import STANDARD_PAD_BUTTONS


def test_tap_between_two_frames_reports_both_edges(desktop):
    desktop.keyboard.down("space")
    desktop.keyboard.up("space")
    jump = desktop.step()["jump"]
    assert (jump["pressed"], jump["released"], jump["held"]) == (True, True, False)


def test_sdl_key_ups_on_focus_loss_interrupt_instead_of_releasing(desktop):
    desktop.keyboard.down("space")
    desktop.step()
    desktop.keyboard.up("space")
    desktop.blur()
    jump = desktop.step()["jump"]
    assert (jump["interrupted"], jump["released"]) == (True, False)
    assert (desktop.host.disturbed, desktop.host.focused) == (True, False)
    desktop.keyboard.down("space")
    assert desktop.step()["jump"]["pressed"]
    assert not desktop.host.disturbed


def test_each_mouse_button_maps_to_one_control_and_the_wheel_to_none(desktop):
    for button in ("left", "right", "middle", "back", "forward"):
        desktop.mouse.down(button)
        assert desktop.get_held_controls() == [f"{button}Button"]
        desktop.mouse.up(button)
    desktop.mouse.wheel(0, 100)
    frame = desktop.step()
    assert (frame["scroll"], frame["next_tool"]["pressed"]) == ([0, 1], True)
    assert desktop.get_held_controls() == []


def test_fractional_trackpad_deltas_accumulate_although_pygame_truncates_them(desktop):
    presses = []
    for _ in range(8):
        desktop.mouse.wheel(0, 25)
        presses.append(desktop.step()["next_tool"]["pressed"])
    assert presses == [False, False, False, True] * 2


def test_touch_position_is_scaled_to_the_window(desktop):
    pygame.event.post(pygame.Event(pygame.FINGERDOWN, finger_id=41, x=0.5, y=1))
    assert desktop.get_held_controls() == ["touch0/press"]
    width, height = desktop.host.size
    assert desktop.host.controls.raw.read("<Touchscreen>/touch0/position") == (width / 2, height)


def test_every_controller_button_maps_to_its_control(desktop):
    pad = desktop.plug_pad()
    for name in STANDARD_PAD_BUTTONS[:-1]:
        pad.press(name)
        assert desktop.get_held_controls() == [name]
        pad.release(name)


def test_disconnection_emits_no_release_and_the_pad_reconnects_to_its_slot(desktop):
    pad = desktop.plug_pad()
    pad.press("buttonSouth")
    pad.tilt("leftStick", 0, -1)
    assert desktop.step()["move"] == [0, -1]
    pad.unplug()
    frame = desktop.step()
    assert (frame["jump"]["interrupted"], frame["jump"]["released"]) == (True, False)
    assert frame["move"] == [0, 0]

    desktop.plug_pad().press("buttonSouth")
    assert desktop.step()["jump"]["pressed"]
    assert len(desktop.host.controls.pads) == 1


def test_pad_with_no_known_layout_is_a_joystick(desktop):
    pad = desktop.plug_pad(standard=False)
    pad.press("buttonWest")
    assert desktop.step()["raw_fire"]["pressed"]
    pad.tilt("leftStick", 1, 0)
    desktop.step()
    assert desktop.host.controls.raw.read("<Joystick>/stick") == (1, 0)


def test_rumble_runs_the_motors_until_the_focus_is_lost(desktop):
    pad = desktop.plug_pad(motors=True)
    assert desktop.host.controls.rumble(1, 0.2, 5)
    assert pad.speeds[-1] == (65535, 13107)
    desktop.blur()
    desktop.step()
    assert pad.speeds[-1] == (0, 0)


def test_rumble_shorter_than_a_millisecond_still_ends(desktop):
    pad = desktop.plug_pad(motors=True)
    assert desktop.host.controls.rumble(1, 1, 0.0001)
    for _ in range(3):
        desktop.step()
    assert pad.speeds[-2:] == [(65535, 65535), (0, 0)]


def test_rumble_returns_false_for_a_pad_without_motors(desktop):
    desktop.plug_pad()
    assert not desktop.host.controls.rumble(1, 1, 1)


def test_closing_the_window_ends_the_game(desktop):
    pygame.event.post(pygame.Event(pygame.QUIT))
    with pytest.raises(SystemExit):
        desktop.step()


@pytest.mark.parametrize(("text", "seed"), [("7", 7), (" 42\n", 42), ("island", crc32(b"island"))])
def test_seed_is_read_from_the_environment(unopened_desktop, monkeypatch, text, seed):
    monkeypatch.setenv("INPUTFRAME_SEED", text)
    unopened_desktop.open_window()
    assert unopened_desktop.host.seed == seed
