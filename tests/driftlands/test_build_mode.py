"""Tests for build mode, through `route_presses` directly and through device events."""

import pytest

from driftlands.input.routing import RoutingResult, route_presses
from driftlands.world.entities import ItemKind, StructureKind
from inputframe import ButtonState, Vec2

LEFT_BUTTON = "<Mouse>/leftButton"
RIGHT_BUTTON = "<Mouse>/rightButton"
BUILD_KEY = "<Keyboard>/b"
BUILD_CONTROLS = {"left", "right", "escape"}
EXIT_ACTIONS = [
    "BuildToggle",
    "Strike",
    "Dash",
    "Interact",
    "Revive",
    "Demolish",
    "Inventory",
    "Menu",
]


@pytest.fixture
def build_mode_game(running_game):
    """A game in build mode, with wood for walls and the pointer on an empty tile."""
    running_game.world.bag[ItemKind.WOOD] = 20
    running_game.world.player.selected_kind = StructureKind.WALL
    running_game.move_pointer(running_game.world.player.position + Vec2(-1, -2))
    running_game.tap_controls(BUILD_KEY)
    return running_game


def test_only_the_toggle_action_enters_build_mode():
    assert route_presses(False, {"Player/BuildToggle": "b"}, BUILD_CONTROLS) == RoutingResult(True)
    assert route_presses(False, {"Player/Strike": "left"}, BUILD_CONTROLS) == RoutingResult(False)


@pytest.mark.parametrize("action", EXIT_ACTIONS)
def test_a_player_press_on_a_non_build_control_exits_unmasked(action):
    assert route_presses(True, {f"Player/{action}": "x"}, BUILD_CONTROLS) == RoutingResult(
        False, has_exited=True
    )


@pytest.mark.parametrize("action", EXIT_ACTIONS[:-1])
def test_a_player_press_on_a_build_control_is_masked_and_does_not_exit(action):
    presses = {f"Player/{action}": "left", "Build/Confirm": "left"}
    assert route_presses(True, presses, BUILD_CONTROLS) == RoutingResult(True, {f"Player/{action}"})


def test_menu_is_never_masked():
    assert route_presses(True, {"Player/Menu": "escape"}, BUILD_CONTROLS) == RoutingResult(
        False, has_exited=True
    )


def test_build_buttons_are_inactive_outside_build_mode(running_game):
    snapshot = running_game.tap_controls(LEFT_BUTTON, "<Keyboard>/q", "<Keyboard>/r", RIGHT_BUTTON)
    assert not running_game.controls.is_enabled("Build")
    build_buttons = {snapshot.confirm, snapshot.cancel, snapshot.pick_prev, snapshot.pick_next}
    assert build_buttons == {ButtonState()}


def test_move_and_aim_stay_enabled_and_never_exit_build_mode(build_mode_game):
    build_mode_game.submit("<Gamepad>/rightStick", (0, 1))
    snapshot = build_mode_game.press_controls("<Keyboard>/d")
    assert (snapshot.move, snapshot.aim, snapshot.build_mode_active) == ((1, 0), (0, 1), True)


def test_the_frame_that_exits_delivers_the_press_and_places_nothing(build_mode_game):
    snapshot = build_mode_game.press_controls(LEFT_BUTTON, "<Keyboard>/space")
    assert (snapshot.build_mode_active, snapshot.dash.pressed) == (False, True)
    assert snapshot.confirm == ButtonState()
    build_mode_game.step_frames(30)
    assert (build_mode_game.world.structures, build_mode_game.world.player.strike_count) == ({}, 0)


def test_the_left_button_places_and_never_strikes(build_mode_game):
    snapshot = build_mode_game.tap_controls(LEFT_BUTTON)
    assert (snapshot.confirm.pressed, snapshot.strike.pressed) == (True, False)
    build_mode_game.tap_controls(BUILD_KEY)
    build_mode_game.step_frames(30)
    assert (len(build_mode_game.world.structures), build_mode_game.world.player.strike_count) == (
        1,
        0,
    )


def test_holding_the_left_button_repeats_placement(build_mode_game):
    build_mode_game.press_controls(LEFT_BUTTON)
    build_mode_game.move_pointer(build_mode_game.world.player.position + Vec2(-2, -2))
    assert build_mode_game.step_frames(15).confirm.held
    assert len(build_mode_game.world.structures) == 2


def test_cancelling_with_the_right_button_never_demolishes(build_mode_game):
    build_mode_game.tap_controls(LEFT_BUTTON)
    snapshot = build_mode_game.press_controls(RIGHT_BUTTON)
    assert (snapshot.cancel.pressed, snapshot.build_mode_active) == (True, False)
    assert not build_mode_game.step_frames(5).demolish.held
    assert not build_mode_game.release_controls(RIGHT_BUTTON).demolish.released
    assert len(build_mode_game.world.structures) == 1
    build_mode_game.step_frames(40)
    build_mode_game.move_pointer(Vec2(*next(iter(build_mode_game.world.structures))))
    build_mode_game.tap_controls(RIGHT_BUTTON)
    assert not build_mode_game.world.structures


