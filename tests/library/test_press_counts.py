"""Tests that every press is counted in the frame of the press, and in exactly one fixed step."""

import pickle
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inputframe import ButtonState, InputFrame, StepReader, button, vector


class PressCountControls(InputFrame):
    jump = button("<Keyboard>/space")
    dash = button("<Keyboard>/d", interactions="buffer")
    next_item = button("<Mouse>/scroll/down")
    move = vector("<Gamepad>/leftStick")
    navigate = vector("<Gamepad>/dpad", interactions="repeat")


@pytest.fixture
def controls(create_input):
    return create_input(PressCountControls)


@pytest.mark.parametrize("notch_count", [1, 3, 50])
def test_press_count_is_the_number_of_wheel_notches(controls, notch_count):
    controls.set_control("mouse/scroll", (0, notch_count))
    assert [controls.step_frame().next_item.press_count for _ in range(3)] == [notch_count, 0, 0]


@pytest.mark.parametrize(("key", "action"), [("space", "jump"), ("d", "dash")])
def test_press_count_is_the_number_of_taps_between_frames(controls, key, action):
    states = [
        controls.tap_control(key).tap_control(key).press_controls(key).step_frame()[action],
        controls.step_frame()[action],
    ]
    states += [
        controls.release_controls(key).step_frame()[action],
        controls.tap_control(key).step_frame()[action],
    ]
    assert [state.press_count for state in states] == [3, 0, 0, 1]


def test_press_count_is_preserved_by_pickling_and_absent_from_plain_data(controls):
    frame = controls.tap_control("space").tap_control("space").step_frame()
    assert pickle.loads(pickle.dumps(frame.jump)).press_count == 2
    assert "press_count" not in frame.to_data()["jump"]


def test_constructor_keeps_pressed_and_press_count_consistent():
    assert (ButtonState().press_count, ButtonState(pressed=True).press_count) == (0, 1)
    assert ButtonState(press_count=2).pressed
    assert ButtonState(press_count=2) != ButtonState(pressed=True)


@pytest.mark.parametrize(("frame_count", "taps_per_frame"), [(50, 1), (1, 50), (100, 3)])
def test_every_tap_reaches_one_step(controls, frame_count, taps_per_frame):
    reader = StepReader(controls.frame)
    for _ in range(frame_count):
        for _ in range(taps_per_frame):
            controls.tap_control("space")
        reader.push(controls.step_frame())
    states = [reader.take().jump for _ in range(400)]
    tap_count = frame_count * taps_per_frame
    expected = [True] * tap_count + [False] * (400 - tap_count)
    for flag in ("press_count", "released", "started", "performed", "canceled"):
        assert [getattr(state, flag) for state in states] == expected, flag


def test_every_perform_of_an_interaction_reaches_one_step(controls):
    reader = StepReader(controls.frame)
    for _ in range(50):
        reader.push(controls.tap_control("d").step_frame())
    statuses = [reader.take().dash.status for _ in range(60)]
    assert [status.interaction for status in statuses if status.performed] == ["buffer"] * 50


def test_two_presses_of_a_direction_reach_two_steps(controls):
    reader = StepReader(controls.frame)
    for direction in ("up", "left"):
        reader.push(controls.tap_control(f"pad/dpad/{direction}").step_frame())
    values = [reader.take().status("navigate").value for _ in range(3)]
    assert values == [(0, -1), (-1, 0), None]


def test_backlog_of_one_button_delays_no_other_action(controls):
    reader = StepReader(controls.frame)
    reader.push(controls.set_control("mouse/scroll", (0, 10)).step_frame())
    reader.take()
    reader.push(controls.press_controls("space").set_control("pad/leftStick", (1, 0)).step_frame())
    step = reader.take()
    assert (step.next_item.pressed, step.jump.pressed, step.move) == (True, True, (1, 0))


def test_memory_is_bounded_through_a_pause(controls):
    reader = StepReader(controls.frame)
    sizes = []
    tracemalloc.start()
    try:
        for _ in range(2):
            for _ in range(1000):
                reader.push(controls.tap_control("space").step_frame())
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 20_000
    assert sum(reader.take().jump.pressed for _ in range(2100)) == 2000


EVENTS = st.lists(
    st.sampled_from(["press", "release", "press", "release", "interrupt"]), max_size=8
)


@given(st.lists(st.tuples(EVENTS, st.sampled_from([0, 0, 0, 1, 2])), max_size=60))
def test_step_press_and_end_counts_match_for_any_events(create_input, frames):
    controls = create_input(PressCountControls)
    reader, presses, states = StepReader(controls.frame), [], []
    controls.on("jump", performed=presses.append)
    for events, step_count in frames:
        for event in events:
            if event == "interrupt":
                controls.interrupt()
            else:
                getattr(controls, f"{event}_controls")("space")
        reader.push(controls.step_frame())
        states += [reader.take().jump for _ in range(step_count)]
    states += [reader.take().jump for _ in range(len(presses) + len(frames) + 1)]
    assert sum(state.pressed for state in states) == len(presses)
    held = False
    for state in states:
        assert state.held == held + state.press_count - state.released - state.interrupted
        held = state.held
    assert held == controls.frame.jump.held
