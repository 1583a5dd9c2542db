import math

import pytest
from pytest import approx  # noqa: PT013

from inputframe import AssetError, button
from inputframe._model.angles import compute_direction
from inputframe.movement import (
    BLIZZLIKE_335,
    RENDER_SANDBOX,
    MoveIntent,
    MovementController,
    MovementSource,
    compose_intent,
    profile_named,
)


def test_an_intent_is_clamped_and_immutable():
    intent = MoveIntent(3, -3, math.nan, 0.5)
    assert (intent.forward, intent.strafe, intent.vertical, intent.turn) == (1, -1, 0, 0.5)
    assert (intent.has_translation(), MoveIntent(turn=1).has_translation()) == (True, False)
    with pytest.raises(AttributeError):
        intent.forward = 0


def test_strengths_are_clamped_opposites_cancel_and_a_diagonal_is_normalised():
    assert compose_intent(forward=5, back=1, left=-1, up=0.5) == MoveIntent(vertical=0.5)
    diagonal = compose_intent(forward=1, right=1, up=1)
    assert (math.hypot(diagonal.forward, diagonal.strafe), diagonal.vertical) == (approx(1), 1)


@pytest.mark.parametrize(
    ("profile", "held_controls", "expected"),
    [
        (RENDER_SANDBOX, "w", MoveIntent(forward=1)),
        (RENDER_SANDBOX, "downArrow", MoveIntent(forward=-1)),
        (RENDER_SANDBOX, "a leftShift", MoveIntent(strafe=-1, sprint=True)),
        (RENDER_SANDBOX, "e space leftArrow", MoveIntent(vertical=1, toggle_flight=True)),
        (BLIZZLIKE_335, "upArrow d", MoveIntent(forward=1, turn=1)),
        (BLIZZLIKE_335, "q leftArrow", MoveIntent(strafe=-1, turn=-1)),
        (BLIZZLIKE_335, "d leftArrow mouse/right", MoveIntent(strafe=1)),
        (BLIZZLIKE_335, "leftShift space", MoveIntent()),
    ],
)
def test_each_profile_reads_its_keys(create_input, profile, held_controls, expected):
    controls = create_input(profile.controls)
    assert (
        MovementSource(profile, controls.asset).sample(
            controls.press_controls(*held_controls.split()).step_frame()
        )
        == expected
    )


def test_an_unknown_profile_name_returns_the_default_profile():
    assert (profile_named("rendersandbox"), profile_named("?")) == (RENDER_SANDBOX, BLIZZLIKE_335)


def test_missing_actions_are_reported_when_the_source_is_created(create_input):
    with pytest.raises(AssetError, match="needs one axis action named 'steer'"):
        MovementSource(BLIZZLIKE_335, create_input(steer=button()).asset)


def test_a_controller_ignores_intents_that_its_profile_disallows():
    walker, flyer = MovementController(BLIZZLIKE_335), MovementController(RENDER_SANDBOX)
    for controller in (walker, flyer):
        controller.step(MoveIntent(forward=1, vertical=1, sprint=True, toggle_flight=True), 1)
        controller.step(MoveIntent(turn=1), 0.5)
    assert (walker.position, walker.height, walker.flying, walker.heading) == (
        (0, -7),
        0,
        False,
        1.570797,
    )
    assert (flyer.position, flyer.height, flyer.flying, flyer.heading) == ((0, -14), 14, True, 0)


@pytest.mark.parametrize("angle", [-7, -3.14, 0.3, 1.5, 3.14, 100])
def test_compute_direction_matches_math_sin_and_cos(angle):
    assert compute_direction(angle) == approx((math.cos(angle), math.sin(angle)), abs=1e-12)


@pytest.mark.parametrize("axis_name", ["forward", "strafe", "vertical"])
def test_movement_along_any_axis_is_translation(axis_name):
    assert MoveIntent(**{axis_name: -0.5}).has_translation()


@pytest.mark.parametrize("profile", [RENDER_SANDBOX, BLIZZLIKE_335])
def test_the_mouse_orbits_only_under_the_right_button_and_the_wheel_zooms(create_input, profile):
    controls = create_input(profile.controls)
    sample_camera = MovementSource(profile, controls.asset).camera
    free_frame = (
        controls.set_control("mouse/delta", (3, 4)).set_control("mouse/scroll", (0, 2)).step_frame()
    )
    captured_frame = (
        controls.press_controls("mouse/right").set_control("mouse/delta", (3, 4)).step_frame()
    )
    assert (sample_camera(free_frame), sample_camera(captured_frame)) == (
        (False, (0, 0), 2),
        (True, (3, 4), 0),
    )
