"""Tests for gamepads, through the bridge's polling of a stubbed `navigator.getGamepads`."""

import pytest

from inputframe._model.controls import MAX_PADS, STANDARD_PAD_BUTTONS
from inputframe._platforms.browser.pad_id import parse_pad_id

LIVE_PAD = """
window.pad = { id: "xinput", index: 2, mapping: "standard", connected: true, timestamp: 0,
  buttons: Array.from({ length: 17 }, (_, i) => ({ value: Number(i === 0) })), axes: [0, 0, 0, 0] };
Object.defineProperty(navigator, "getGamepads", { value: () => [null, null, pad] });
"""


VIBRATION_ACTUATOR = """
window.effects = [];
pad.vibrationActuator = {
  async playEffect(...effect) { effects.push(effect); throw new DOMException("hidden page") },
  async reset() { effects.push("reset") },
}; 0"""


def test_every_standard_button_maps_to_its_control(instrumented_game):
    pad = instrumented_game.plug_pad()
    for index, name in enumerate(STANDARD_PAD_BUTTONS):
        pad.press(index)
        assert instrumented_game.get_held_controls() == [name]
        pad.release(index)


def test_triggers_and_sticks_are_analog_and_rounded(instrumented_game):
    pad = instrumented_game.plug_pad()
    pad.set("leftTrigger", 0.30004)
    pad.set("rightTrigger", 0.3)
    pad.tilt("leftStick", 0, -1)
    frame = instrumented_game.step()
    assert (frame["brake"], frame["fire"]["held"], frame["move"]) == (0.3, False, [0, -1])
    pad.tilt("leftStick", 0, 1)
    assert instrumented_game.step()["move"] == [0, 1]


def test_disconnection_emits_no_release_and_the_pad_reconnects_to_its_slot(instrumented_game):
    pad, other = (
        instrumented_game.plug_pad(),
        instrumented_game.plug_pad("Other (Vendor: 054c Product: 09cc)"),
    )
    pad.press("buttonSouth")
    pad.tilt("leftStick", 1, 0)
    instrumented_game.step()
    pad.unplug()
    frame = instrumented_game.step()
    assert (frame["jump"]["interrupted"], frame["jump"]["released"]) == (True, False)
    assert frame["move"] == [0, 0]

    pad.plug(3)
    pad.press("start")
    other.press("select")
    instrumented_game.step()
    assert instrumented_game.state()["actuated"] == ["<Gamepad>1/start", "<Gamepad>2/select"]


def test_trigger_held_through_a_blur_requires_a_new_press(instrumented_game):
    pad = instrumented_game.plug_pad()
    pad.press("rightTrigger")
    instrumented_game.step()
    instrumented_game.blur()
    assert instrumented_game.step()["fire"]["interrupted"]
    pad.set("rightTrigger", 0.98)
    assert instrumented_game.get_held_controls() == []
    pad.release("rightTrigger")
    assert not instrumented_game.step()["fire"]["released"]
    assert pad.tap("rightTrigger")["fire"]["pressed"]


def test_connected_pad_with_no_event_or_timestamp_is_detected_and_polled(instrumented_game):
    instrumented_game.page.evaluate(LIVE_PAD + "; 0")
    assert instrumented_game.step()["jump"]["pressed"], (
        "the first press on a new pad triggers its action"
    )
    instrumented_game.page.evaluate("pad.axes = [Infinity, -1, NaN, NaN]")
    frame = instrumented_game.step()
    assert (frame["move"], frame["aim"]) == ([0, -1], [0, 0])
    instrumented_game.page.evaluate("pad.id = 'another model'; pad.buttons[0].value = 0")
    assert instrumented_game.step()["jump"]["interrupted"]


def test_rumble_is_clamped_stops_on_a_blur_and_a_rejected_promise_is_ignored(instrumented_game):
    instrumented_game.page.evaluate(LIVE_PAD + VIBRATION_ACTUATOR)
    instrumented_game.step()
    assert instrumented_game.run_python("host.controls.rumble(3, 0.25, 60)") is True
    instrumented_game.blur()
    instrumented_game.step()
    effect = {"duration": 5000, "strongMagnitude": 1, "weakMagnitude": 0.25}
    assert instrumented_game.page.evaluate("effects") == [["dual-rumble", effect], "reset"]


@pytest.mark.parametrize("actuator", ["null", "{ effects: [], async playEffect() {} }"])
def test_rumble_returns_false_for_a_pad_without_motors(instrumented_game, actuator):
    instrumented_game.page.evaluate(f"{LIVE_PAD} pad.vibrationActuator = {actuator}; 0")
    instrumented_game.step()
    assert instrumented_game.run_python("host.controls.rumble(1, 1, 1)") is False


def test_pad_over_the_slot_limit_connects_when_a_slot_is_released(instrumented_game):
    pads = [instrumented_game.plug_pad(f"model {index}") for index in range(MAX_PADS + 1)]
    assert not pads[-1].tap("buttonSouth")["jump"]["pressed"]
    pads[0].unplug()
    assert pads[-1].tap("buttonSouth")["jump"]["pressed"]


def test_non_gamepad_device_is_assigned_no_slot_until_a_button_press(instrumented_game):
    instrumented_game.page.evaluate(LIVE_PAD + "pad.mapping = ''; pad.axes = [-1]")
    assert instrumented_game.get_held_controls() == []
    assert instrumented_game.run_python("len(host.controls.pads)") == 0
    instrumented_game.page.evaluate("pad.buttons[2].value = 1")
    assert instrumented_game.step()["raw_fire"]["pressed"]
    assert "button1" not in instrumented_game.get_held_controls(), "it was stuck from the start"


@pytest.mark.parametrize("value", ["() => { throw new DOMException('', 'SecurityError') }", "null"])
def test_denied_gamepad_permission_is_reported_once_and_keyboard_input_continues(
    instrumented_game, value
):
    instrumented_game.run_python(
        "import logging; messages = []\n"
        "logging.getLogger('inputframe').addFilter(lambda record: messages.append(record.msg))"
    )
    instrumented_game.page.evaluate(
        f"void Object.defineProperty(navigator, 'getGamepads', {{value: {value}}})"
    )
    assert instrumented_game.tap("Space")["jump"]["pressed"]
    assert instrumented_game.run_python("messages") == ["This page is not allowed to use gamepads."]


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ("Pad (2) (STANDARD GAMEPAD Vendor: 054c Product: 09cc)", ("Pad (2)", 0x054C)),
        ("USB Joystick (Vendor: 0079 Product: 0006)", ("USB Joystick", 0x79)),
        ("54c-ce6-DualSense", ("DualSense", 0x054C)),
        ("057E-2009-Pro Controller", ("Pro Controller", 0x057E)),
        ("DUALSHOCK 4 Extended Gamepad", ("DUALSHOCK 4", 0)),
        ("Xbox 360 Controller (XInput STANDARD GAMEPAD)", ("Xbox 360 Controller", 0)),
        ("xinput", ("xinput", 0)),
        ("", ("Gamepad", 0)),
    ],
)
def test_pad_model_is_parsed_from_each_browser_id_format(text, model):
    assert parse_pad_id(text) == model
