import math

import pytest
from pytest import approx  # noqa: PT013

from inputframe import (
    WASD,
    DirectionMode,
    Vec2,
    axis,
    bind,
    button,
    chord,
    directions,
    opposites,
    vector,
)
from inputframe.processors import Curve, Scale

STICK = "<Gamepad>/leftStick"
KEYS = [f"<Keyboard>/{key}" for key in "wsad"]


def test_opposites_cancel_and_a_part_can_have_several_controls(create_input):
    controls = create_input(
        x=axis(opposites(["<Keyboard>/a", "<Keyboard>/j"], "<Gamepad>/rightTrigger"))
    )
    assert controls.press_controls("a", "j").step_frame().x == -1
    assert controls.set_control("pad/rightTrigger", 0.25).step_frame().x == -0.75
    assert controls.press_controls("pad/rightTrigger").step_frame().x == 0


def test_an_axis_composite_accepts_a_range_and_a_precedence(create_input):
    controls = create_input(
        x=axis(opposites(*KEYS[2:], min_value=-0.1, max_value=3, which_side_wins="positive"))
    )
    assert (
        controls.press_controls("a").step_frame().x,
        controls.press_controls("d").step_frame().x,
    ) == (-0.1, 3)


def test_binding_values_are_not_summed_and_the_active_binding_can_be_queried(create_input):
    controls = create_input(move=vector(WASD, STICK))
    assert controls.press_controls("d").set_control(STICK, (1, 0)).step_frame().move == (1, 0)
    assert controls.set_control(STICK, (-0.5, 0)).step_frame().move == (1, 0)
    assert controls.binding_of("move").path == "<Keyboard>/d"
    assert controls.release_controls("d").step_frame().move.x < 0
    assert str(controls.control_of("move")) == "<Gamepad>1/leftStick"


def test_releasing_one_binding_while_another_holds_does_not_release_the_action(create_input):
    controls = create_input(go=button("<Keyboard>/a", "<Keyboard>/b"))
    controls.press_controls("a").step_frame()
    state = controls.press_controls("b").release_controls("a").step_frame().go
    assert (state.pressed, state.held, state.released) == (False, True, False)


def test_a_diagonal_is_clamped_as_a_vector_but_not_per_axis(create_input):
    controls = create_input(move=vector(WASD, STICK))
    frame = controls.press_controls("w", "d").step_frame()
    assert (frame.move, frame.per_axis("move")) == (approx((0.7071, -0.7071), abs=1e-4), (1, -1))
    frame = controls.release_controls("w", "d").set_control(STICK, (0.5, 0.5)).step_frame()
    assert frame.move == frame.per_axis("move") != (0, 0)


def test_length_clamping_precedes_processors_and_skips_motion_and_digital_mode(create_input):
    controls = create_input(
        fast=vector(WASD, processors="scale(factor=10)"),
        square=vector(directions(*KEYS, mode=DirectionMode.DIGITAL)),
        look=vector("<Mouse>/delta"),
    )
    frame = controls.press_controls("s", "d").set_control("mouse/delta", (30, 40)).step_frame()
    assert (frame.fast.length(), frame.square, frame.look) == (approx(10), (1, 1), (30, 40))


@pytest.mark.parametrize(
    ("mode", "expected"), [(DirectionMode.ANALOG, 0.6), (DirectionMode.DIGITAL_NORMALIZED, 1)]
)
def test_only_the_analog_mode_preserves_a_trigger_value(create_input, mode, expected):
    controls = create_input(move=vector(directions(*KEYS[:3], "<Gamepad>/rightTrigger", mode=mode)))
    assert controls.set_control("pad/rightTrigger", 0.6).step_frame().move == (expected, 0)


@pytest.mark.parametrize(
    ("tilt", "expected"), [(0.1, 0), (0.525, 0.5), (-0.525, -0.5), (0.95, 1), (1, 1)]
)
def test_a_stick_gets_exactly_one_dead_zone(create_input, tilt, expected):
    controls = create_input(
        default=vector(STICK),
        of_binding=vector(bind(STICK, processors="stickDeadzone")),
        of_action=vector(STICK, processors="stickDeadzone"),
        one_axis=axis(f"{STICK}/x"),
    )
    frame = controls.set_control(STICK, (tilt, 0)).step_frame()
    assert [frame.default.x, frame.of_binding.x, frame.of_action.x, frame.one_axis] == approx(
        [expected] * 4
    )


def test_a_stick_dead_zone_is_radial(create_input):
    assert create_input(move=vector(STICK)).set_control(STICK, (0.1, 0.9)).step_frame().move.x > 0.1


