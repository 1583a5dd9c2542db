"""Tests for aim: `resolve_aim`, pointer activation, and the camera's look-ahead offset."""

from math import atan2, degrees

import pytest

from driftlands.data import load_rules
from driftlands.input.aim import resolve_aim
from inputframe import Vec2

INPUT_RULES = load_rules().input
PREVIOUS_AIM = Vec2(0, -1)
PLAYER_POSITION = Vec2(10, 10)


@pytest.mark.parametrize(
    ("pointer", "stick", "expected"),
    [
        (Vec2(14, 10), Vec2(-0.26, 0), (-1, 0)),
        (Vec2(14, 10), Vec2(-0.25, 0), (1, 0)),
        (Vec2(10.25, 10), Vec2(), (1, 0)),
        (Vec2(10.24, 10), Vec2(), PREVIOUS_AIM),
        (None, Vec2(), PREVIOUS_AIM),
    ],
)
def test_aim_priority_is_stick_then_pointer_then_previous_aim(pointer, stick, expected):
    assert resolve_aim(PREVIOUS_AIM, pointer, PLAYER_POSITION, stick, INPUT_RULES) == expected


def test_a_mouse_and_a_stick_in_the_same_direction_produce_the_same_aim():
    mouse_aim = resolve_aim(
        PREVIOUS_AIM, PLAYER_POSITION + Vec2(3, 4), PLAYER_POSITION, Vec2(), INPUT_RULES
    )
    assert mouse_aim == pytest.approx(
        resolve_aim(PREVIOUS_AIM, None, PLAYER_POSITION, Vec2(0.3, 0.4), INPUT_RULES)
    )


def test_the_aim_stick_has_no_second_dead_zone(running_game):
    running_game.submit("<Gamepad>/rightStick", (0, 0.26))
    assert running_game.step_frames().aim == (0, 1)


@pytest.mark.parametrize(
    "mouse_event", [("<Mouse>/position", (101, 360)), ("<Mouse>/leftButton", 1)]
)
def test_after_stick_aim_the_mouse_is_inactive_until_it_moves_or_clicks(running_game, mouse_event):
    running_game.submit("<Mouse>/position", (100, 360))
    assert running_game.step_frames().aim_is_pointer
    running_game.submit("<Gamepad>/rightStick", (0, 1))
    running_game.step_frames()
    running_game.submit("<Gamepad>/rightStick", (0, 0))
    snapshot = running_game.step_frames(5)
    assert (snapshot.aim, snapshot.aim_is_pointer, snapshot.pointer_world) == ((0, 1), False, None)
    running_game.submit(*mouse_event)
    assert running_game.step_frames().aim.x < -0.9


def test_pad_disconnection_preserves_the_aim_stops_movement_and_pauses(running_game):
    pad = running_game.controls.connect_pad("Pad")
    running_game.submit(f"<Gamepad>{pad}/rightStick", (0, 1))
    running_game.submit(f"<Gamepad>{pad}/leftStick", (1, 0))
    assert running_game.step_frames().move == (1, 0)
    running_game.controls.disconnect_pad(pad)
    snapshot = running_game.step_frames()
    assert (snapshot.aim, snapshot.move, running_game.screen) == ((0, 1), (0, 0), "pause")


def test_the_camera_is_offset_by_a_fifth_of_the_view_toward_the_aim(running_game):
    running_game.submit("<Gamepad>/rightStick", (0, -1))
    running_game.step_frames(180)
    window_position = running_game.app.session.camera.convert_to_window(
        running_game.world.player.position
    )
    assert window_position == pytest.approx((640, 360 + 0.2 * 720), abs=0.1)


@pytest.mark.parametrize("point", [(1200, 50), (600, 400), (640, 330), (20, 365)])
def test_with_a_stationary_mouse_the_aim_converges_without_overshoot(running_game, point):
    running_game.submit("<Gamepad>/rightStick", (0.8, 0.6))
    running_game.step_frames(90)
    running_game.submit("<Gamepad>/rightStick", (0, 0))
    running_game.submit("<Mouse>/position", point)
    expected_aim = (Vec2(*point) - (640, 360)).normalized()
    aims = [running_game.step_frames().aim for _ in range(180)]
    errors = [
        degrees(atan2(expected_aim.x * aim.y - expected_aim.y * aim.x, expected_aim.dot(aim)))
        for aim in aims
    ]
    assert abs(errors[-1]) < 1
    assert all(error * errors[0] >= 0 for error in errors)
