import copy
import math
import pickle

import pygame
import pytest

from inputframe import WASD, ButtonState, Input, InputFrame, StepReader, Vec2, axis, button, vector


class FrameTestControls(InputFrame):
    jump = button("<Keyboard>/space", "<Gamepad>/buttonSouth")
    move = vector(WASD, "<Gamepad>/leftStick", "<Gamepad>/dpad")
    look = vector("<Mouse>/delta")
    point = vector("<Pointer>/position")
    zoom = axis("<Mouse>/scroll/y")
    next_item = button("<Mouse>/scroll/down")


@pytest.fixture
def controls(create_input):
    return create_input(FrameTestControls)


def get_flags(state):
    return {name for name in ("pressed", "held", "released", "interrupted") if getattr(state, name)}


def test_a_press_is_pressed_once_then_held_then_released_once(controls):
    states = [
        controls.press_controls("space").step_frame(0.25).jump,
        controls.step_frame(0.25).jump,
    ]
    states += [controls.release_controls("space").step_frame(0.5).jump, controls.step_frame().jump]
    assert [get_flags(state) for state in states] == [
        {"pressed", "held"},
        {"held"},
        {"released"},
        set(),
    ]
    assert [state.held_for for state in states] == [0, 0.25, 0.75, 0]
    assert states[-1] == ButtonState()


def test_a_tap_between_two_frames_is_not_lost(controls):
    assert get_flags(controls.tap_control("space").step_frame().jump) == {"pressed", "released"}


def test_a_release_and_a_new_press_between_two_frames_report_both_edges(controls):
    controls.press_controls("space").step_frame()
    state = controls.release_controls("space").press_controls("space").step_frame().jump
    assert (get_flags(state), state.held_for) == ({"pressed", "held", "released"}, 0)
    assert get_flags(controls.step_frame().jump) == {"held"}


def test_key_repeat_produces_no_edge(controls):
    controls.press_controls("space").step_frame()
    assert get_flags(controls.press_controls("space", "space").step_frame().jump) == {"held"}


def test_a_button_raises_when_used_as_a_bool(controls):
    with pytest.raises(TypeError, match=r"\.pressed"):
        bool(controls.step_frame().jump)


def test_a_retained_frame_is_immutable(controls):
    retained_frame = controls.press_controls("space", "w").step_frame()
    before = retained_frame.to_data()
    controls.claim("jump")
    controls.release_controls("w").press_controls("pad/south").step_frame()
    assert retained_frame.to_data() == before
    assert controls.step_frame().frame_index == retained_frame.frame_index + 2
    for target, name in (
        (retained_frame, "jump"),
        (retained_frame, "frame_index"),
        (retained_frame.jump, "held"),
        (retained_frame.jump, "held_for"),
        (retained_frame.move, "x"),
    ):
        with pytest.raises(AttributeError):
            setattr(target, name, 1)


def test_a_frame_is_an_instance_of_its_class_and_can_be_copied(controls):
    frame = controls.press_controls("space").step_frame()
    assert (type(frame), isinstance(controls.step_frame().jump, ButtonState)) == (
        FrameTestControls,
        True,
    )
    assert copy.copy(frame) == pickle.loads(pickle.dumps(frame)) == frame != controls.frame


@pytest.mark.parametrize(
    "interrupt",
    [
        Input.interrupt,
        lambda controls: controls.disconnect_pad(1),
        lambda controls: controls.disable("Player"),
    ],
)
def test_an_interrupted_hold_is_never_released(controls, interrupt):
    controls.press_controls("pad/south").set_control("pad/leftStick", (1, 0)).step_frame()
    interrupt(controls)
    frame = controls.step_frame()
    assert (get_flags(frame.jump), frame.move) == ({"interrupted"}, (0, 0))
    assert get_flags(controls.release_controls("pad/south").step_frame().jump) == set()


def test_an_interruption_can_be_limited_to_one_device(controls):
    controls.press_controls("space").set_control("pad/leftStick", (1, 0)).interrupt("<Gamepad>")
    frame = controls.step_frame()
    assert (frame.jump.held, frame.move) == (True, (0, 0))


def test_delta_accumulates_and_resets_while_position_persists(controls):
    controls.set_control("mouse/delta", (3, 1)).set_control("mouse/delta", (4, -3)).set_control(
        "mouse/position", (5, 6)
    )
    first, second = controls.step_frame(), controls.step_frame()
    assert (first.look, second.look, second.point) == ((7, -2), (0, 0), (5, 6))
    controls.interrupt()
    assert controls.step_frame().point == (5, 6)


def test_the_pointer_position_is_that_of_the_last_moved_device(controls):
    controls.set_control("mouse/position", (900, 900)).set_control(
        "<Touchscreen>/touch0/position", (1, 2)
    )
    assert controls.step_frame().point == (1, 2)


def test_each_wheel_notch_is_one_press(controls):
    assert [
        controls.set_control("mouse/scroll", (0, 1)).step_frame().next_item.pressed
        for _ in range(3)
    ] == [True] * 3
    assert (controls.step_frame().zoom, get_flags(controls.step_frame().next_item)) == (0, set())