@pytest.mark.parametrize(
    ("processors", "expected"),
    [
        ("invert", (-3, 4)),
        ("InvertVector2(invertX=false)", (3, 4)),
        ("scale(factor=2);clamp(min=-5,max=5)", (5, -5)),
        ("clamp(min=-5,max=5), scale(factor=2)", (6, -8)),
        ("clamp(max=1)", (0.6, -0.8)),
        ("ScaleVector2(x=0)", (0, -4)),
        ("normalize", (0.6, -0.8)),
        ("scale(factor=0.1),normalize", (0.3, -0.4)),
        ("scale(factor=0.1),NormalizeVector2", (0.6, -0.8)),
        ("normalize(min=-5,max=5,zero=-5)", (0.8, 0.1)),
        ("scale(factor=0.1),axisDeadzone(min=0.35,max=0.45)", (0, -0.5)),
        ("curve", (15, -20)),
        ([Scale(2), lambda value: (value.y, value.x)], (-8, 6)),
        (lambda value: (math.nan, 1), (0, 0)),
    ],
)
def test_processors_apply_in_sequence(create_input, processors, expected):
    look = (
        create_input(look=vector("<Mouse>/delta", processors=processors))
        .set_control("mouse/delta", (3, -4))
        .step_frame()
        .look
    )
    assert (type(look), look) == (Vec2, approx(expected))


@pytest.mark.parametrize("exponent", [0.5, 1.7, 3])
def test_curve_raises_the_value_to_its_exponent(exponent):
    assert Curve(exponent)(-0.3) == approx(-(0.3**exponent))


def test_no_processor_changes_a_resting_value(create_input):
    controls = create_input(x=axis("<Keyboard>/a", processors="clamp(min=0.6)"))
    assert (controls.step_frame().x, controls.tap_control("a").step_frame().x) == (0, 0)


def test_a_trigger_threshold_has_hysteresis(create_input):
    controls = create_input(
        go=button(bind("<Gamepad>/rightTrigger", interactions="press(pressPoint=0.8)"))
    )
    events = controls.record_events("go")
    held = [
        controls.set_control("pad/rightTrigger", value).step_frame().go.held
        for value in (0.79, 0.8, 0.61, 0.8, 0.59)
    ]
    assert held == [False, True, True, True, False]
    assert [event.moment for event in events] == ["started", "performed", "canceled"]


@pytest.fixture
def shortcuts(create_input):
    return create_input(
        save=button(chord("<Keyboard>/ctrl", "<Keyboard>/s")),
        save_as=button(chord("<Keyboard>/ctrl", "<Keyboard>/shift", "<Keyboard>/s")),
        stop=button("<Keyboard>/s"),
        sprint=button("<Keyboard>/shift"),
        move=vector(WASD),
    )


def get_active_actions(frame):
    return {name for name in ("save", "save_as", "stop", "sprint") if frame[name].held} | (
        {"move"} if frame.move else set()
    )


def test_the_longer_chord_takes_precedence(shortcuts):
    assert get_active_actions(shortcuts.press_controls("leftCtrl", "s").step_frame()) == {"save"}
    assert get_active_actions(
        shortcuts.release_controls("s").press_controls("rightShift", "s").step_frame()
    ) == {
        "save_as",
        "sprint",
    }


def test_a_modifier_suppresses_no_other_key(shortcuts):
    assert get_active_actions(
        shortcuts.press_controls("leftCtrl", "leftShift", "w").step_frame()
    ) == {
        "move",
        "sprint",
    }


def test_releasing_the_modifier_first_does_not_trigger_the_shorter_chord(shortcuts):
    shortcuts.press_controls("leftCtrl", "s").step_frame()
    frame = shortcuts.release_controls("leftCtrl").step_frame()
    assert (get_active_actions(frame), frame.save.released) == (set(), True)
    assert get_active_actions(shortcuts.release_controls("s").press_controls("s").step_frame()) == {
        "stop",
        "move",
    }


def test_a_keyboard_modifier_pressed_late_does_not_complete_a_chord(shortcuts):
    assert get_active_actions(shortcuts.press_controls("s", "leftCtrl").step_frame()) == {
        "stop",
        "move",
    }


def test_a_pad_chord_accepts_any_order_and_interrupts_the_shorter_chord(create_input):
    controls = create_input(
        jump=button("<Gamepad>/south"),
        leap=button(chord("<Gamepad>/leftShoulder", "<Gamepad>/south")),
    )
    controls.press_controls("pad/south").step_frame()
    frame = controls.press_controls("pad/leftShoulder").step_frame()
    assert (frame.leap.pressed, frame.jump.interrupted, frame.jump.released) == (True, True, False)


