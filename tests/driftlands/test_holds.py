"""Tests for hold and toggle actions: title screen reset, revive, demolish and build confirm."""

import pytest

from driftlands.world.entities import ItemKind, ProjectileEntity, StructureKind
from inputframe import Vec2

INTERACT_KEY = "<Keyboard>/e"
ESCAPE = "<Keyboard>/escape"
ENTER = "<Keyboard>/enter"
DOWN = "<Keyboard>/downArrow"
LEFT_BUTTON = "<Mouse>/leftButton"


def rebind_dash(harness):
    harness.controls.bindings.override("Player/Dash", "<Keyboard>/f", scheme="KeyboardMouse")


def is_dash_rebound(harness):
    return "<Keyboard>/f" in map(str, harness.controls.get_bound_controls("Player/Dash"))


@pytest.fixture
def revive_ready_game(running_game):
    """A game with the player within reach of the downed companion."""
    running_game.world.companion.position = running_game.world.player.position - Vec2(1, 0)
    return running_game


@pytest.mark.parametrize("menu", [ESCAPE, "<Gamepad>/start"])
def test_holding_menu_for_three_seconds_at_the_title_resets(harness, menu):
    rebind_dash(harness)
    harness.press_controls(menu)
    harness.step_frames(175)
    assert is_dash_rebound(harness)
    harness.step_frames(10)
    assert not is_dash_rebound(harness)
    rebind_dash(harness)
    harness.step_frames()
    assert is_dash_rebound(harness), "expected only one reset per hold"


def test_a_hold_that_began_by_closing_a_panel_resets_nothing(harness):
    rebind_dash(harness)
    harness.tap_controls(DOWN)
    harness.tap_controls(ENTER)
    harness.press_controls(ESCAPE)
    harness.step_frames(240)
    assert (harness.screen, is_dash_rebound(harness)) == ("title", True)


def test_holding_menu_in_the_world_resets_nothing(running_game):
    rebind_dash(running_game)
    running_game.press_controls(ESCAPE)
    running_game.step_frames(240)
    assert is_dash_rebound(running_game)


def test_the_settings_panel_resets_bindings_without_a_hold(harness):
    rebind_dash(harness)
    harness.enable_toggle("Player/Revive")
    for key in (DOWN, ENTER, DOWN, DOWN, ENTER, DOWN, ENTER):
        harness.tap_controls(key)
    assert not is_dash_rebound(harness)
    assert not harness.controls.bindings.get_preference("Player/Revive").toggle


def test_a_revive_cancelled_by_damage_requires_a_new_press(revive_ready_game):
    revive_ready_game.press_controls(INTERACT_KEY)
    revive_ready_game.world.projectiles.append(
        ProjectileEntity(revive_ready_game.world.player.position, Vec2(), damage=1, seconds_left=1)
    )
    revive_ready_game.step_frames()
    assert revive_ready_game.step_frames().revive.interrupted
    revive_ready_game.step_frames(240)
    assert revive_ready_game.world.companion.is_downed


def test_a_toggled_revive_completes_without_a_hold(revive_ready_game):
    revive_ready_game.enable_toggle("Player/Revive")
    revive_ready_game.tap_controls(INTERACT_KEY)
    assert not revive_ready_game.step_frames().interact.held
    assert not revive_ready_game.step_frames(185).revive.held
    assert not revive_ready_game.world.companion.is_downed


@pytest.mark.parametrize(
    "control", [INTERACT_KEY, "<Keyboard>/space", "<Keyboard>/tab", "<Keyboard>/b", None]
)
def test_a_toggled_revive_ends_on_a_second_press_a_dash_a_panel_build_mode_or_blur(
    revive_ready_game, control
):
    revive_ready_game.enable_toggle("Player/Revive")
    revive_ready_game.tap_controls(INTERACT_KEY)
    assert revive_ready_game.step_frames(30).revive.held
    if control:
        revive_ready_game.tap_controls(control)
    else:
        revive_ready_game.blur()
    assert not revive_ready_game.step_frames(2).revive.held


def test_a_toggled_revive_with_no_target_ends(running_game):
    running_game.enable_toggle("Player/Revive")
    running_game.tap_controls(INTERACT_KEY)
    assert not running_game.step_frames().revive.held


def test_a_toggled_confirm_repeats_placement_until_a_second_press_which_does_not_strike(
    running_game,
):
    world = running_game.world
    running_game.enable_toggle("Build/Confirm")
    world.bag[ItemKind.WOOD] = 20
    world.player.selected_kind = StructureKind.WALL
    running_game.tap_controls("<Keyboard>/b")
    for x, should_click in ((-1, True), (-2, False), (-2, True), (1, False)):
        running_game.move_pointer(world.player.position + Vec2(x, -2))
        if should_click:
            running_game.tap_controls(LEFT_BUTTON)
        else:
            running_game.step_frames(15)
    assert (len(world.structures), world.player.strike_count) == (2, 0)
    assert running_game.step_frames().build_mode_active


@pytest.mark.parametrize(("toggle", "verb"), [(False, "Hold"), (True, "Press")])
def test_the_revive_hint_depends_on_the_toggle_preference(revive_ready_game, toggle, verb):
    revive_ready_game.controls.bindings.prefer("Player/Revive", toggle=toggle)
    revive_ready_game.step_frames()
    assert {"Hold", "Press"} & set(revive_ready_game.headless.texts) == {verb}


@pytest.mark.parametrize(("toggle", "verb"), [(False, "Let go"), (True, "Press again")])
def test_the_demolish_hint_depends_on_the_toggle_preference(running_game, toggle, verb):
    running_game.controls.bindings.prefer("Player/Demolish", toggle=toggle)
    running_game.world.bag.update(dict.fromkeys(ItemKind, 9))
    running_game.move_pointer(running_game.world.player.position - Vec2(2, 0))
    for control in ("<Keyboard>/b", LEFT_BUTTON, "<Keyboard>/b"):
        running_game.tap_controls(control)
    running_game.press_controls("<Mouse>/rightButton")
    assert f"{verb} to demolish: +2 wood, +1 stone" in running_game.headless.texts


@pytest.mark.parametrize("control", ["<Keyboard>/tab", "<Keyboard>/b", None])
def test_a_toggled_demolish_is_interrupted_by_a_panel_build_mode_or_blur(running_game, control):
    running_game.enable_toggle("Player/Demolish")
    running_game.tap_controls("<Mouse>/rightButton")
    assert running_game.step_frames().demolish.held
    if control:
        running_game.press_controls(control)
    else:
        running_game.blur()
    demolish = running_game.step_frames().demolish
    assert (demolish.interrupted, demolish.held, demolish.released) == (True, False, False)


def test_a_toggled_confirm_ends_with_build_mode(running_game):
    running_game.enable_toggle("Build/Confirm")
    for control in ("<Keyboard>/b", LEFT_BUTTON):
        running_game.tap_controls(control)
    assert running_game.step_frames().confirm.held
    for _ in range(2):
        running_game.tap_controls("<Keyboard>/b")
    assert not running_game.step_frames().confirm.held


def test_the_reset_also_applies_to_the_inactive_scheme(harness):
    default_bindings = harness.controls.save_bindings()
    harness.controls.bindings.override("Player/Dash", "<Gamepad>/buttonEast")
    harness.press_controls(ESCAPE)
    harness.step_frames(31, dt=0.1)
    assert harness.controls.save_bindings() == default_bindings