def test_a_trackpad_presses_once_for_each_whole_notch(controls):
    presses = [
        controls.set_control("mouse/scroll", (0, 0.1)).step_frame().next_item.pressed
        for _ in range(30)
    ]
    assert [index for index, pressed in enumerate(presses) if pressed] == [9, 19, 29]


@pytest.mark.parametrize(
    ("path", "value"), [("w", 1), ("pad/dpad/up", 1), ("pad/leftStick", (0, -1))]
)
def test_up_is_negative_y(controls, path, value):
    assert controls.set_control(path, value).step_frame().move == (0, -1)


def test_a_vector_supports_arithmetic_and_works_as_a_pygame_coordinate():
    move = Vec2(3, 4)
    assert (move * 2, 2 * move, move + move, (1, 1) - move, -move / 2) == (
        (6, 8), (6, 8), (6, 8), (-2, -3), (-1.5, -2)
    )  # fmt: skip
    assert (bool(Vec2()), bool(move), move.length()) == (False, True, 5)
    assert pygame.Rect(move, (1, 1)).move(move).topleft == pygame.Vector2(move) * 2


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, 1e308])
def test_frames_contain_only_finite_numbers(controls, value):
    controls.press_controls("space").step_frame()
    for path in ("pad/leftStick", "mouse/delta", "mouse/delta", "mouse/position", "mouse/scroll"):
        controls.set_control(path, (value, value))
    frame = controls.set_control("pad/south", value).step_frame(-1 if value == 1e308 else value)
    assert all(map(math.isfinite, (*frame.move, *frame.look, *frame.point, frame.zoom)))
    assert frame.jump.held_for == 0


def test_a_value_of_the_wrong_type_is_rejected_on_submit(controls):
    with pytest.raises(TypeError, match=r"<Gamepad>/leftStick does not accept the value 1\.0"):
        controls.press_controls("pad/leftStick")


def test_actions_are_found_by_qualified_name_unqualified_name_or_attribute(controls):
    frame = controls.press_controls("space").step_frame()
    assert frame["Player/Jump"] is frame["jump"] is frame[FrameTestControls.jump] is frame.jump
    assert frame["NextItem"] is frame.get("next_item") is frame.next_item
    assert frame.get("Nothing") is None
    with pytest.raises(
        KeyError, match="FrameTestControls has no action 'Jmup'; did you mean 'Player/Jump'"
    ):
        frame["Jmup"]


def test_an_unqualified_name_in_two_maps_is_ambiguous(create_input):
    frame = create_input(
        a=button(name="Cancel", map="Build"), b=button(name="Cancel", map="UI")
    ).step_frame()
    with pytest.raises(KeyError, match="use 'Build/Cancel' or 'UI/Cancel'"):
        frame["Cancel"]


def test_a_subclass_inherits_actions(create_input):
    class ExtendedControls(FrameTestControls):
        fire = button("<Keyboard>/f")

    frame = create_input(ExtendedControls).press_controls("f", "space").step_frame()
    assert (frame.fire.held, frame.jump.held) == (True, True)


def test_a_fixed_step_gets_an_edge_from_a_frame_that_ran_no_step(controls):
    reader = StepReader(controls.frame)
    reader.push(controls.press_controls("space").set_control("mouse/delta", (1, 0)).step_frame())
    reader.push(controls.set_control("mouse/delta", (2, 0)).step_frame())
    first, second = reader.take(), reader.take()
    assert (get_flags(first.jump), first.look) == ({"pressed", "held"}, (3, 0))
    assert (get_flags(second.jump), second.look) == ({"held"}, (0, 0))


def test_two_taps_with_no_step_between_them_reach_two_steps(controls):
    reader = StepReader(controls.frame)
    for _ in range(2):
        reader.push(controls.tap_control("space").step_frame())
    assert [reader.take().jump.pressed for _ in range(3)] == [True, True, False]


def test_a_large_scroll_delta_is_clamped_to_100_presses(controls):
    events = controls.record_events("next_item")
    controls.set_control("mouse/scroll", (0, 900)).step_frame()
    assert sum(event.moment == "performed" for event in events) == 100


def test_time_advances_only_by_the_dt_passed_to_update(controls):
    controls.press_controls("space").step_frame()
    assert [controls.step_frame(dt).jump.held_for for dt in (0, 0, 0)] == [0, 0, 0]


def test_a_vector_with_one_nonzero_component_is_truthy():
    assert (bool(Vec2(1, 0)), bool(Vec2(0, -1))) == (True, True)


def test_a_fixed_step_gets_an_interruption_from_a_frame_that_ran_no_step(controls):
    reader = StepReader(controls.press_controls("space").step_frame())
    controls.interrupt()
    reader.push(controls.step_frame())
    reader.push(controls.step_frame())
    assert [get_flags(reader.take().jump) for _ in range(2)] == [{"interrupted"}, set()]


@pytest.mark.parametrize("result", [math.nan, math.inf])
def test_a_custom_processor_cannot_put_a_non_finite_value_in_a_frame(create_input, result):
    controls = create_input(x=axis("<Keyboard>/a", processors=lambda value: result))
    assert controls.press_controls("a").step_frame().x == 0