def test_a_chord_in_a_disabled_map_blocks_nothing(create_input):
    controls = create_input(
        save=button(chord("<Keyboard>/ctrl", "<Keyboard>/s"), map="Editor"),
        stop=button("<Keyboard>/s"),
    )
    controls.disable("Editor")
    assert controls.press_controls("leftCtrl", "s").step_frame().stop.pressed


def test_a_chord_can_gate_motion(create_input):
    controls = create_input(orbit=vector(chord("<Mouse>/rightButton", "<Mouse>/delta")))
    assert controls.set_control("mouse/delta", (5, 0)).step_frame().orbit == (0, 0)
    assert controls.press_controls("mouse/right").set_control(
        "mouse/delta", (5, 0)
    ).step_frame().orbit == (5, 0)


def test_a_composite_part_is_clamped_to_one(create_input):
    scaled_binding = bind("<Keyboard>/d", processors="scale(factor=5)")
    assert (
        create_input(x=axis(opposites("<Keyboard>/a", scaled_binding)))
        .press_controls("a", "d")
        .step_frame()
        .x
        == 0
    )


def test_a_chord_blocks_only_its_strict_subsets(create_input):
    controls = create_input(
        long=button(chord("<Keyboard>/ctrl", "<Keyboard>/shift", "<Keyboard>/s")),
        other=button(chord("<Keyboard>/alt", "<Keyboard>/s")),
        move=vector(STICK),
        roll=axis(chord("<Gamepad>/leftShoulder", f"{STICK}/x")),
    )
    controls.press_controls("leftCtrl", "leftShift", "leftAlt", "s", "pad/leftShoulder")
    frame = controls.set_control(STICK, (0.6, -0.8)).step_frame()
    assert (frame.long.held, frame.other.held, frame.roll > 0, frame.move.y < 0) == (True,) * 4


def test_a_stick_is_active_again_as_soon_as_its_chord_ends(create_input):
    controls = create_input(move=vector(STICK), pan=vector(chord("<Gamepad>/leftShoulder", STICK)))
    assert (
        not controls.press_controls("pad/leftShoulder").set_control(STICK, (1, 0)).step_frame().move
    )
    assert controls.release_controls("pad/leftShoulder").step_frame().move == (1, 0)


def test_a_wheel_notch_with_a_modifier_does_not_trigger_the_unmodified_binding(create_input):
    up = "<Mouse>/scroll/up"
    controls = create_input(zoom=button(chord("<Keyboard>/ctrl", up)), scroll=button(up))
    frame = (
        controls.press_controls("leftCtrl")
        .set_control("mouse/scroll", (0, -1))
        .release_controls("leftCtrl")
        .step_frame()
    )
    assert (frame.zoom.pressed, frame.scroll.pressed) == (True, False)


@pytest.mark.parametrize("cause", ["chord", "claim", "capture"])
def test_a_suppressed_low_threshold_trigger_does_not_fire_during_release(create_input, cause):
    trigger = "<Gamepad>/rightTrigger"
    controls = create_input(
        fire=button(
            "<Gamepad>/south" if cause == "capture" else trigger,
            interactions="press(pressPoint=0.2)",
        ),
        both=button(chord("<Gamepad>/leftShoulder", trigger)),
    )
    if cause == "capture":
        controls.rebind("fire", scheme="Gamepad")
    controls.set_control("pad/leftShoulder", cause == "chord").press_controls(trigger).step_frame()
    controls.claim("fire")
    controls.release_controls("pad/leftShoulder").step_frame(0.1)
    assert [
        controls.set_control(trigger, value).step_frame().fire.pressed
        for value in (0.6, 0.3, 0, 0.3)
    ] == [
        False,
        False,
        False,
        True,
    ]


def test_a_later_binding_becomes_active_when_its_magnitude_is_larger(create_input):
    controls = create_input(gas=axis("<Gamepad>/leftTrigger", "<Gamepad>/rightTrigger"))
    assert (
        controls.set_control("pad/leftTrigger", 0.6)
        .set_control("pad/rightTrigger", 0.9)
        .step_frame()
        .gas
        == 0.9
    )
    assert controls.binding_of("gas").path == "<Gamepad>/rightTrigger"


def test_the_default_trigger_press_point_is_half_of_the_range(create_input):
    controls = create_input(go=button("<Gamepad>/rightTrigger"))
    held = [
        controls.set_control("pad/rightTrigger", travel).step_frame().go.held
        for travel in (0.49, 0.5)
    ]
    assert held == [False, True]
