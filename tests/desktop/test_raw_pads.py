"""Tests for mapping a non-standard pad with the wizard, using only that pad, on both hosts."""

from pathlib import Path

import pytest

PARTY_GAME = Path(__file__).parents[1] / "browser" / "games" / "party"
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
HAT_AXIS_VALUES = {"up": -1, "right": -3 / 7, "down": 1 / 7, "left": 5 / 7, None: 3.28571}
SDL_HAT = {"up": 1, "right": 2, "down": 4, "left": 8, None: 0}
SOUTH, LEFT_TRIGGER, RIGHT_TRIGGER = 2, 2, 5


def set_dpad_on_two_axes(pad, direction_name):
    for axis, value in enumerate(DIRECTIONS.get(direction_name, (0, 0)), start=6):
        pad.set_axis(axis, value)


def set_dpad_on_one_axis(pad, direction_name):
    pad.set_axis(9, HAT_AXIS_VALUES[direction_name])


def set_dpad_on_hat(pad, direction_name):
    pad.set_hat(SDL_HAT[direction_name])


def complete_wizard(pad, set_dpad, trigger_values, step):
    """Complete every wizard step with `pad`, using `set_dpad` for the D-pad directions.

    `step()` advances until an axis is stable. `trigger_values` are the successive values of one
    trigger press.
    """

    def apply_values(set_value, *values):
        for value in values:
            set_value(value)
            step()

    def tap_buttons(*buttons):
        for button in buttons:
            apply_values(lambda value, button=button: pad.set(button, value), 1, 0)

    def move_axis(axis, *values):
        apply_values(lambda value: pad.set_axis(axis, value), *values)

    tap_buttons(0, SOUTH, 1, 3, 0)
    for direction_name in DIRECTIONS:
        apply_values(lambda direction_name: set_dpad(pad, direction_name), direction_name, None)
    for axis, full_value in ((0, 1), (1, -1), (3, 1), (4, 1)):  # axis 1 is inverted
        move_axis(axis, full_value, 0.02)
    tap_buttons(4, 5)
    move_axis(LEFT_TRIGGER, *trigger_values)
    move_axis(RIGHT_TRIGGER, *trigger_values)
    tap_buttons(8, 9, SOUTH, SOUTH)  # skip the two stick buttons


def assert_pad_is_mapped(pad, set_dpad, step):
    assert tap_south_button(pad, step)["jump"]["pressed"]
    pad.set_axis(0, 0)
    pad.set_axis(1, 1)
    frame = step()
    assert (frame["move"], frame["fire"]["held"]) == ([0, -1], False)
    for value, expected in ((1, True), (-1, False)):
        pad.set_axis(RIGHT_TRIGGER, value)
        assert step()["fire"]["held"] is expected
    for direction_name, direction in (*DIRECTIONS.items(), (None, (0, 0))):
        set_dpad(pad, direction_name)
        assert step()["choose"] == list(direction)


def tap_south_button(pad, step):
    pad.press(SOUTH)
    frame = step()
    pad.release(SOUTH)
    return frame


@pytest.mark.parametrize(
    ("set_dpad", "trigger_values"),
    [
        pytest.param(set_dpad_on_one_axis, (0, 0.1, 1, -1), id="trigger reads 0 until half pulled"),
        pytest.param(set_dpad_on_two_axes, (-0.98, 1, -1), id="trigger reads 0 until touched"),
    ],
)
def test_raw_pad_in_a_browser_is_mapped_plays_and_persists(open_game, set_dpad, trigger_values):
    def plug_raw_pad():
        pad = game.plug_pad("USB Joystick (Vendor: 0079 Product: 0006)", "", buttons=10, axes=10)
        set_dpad(pad, None)
        return pad

    game = open_game(PARTY_GAME)
    pad = plug_raw_pad()
    complete_wizard(pad, set_dpad, trigger_values, lambda: game.step(3, 0.1))
    game.step_until(lambda: not game.state()["saving"])
    assert_pad_is_mapped(pad, set_dpad, game.step)

    pad.unplug()
    game.reload()
    assert_pad_is_mapped(plug_raw_pad(), set_dpad, game.step)


@pytest.mark.parametrize("set_dpad", [set_dpad_on_two_axes, set_dpad_on_hat])
def test_raw_pad_on_the_desktop_is_mapped_plays_and_persists(
    unopened_desktop, monkeypatch, set_dpad
):
    monkeypatch.setattr("inputframe._platforms.desktop.platform.quantize_seconds", lambda _: 0.1)
    unopened_desktop.open_window(PARTY_GAME)
    pad = unopened_desktop.plug_pad(standard=False)
    # The wizard runs inside one `next_frame` call, so input must be sent between display flips.
    unopened_desktop.run_between_frames(
        lambda step: complete_wizard(pad, set_dpad, (0, 1, -1), lambda: [step() for _ in range(4)])
    )
    assert_pad_is_mapped(pad, set_dpad, unopened_desktop.step)

    unopened_desktop.close()
    unopened_desktop.open_window(PARTY_GAME)
    assert_pad_is_mapped(unopened_desktop.plug_pad(standard=False), set_dpad, unopened_desktop.step)


@pytest.mark.parametrize(("mapping", "buttons"), [("", 0), ("", 3), ("standard", 3)])
def test_non_gamepad_with_constant_and_drifting_axes_changes_no_slot_or_prompt(
    open_game, mapping, buttons
):
    game = open_game(PARTY_GAME)
    game.tap("Space")
    non_gamepad = game.plug_pad("Microphone", mapping, buttons=buttons, axes=3)
    for value in (-1, 1, 0.3):
        non_gamepad.set_axis(0, value)
        non_gamepad.set_axis(2, -1)
        assert game.step()["move"] == [0, 0]
    assert (game.state()["pads"], game.state()["prompt"]) == (0, "Space")


def test_non_gamepad_on_the_desktop_changes_no_slot_or_prompt(desktop):
    non_gamepad = desktop.plug_pad(standard=False)
    for value in (-1, 1, 0.3):
        non_gamepad.set_axis(0, value)
        assert desktop.get_held_controls() == []
    assert len(desktop.host.controls.pads) == 0
    assert str(desktop.host.controls.prompt("Jump")) == "Space"


def test_every_axis_and_hat_of_a_joystick_can_be_read(desktop):
    pad = desktop.plug_pad(standard=False)
    pad.set_hat(SDL_HAT["up"] | SDL_HAT["left"])
    pad.set_hat(SDL_HAT["down"], hat=1)
    pad.set_axis(8, 1)
    expected = ["axis3", "axis6", "axis9", "button17", "hat/left", "hat/up"]
    assert desktop.get_held_controls() == expected
