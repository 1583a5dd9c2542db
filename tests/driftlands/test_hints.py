"""Tests that the goal line and the hints name only controls that work."""

import pytest

from driftlands.screens.hud_text import format_goal
from driftlands.world.entities import ItemKind, StructureKind
from driftlands.world.goals import get_next_goal
from inputframe import Vec2

BUILD_KEY = "<Keyboard>/b"
LEFT_BUTTON = "<Mouse>/leftButton"


def get_goal_text(harness):
    harness.step_frames()
    parts = format_goal(harness.world, get_next_goal(harness.world), harness.app.adapter)
    return " ".join(map(str, parts))


def set_up_goal(harness, goal_name):
    world = harness.world
    world.companion.health = 0 if goal_name == "revive" else 100
    world.companion.position = world.player.position - Vec2(1, 0)
    if goal_name == "fight":
        world.seconds_since_dawn = world.rules.island.day_length
    elif goal_name == "board":
        harness.add_structure(StructureKind.RAFT, Vec2(0, 1))


def test_after_the_first_campfire_the_goal_says_to_stop_building(running_game):
    set_up_goal(running_game, "gather")
    running_game.world.bag.update({ItemKind.WOOD: 4, ItemKind.STONE: 2})
    running_game.move_pointer(running_game.world.player.position + Vec2(-1, -2))
    running_game.tap_controls(BUILD_KEY)
    running_game.tap_controls(LEFT_BUTTON)
    assert get_goal_text(running_game).startswith("Right click Stop building, then chop trees")
    running_game.tap_controls("<Mouse>/rightButton")
    assert get_goal_text(running_game).startswith("Left click Chop trees")


@pytest.mark.parametrize(
    ("goal_name", "action"),
    [("fight", "Strike"), ("fight", "Dash"), ("revive", "Revive"), ("board", "Interact")],
)
def test_a_goal_does_not_name_a_control_that_build_mode_masks(running_game, goal_name, action):
    bindings = running_game.controls.bindings
    bindings.override("Build/Confirm", str(bindings.find(action, scheme="KeyboardMouse").control))
    set_up_goal(running_game, goal_name)
    running_game.tap_controls(BUILD_KEY)
    assert get_goal_text(running_game).startswith("Right click Stop building, then")


def test_a_goal_names_the_trigger_in_build_mode_because_it_is_not_masked(running_game):
    set_up_goal(running_game, "gather")
    running_game.tap_controls("<Gamepad>/dpad/up")
    assert "Chop trees" in get_goal_text(running_game)


@pytest.mark.parametrize("goal_name", ["revive", "board"])
def test_a_goal_does_not_name_a_touch_button_that_build_mode_hides(create_touch_game, goal_name):
    harness = create_touch_game()
    set_up_goal(harness, goal_name)
    harness.tap_touch_button("Build")
    assert get_goal_text(harness).startswith("Tap Done and then")


def test_a_downed_player_has_no_strike_or_dash_hint(running_game):
    running_game.world.companion.health = 100
    running_game.world.player.health = 0
    running_game.step_frames()
    assert {"Crawl ", "Strike ", "Dash "} & set(running_game.headless.texts) == {"Crawl "}


def test_an_occupied_tile_is_given_as_the_reason_for_a_refusal(running_game):
    running_game.world.bag.update(dict.fromkeys(ItemKind, 50))
    running_game.move_pointer(running_game.world.player.position)
    running_game.tap_controls(BUILD_KEY)
    assert "This spot is taken" in running_game.headless.texts