@pytest.mark.parametrize("toggle", [False, True])
@pytest.mark.parametrize("click_count", [2, 3, 5])
def test_repeated_clicks_on_done_demolish_nothing(build_mode_game, click_count, toggle):
    build_mode_game.controls.bindings.prefer("Player/Demolish", toggle=toggle)
    build_mode_game.tap_controls(LEFT_BUTTON)
    for _ in range(click_count):
        build_mode_game.tap_controls(RIGHT_BUTTON)
        build_mode_game.step_frames(20)
    world = build_mode_game.world
    assert (len(world.structures), world.player.demolish_target) == (1, None)


def test_demolish_on_another_control_works_immediately_after_done(build_mode_game):
    build_mode_game.controls.bindings.override("Player/Demolish", "<Keyboard>/x")
    for control in (LEFT_BUTTON, RIGHT_BUTTON, "<Keyboard>/x"):
        build_mode_game.tap_controls(control)
    assert not build_mode_game.world.structures


@pytest.mark.parametrize("toggle", [False, True])
def test_a_cancel_click_shorter_than_a_frame_does_not_start_demolish(build_mode_game, toggle):
    build_mode_game.controls.bindings.prefer("Player/Demolish", toggle=toggle)
    build_mode_game.tap_controls(LEFT_BUTTON)
    build_mode_game.submit(RIGHT_BUTTON, 1)
    build_mode_game.release_controls(RIGHT_BUTTON)
    assert not build_mode_game.step_frames().demolish.held
    assert len(build_mode_game.world.structures) == 1


def test_a_masked_click_does_not_buffer_a_strike(build_mode_game):
    build_mode_game.submit(LEFT_BUTTON, 1)
    build_mode_game.submit(LEFT_BUTTON, 0)
    build_mode_game.press_controls(BUILD_KEY)
    build_mode_game.step_frames(10)
    assert build_mode_game.world.player.strike_count == 0


def test_masking_uses_the_new_control_after_a_rebind(build_mode_game):
    build_mode_game.controls.bindings.override(
        "Player/Inventory", LEFT_BUTTON, scheme="KeyboardMouse"
    )
    build_mode_game.controls.bindings.override(
        "Player/Strike", "<Keyboard>/tab", scheme="KeyboardMouse"
    )
    assert not build_mode_game.tap_controls(LEFT_BUTTON).inventory.pressed
    assert (build_mode_game.screen, len(build_mode_game.world.structures)) == ("world", 1)
    snapshot = build_mode_game.tap_controls("<Keyboard>/tab")
    assert (snapshot.strike.pressed, snapshot.build_mode_active) == (True, False)


def test_entering_interrupts_a_held_demolish(build_mode_game):
    build_mode_game.tap_controls(LEFT_BUTTON)
    build_mode_game.tap_controls(BUILD_KEY)
    build_mode_game.press_controls(RIGHT_BUTTON)
    build_mode_game.press_controls(BUILD_KEY)
    assert build_mode_game.release_controls(BUILD_KEY).demolish.interrupted
    build_mode_game.tap_controls(BUILD_KEY)
    build_mode_game.release_controls(RIGHT_BUTTON)
    assert len(build_mode_game.world.structures) == 1


def test_on_a_pad_south_places_and_the_trigger_exits_and_strikes(build_mode_game):
    assert build_mode_game.tap_controls("<Gamepad>/buttonSouth").build_mode_active
    assert not build_mode_game.tap_controls("<Gamepad>/rightTrigger").build_mode_active
    assert (len(build_mode_game.world.structures), build_mode_game.world.player.strike_count) == (
        1,
        1,
    )


def test_escape_exits_and_then_pauses(build_mode_game):
    snapshot = build_mode_game.tap_controls("<Keyboard>/escape")
    assert (snapshot.cancel.pressed, snapshot.menu.pressed) == (True, True)
    assert (snapshot.build_mode_active, build_mode_game.screen) == (False, "pause")
    build_mode_game.tap_controls("<Keyboard>/escape")
    assert (build_mode_game.step_frames().build_mode_active, build_mode_game.screen) == (
        False,
        "world",
    )


def test_the_mouse_wheel_selects_the_next_structure(build_mode_game):
    build_mode_game.submit("<Mouse>/scroll", (0, -1))
    assert build_mode_game.step_frames().pick_next.pressed
    assert build_mode_game.world.player.selected_kind is StructureKind.SPIKES


def test_two_notches_in_one_frame_move_the_picker_by_two(build_mode_game):
    build_mode_game.submit("<Mouse>/scroll", (0, -2))
    build_mode_game.step_frames()
    assert build_mode_game.world.player.selected_kind is StructureKind.SLING


def test_the_press_that_cancels_is_claimed(build_mode_game):
    build_mode_game.press_controls(RIGHT_BUTTON)
    assert not build_mode_game.controls.raw.read(RIGHT_BUTTON)
