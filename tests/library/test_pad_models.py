"""Tests for rebinding and the mapping wizard, on seeded models of raw pads and triggers."""

import json
import random

import pytest

from inputframe import InputFrame, MemoryStore, RebindState, axis, button, vector
from inputframe._platform_api.device_adapters.pad_adapter import PadAdapter

SOUTH = 0
SEEDS = range(30)
STICK_TARGETS = [
    f"{side}Stick/{direction}" for side in ("left", "right") for direction in ("right", "down")
]
CONFIRM_REQUEST = "Hold the bottom button to save"


class JoystickControls(InputFrame):
    jump = button("<Joystick>/button1")
    throttle = axis("<Joystick>/axis8")
    look = vector("<Joystick>/hat")


class RawPadDriver:
    """Drives a `PadAdapter` as a platform does. `axes` holds the axis values at connection."""

    def __init__(self, game, axes=()):
        self.game = game
        self.axes = [dict(axes).get(index, 0.0) for index in range(8)]
        self.adapter = PadAdapter(
            game._platform.router, "Odd Pad", 0x79, standard=False, motor=None
        )
        for index, value in enumerate(self.axes):
            self.set_axis(index, value)
        self.adapter.set_button(SOUTH, 0)
        self.tap_buttons(SOUTH)

    def set_axis(self, index, value):
        self.axes[index] = value
        self.adapter.set_axes(index // 2, *self.axes[index // 2 * 2 :][:2])

    def move_axis(self, index, *values, wait_frames=20):
        for value in values:
            self.set_axis(index, value)
            self.game.step()
        self.game.step(wait_frames)

    def tap_buttons(self, *indexes, hold_frames=3):
        for index in indexes:
            self.adapter.set_button(index, 1)
            self.game.step(hold_frames)
            self.adapter.set_button(index, 0)
            self.game.step(12)

    def wait_for_step_timeouts(self, step_count):
        self.game.step(101 * step_count, dt=0.1)


class TriggerModel:
    """A random trigger on `axis_index`, which may also report as `button_index`."""

    def __init__(self, generator, axis_index, button_index):
        self.axis_index = axis_index
        self.rest = generator.choice([-1.0, 1.0])
        self.initial_value = generator.choice([0.0, self.rest])
        self.travel_frames = generator.choice([1, 1, 7, 12, 25])
        self.hold_frames = generator.choice([8, 20, 45])
        self.button_index = generator.choice([None, button_index])
        self.button_lag = generator.choice([-12, -4, -1, 0, 1, 4, 12])

    def press_trigger(self, pad, depth=1.0):
        self._move_trigger(pad, 0.0, depth)
        pad.game.step(self.hold_frames)

    def release_trigger(self, pad, depth=1.0):
        self._move_trigger(pad, depth, 0.0)
        pad.game.step(30)

    def _move_trigger(self, pad, start, end):
        for frame in range(min(self.button_lag, 0), max(self.button_lag + 1, self.travel_frames)):
            if 0 <= frame < self.travel_frames:
                depth = start + (end - start) * (frame + 1) / self.travel_frames
                pad.set_axis(self.axis_index, self.rest * (1 - 2 * depth))
            if frame == self.button_lag and self.button_index is not None:
                pad.adapter.set_button(self.button_index, end)
            pad.game.step()


@pytest.fixture
def joystick_game(start_headless):
    return start_headless(start_headless.create_main(actions=JoystickControls))


def read_action(game, action):
    value = game.controls.frame[action]
    return value if isinstance(value, float) else float(value.held)


@pytest.mark.parametrize("action", ["jump", "throttle"])
@pytest.mark.parametrize("seed", SEEDS)
def test_rebound_trigger_is_released_at_rest_and_held_when_pressed(joystick_game, seed, action):
    game, generator = joystick_game, random.Random(seed)
    trigger = TriggerModel(generator, generator.randrange(2, 7), 6)
    pad = RawPadDriver(game, {trigger.axis_index: trigger.initial_value})
    rebind = game.controls.rebind(action)
    game.step(5)
    partial_depth = generator.choice([0, 0.3, 0.5, 0.6])
    if trigger.travel_frames == 1:
        partial_depth = 0
    for depth in filter(None, (partial_depth, 1.0)):
        trigger.press_trigger(pad, depth)
        trigger.release_trigger(pad, depth)
    assert rebind.state is RebindState.DONE, vars(trigger)
    for _ in range(2):
        assert read_action(game, action) == 0, vars(trigger)
        trigger.press_trigger(pad)
        assert read_action(game, action) == 1, vars(trigger)
        trigger.release_trigger(pad)


@pytest.mark.parametrize("initial_value", [0.0, 0.02])
@pytest.mark.parametrize("values", [(1,), (0.8,), (0.3, 0.7, 1)])
@pytest.mark.parametrize("direction", [-1, 1])
@pytest.mark.parametrize("index", [0, 3])
@pytest.mark.parametrize("action", ["jump", "throttle"])
def test_rebind_captures_either_direction_of_a_stick(
    joystick_game, action, index, direction, values, initial_value
):
    pad = RawPadDriver(joystick_game, {index: initial_value})
    rebind = joystick_game.controls.rebind(action)
    pad.move_axis(index, *(direction * value for value in values))
    if initial_value or index == 0:
        assert rebind.state is RebindState.DONE, "an axis with a known rest needs no release"
    assert read_action(joystick_game, action) == 0
    pad.move_axis(index, direction * 0.3, initial_value)
    half = {1: "/positive", -1: "/negative"}[direction] if action == "jump" else ""
    assert str(rebind.control) == f"<Joystick>/axis{index + 1}{half}"


@pytest.mark.parametrize("rest", [-1, 1])
@pytest.mark.parametrize("action", ["jump", "look"])
def test_partial_pedal_press_on_the_stick_axes_is_not_captured(joystick_game, action, rest):
    pad = RawPadDriver(joystick_game, {1: rest})
    rebind = joystick_game.controls.rebind(action)
    pad.move_axis(1, 0.5 * rest, 0.1 * rest, 0.5 * rest, rest)
    assert rebind.state is RebindState.LISTENING


@pytest.mark.parametrize(("rest", "initial_value"), [(-1, -1), (1, 1), (-1, 0), (0, 0.02)])
def test_axis_held_at_the_start_of_a_rebind_requires_a_new_press(
    joystick_game, rest, initial_value
):
    pad, full_value = RawPadDriver(joystick_game, {2: initial_value}), -rest or 1
    pad.move_axis(2, full_value, wait_frames=2)
    rebind = joystick_game.controls.rebind("jump")
    joystick_game.step(10)
    pad.move_axis(2, rest)
    assert rebind.state is RebindState.LISTENING
    pad.move_axis(2, full_value)
    assert rebind.control.name == ("axis3/positive" if full_value > 0 else "axis3/negative")


def test_stick_held_while_its_pad_connects_is_not_classified_as_a_trigger(joystick_game):
    pad = RawPadDriver(joystick_game, {3: -1})
    pad.move_axis(3, 0)
    rebind = joystick_game.controls.rebind("jump")
    pad.move_axis(3, -1)
    assert rebind.control.name == "axis4/negative"


def test_pad_that_connects_during_a_rebind_has_its_button_captured(joystick_game):
    rebind = joystick_game.controls.rebind("throttle", scheme="Gamepad")
    RawPadDriver(joystick_game, {2: -1, 5: 1})
    assert rebind.control.name == "button1"


def complete_steps_before_triggers(pad):
    pad.tap_buttons(*range(8))
    for index in range(4):
        pad.move_axis(index, 0.4, 1)
        pad.move_axis(index, 0.3, 0)
    pad.tap_buttons(8, 9)


def read_mapping(game, store):
    game.step(5)
    (text,) = store.texts.values()
    return json.loads(text)["pads"]["0079:Odd Pad"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_each_trigger_completes_one_wizard_step(start_headless, seed):
    generator, store = random.Random(seed), MemoryStore()
    triggers = {
        "leftTrigger": TriggerModel(generator, 4, 14),
        "rightTrigger": TriggerModel(generator, 5, 15),
    }
    game = start_headless(store=store)
    pad = RawPadDriver(
        game, {trigger.axis_index: trigger.initial_value for trigger in triggers.values()}
    )
    complete_steps_before_triggers(pad)
    for trigger in triggers.values():
        for _ in range(generator.choice([1, 2])):
            trigger.press_trigger(pad)
            trigger.release_trigger(pad)
    pad.tap_buttons(10, 11, 12, 13)
    mapping = read_mapping(game, store)
    assert (len(mapping), mapping["select"][0], mapping["start"][0]) == (20, "button11", "button12")
    assert [mapping[target] for target in STICK_TARGETS] == [
        [f"axis{axis_number}", 0, 1] for axis_number in (1, 2, 3, 4)
    ]
    for target, trigger in triggers.items():
        if trigger.button_lag >= -4:
            assert mapping[target][0] == f"axis{trigger.axis_index + 1}", vars(trigger)
        trigger.press_trigger(pad)
        assert list(map(str, game.controls.raw.actuated())) == [f"<Gamepad>1/{target}"]
        trigger.release_trigger(pad)
        assert game.controls.raw.read(f"<Gamepad>/{target}") == 0


def test_two_buttons_that_report_one_press_complete_one_step(start_headless):
    pad = RawPadDriver(start_headless())
    pad.tap_buttons(SOUTH)
    pad.adapter.set_button(1, 1)
    pad.tap_buttons(2)
    assert "Press the left face button" in pad.game.texts


@pytest.fixture
def configured_pad(start_headless):
    """A pad with a complete stored set-up, on which the wizard has been started again."""
    store = MemoryStore()
    pad = RawPadDriver(start_headless(store=store))
    pad.store = store
    complete_steps_before_triggers(pad)
    pad.tap_buttons(*range(10, 16))
    pad.stored_mapping = read_mapping(pad.game, store)
    router = pad.game._platform.router
    pad.adapter.set_button(SOUTH, 1)
    pad.game.step()
    router.pad_to_set_up = router.raw_pads[1]
    pad.game.step()
    pad.adapter.set_button(SOUTH, 0)
    return pad


def press_escape(pad):
    tap_keys(pad, "escape")


def tap_keys(pad, *names):
    for name in names:
        for value in (1, 0):
            pad.game.submit(f"<Keyboard>/{name}", value)
            pad.game.step()


def tap_button_between_timeouts(pad):
    pad.wait_for_step_timeouts(1)
    pad.tap_buttons(*[1] * 25)
    pad.wait_for_step_timeouts(21)


def discard_if_asked(pad):
    pad.game.step(2)
    if "Discard" in pad.game.texts:
        tap_keys(pad, "leftArrow", "enter")


ABANDONMENTS = {
    "timeout": lambda pad: pad.wait_for_step_timeouts(21),
    "cancel": press_escape,
    "unplug": lambda pad: pad.adapter.disconnect_pad(),
    "taps after a timeout": tap_button_between_timeouts,
}


@pytest.mark.slow
@pytest.mark.parametrize("answer_count", [1, 8, 19])
@pytest.mark.parametrize("abandonment", ABANDONMENTS)
def test_incomplete_wizard_preserves_the_stored_mapping(configured_pad, abandonment, answer_count):
    pad = configured_pad
    pad.tap_buttons(*range(1, answer_count + 1))
    ABANDONMENTS[abandonment](pad)
    discard_if_asked(pad)
    assert read_mapping(pad.game, pad.store) == pad.stored_mapping
    assert "no change" in pad.game.announced[-1]


def test_press_that_started_the_wizard_is_not_held_afterwards(configured_pad):
    press_escape(configured_pad)
    configured_pad.game.step(3)
    configured_pad.adapter.set_button(SOUTH, 1)
    configured_pad.game.step()
    assert configured_pad.game.controls.frame.dash.pressed


@pytest.mark.parametrize("abandonment", ABANDONMENTS)
def test_incomplete_first_mapping_is_not_saved_and_the_wizard_reopens(start_headless, abandonment):
    store = MemoryStore()
    pad = RawPadDriver(start_headless(store=store))
    pad.tap_buttons(1)
    ABANDONMENTS[abandonment](pad)
    discard_if_asked(pad)
    pad.game.step(5)
    assert store.texts == {}
    assert "Press the bottom face button" in RawPadDriver(start_headless(store=store)).game.texts


def test_pad_with_two_buttons_finishes_by_skipping(start_headless):
    store = MemoryStore()
    pad = RawPadDriver(start_headless(store=store))
    pad.tap_buttons(SOUTH, 1, *[SOUTH] * 18)
    assert list(read_mapping(pad.game, store)) == ["buttonSouth", "buttonEast"]


def test_pad_with_two_buttons_finishes_by_waiting_and_confirming(configured_pad):
    pad = configured_pad
    pad.tap_buttons(SOUTH, 1)
    pad.wait_for_step_timeouts(18)
    assert CONFIRM_REQUEST in pad.game.texts
    pad.tap_buttons(SOUTH, hold_frames=65)
    assert list(read_mapping(pad.game, pad.store)) == ["buttonSouth", "buttonEast"]


def test_first_mapping_with_a_start_button_requires_no_confirmation(start_headless):
    store = MemoryStore()
    pad = RawPadDriver(start_headless(store=store))
    complete_steps_before_triggers(pad)
    pad.tap_buttons(10, 11, 12, 13)
    pad.wait_for_step_timeouts(2)
    assert len(read_mapping(pad.game, store)) == 18
