"""Tests for modal panels and the title screen."""

from itertools import pairwise

import pytest

from driftlands.world.entities import ItemKind, StructureKind
from inputframe import Vec2

ESCAPE = "<Keyboard>/escape"
TAB = "<Keyboard>/tab"
ENTER = "<Keyboard>/enter"
LEFT_BUTTON = "<Mouse>/leftButton"
SOUTH = "<Gamepad>/buttonSouth"
DOWN = "<Keyboard>/downArrow"


def test_capture_takes_effect_in_the_next_frame_and_ends_build_mode(running_game):
    running_game.tap_controls("<Keyboard>/b")
    running_game.blur()
    assert not running_game.step_frames().ui_captured
    snapshot = running_game.step_frames()
    assert (snapshot.ui_captured, snapshot.build_mode_active) == (True, False)
    assert running_game.controls.is_enabled("UI")


def test_a_hold_is_interrupted_by_a_panel_and_requires_a_new_press(running_game):
    running_game.press_controls("<Keyboard>/e")
    running_game.press_controls(TAB)
    revive = running_game.release_controls(TAB).revive
    assert (revive.interrupted, revive.held, revive.released) == (True, False, False)
    running_game.tap_controls(TAB)
    assert not running_game.step_frames().revive.held
    assert not running_game.release_controls("<Keyboard>/e").revive.released
    assert running_game.press_controls("<Keyboard>/e").revive.held


def test_while_a_panel_is_open_move_is_reported_but_other_buttons_are_not(running_game):
    start_position = running_game.world.player.position
    running_game.tap_controls(TAB)
    snapshot = running_game.press_controls("<Keyboard>/d", "<Keyboard>/b", "<Gamepad>/rightTrigger")
    assert (snapshot.move, running_game.world.player.position) == ((1, 0), start_position)
    assert (snapshot.build_toggle.pressed, snapshot.strike.pressed) == (False, False)


def test_navigation_waits_for_neutral_after_a_panel_opens(running_game):
    running_game.press_controls("<Keyboard>/s")
    running_game.tap_controls(ESCAPE)
    running_game.step_frames(60)
    assert running_game.app.panels.top.menu.focus_index == 0
    running_game.release_controls("<Keyboard>/s")
    running_game.tap_controls("<Keyboard>/s")
    assert running_game.app.panels.top.menu.focus_index == 1


def test_a_stick_moves_the_focus_one_row_and_then_repeats(running_game):
    running_game.tap_controls(ESCAPE)
    for deflection in (0.6, 0.9, 0.95, 1.0):
        running_game.submit("<Gamepad>/leftStick", (0.1, deflection))
        running_game.step_frames()
    assert running_game.app.panels.top.menu.focus_index == 1
    running_game.step_frames(25)
    assert running_game.app.panels.top.menu.focus_index == 2


def test_a_click_that_closes_a_panel_within_one_frame_does_not_strike(running_game):
    running_game.tap_controls(ESCAPE)
    running_game.submit("<Mouse>/position", (640, 275))
    running_game.submit(LEFT_BUTTON, 1)
    running_game.release_controls(LEFT_BUTTON)
    running_game.step_frames(10)
    assert (running_game.screen, running_game.world.player.strike_count) == ("world", 0)


def test_the_bag_pauses_the_world(running_game):
    running_game.tap_controls(TAB)
    time = running_game.world.time
    running_game.step_frames(10)
    assert (running_game.screen, running_game.world.time) == ("bag", time)


def test_losing_focus_pauses_the_world_even_under_the_bag(running_game):
    running_game.tap_controls(TAB)
    running_game.blur()
    running_game.step_frames()
    time = running_game.world.time
    running_game.step_frames(10)
    assert (running_game.screen, running_game.world.time) == ("pause", time)


@pytest.mark.parametrize("menu", [ESCAPE, "<Gamepad>/start"])
def test_one_menu_press_closes_one_panel(running_game, menu):
    for key in (menu, DOWN, ENTER, ENTER):
        running_game.tap_controls(key)
    screens = [running_game.screen]
    for _ in range(4):
        running_game.tap_controls(menu)
        screens.append(running_game.screen)
    assert screens == ["controls", "settings", "pause", "world", "pause"]


def test_inventory_toggles_the_bag_and_does_nothing_under_another_panel(running_game):
    screens = []
    for key in (TAB, TAB, ESCAPE, TAB):
        running_game.tap_controls(key)
        screens.append(running_game.screen)
    assert screens == ["bag", "world", "pause", "pause"]


def test_inventory_is_masked_in_a_panel_when_bound_to_a_ui_control(running_game):
    running_game.controls.bindings.override("Player/Inventory", DOWN, scheme="KeyboardMouse")
    running_game.tap_controls(DOWN)
    assert not running_game.tap_controls(DOWN).inventory.pressed
    assert running_game.screen == "bag"


@pytest.mark.parametrize("close_path", ["<Keyboard>/space", LEFT_BUTTON])
def test_the_press_that_closes_a_panel_does_nothing_in_the_world(running_game, close_path):
    start_position = running_game.world.player.position
    running_game.tap_controls(ESCAPE)
    running_game.submit("<Mouse>/position", (640, 275))
    running_game.press_controls(close_path)
    running_game.step_frames(20)
    assert running_game.screen == "world"
    assert (running_game.world.player.position, running_game.world.player.strike_count) == (
        start_position,
        0,
    )


def test_the_title_reads_only_menu_from_player_and_never_pauses(harness):
    harness.blur()
    harness.step_frames()
    snapshot = harness.tap_controls(ESCAPE, TAB, "<Keyboard>/d", "<Keyboard>/b", "<Keyboard>/e")
    pressed = [name for name, value in snapshot._asdict().items() if getattr(value, "pressed", 0)]
    assert (pressed, snapshot.move, harness.screen) == (["menu"], (0, 0), "title")
    assert harness.controls.is_enabled("UI")


@pytest.mark.parametrize(("down", "submit"), [(DOWN, ENTER), ("<Gamepad>/dpad/down", SOUTH)])
def test_mute_can_be_set_by_keyboard_or_pad_and_persists(create_harness, down, submit):
    harness = create_harness()
    for control in (down, submit, down, submit):
        harness.tap_controls(control)
    restarted_game = create_harness(store=harness.host.store)
    restarted_game.tap_controls(ENTER)
    restarted_game.tap_controls(LEFT_BUTTON)
    assert (restarted_game.world.player.strike_count, restarted_game.sounds) == (1, [])


def test_a_strike_plays_a_sound(running_game):
    running_game.tap_controls(LEFT_BUTTON)
    assert running_game.sounds[0].startswith(b"RIFF")


def test_pointer_only_input_opens_and_closes_settings_and_starts_a_session(harness):
    screens = []
    for point in (Vec2(640, 610), Vec2(640, 485), Vec2(640, 550)):
        harness.submit("<Mouse>/position", point)
        harness.tap_controls(LEFT_BUTTON)
        screens.append(harness.screen)
    assert screens == ["settings", "title", "world"]


def test_a_panel_opened_without_a_press_also_captures_input(running_game):
    running_game.step_frames(30)
    running_game.blur()
    assert running_game.step_frames(2).ui_captured


def test_a_release_while_a_panel_is_open_does_not_reach_the_world(running_game):
    running_game.tap_controls(TAB)
    running_game.press_controls("<Mouse>/rightButton")
    assert not running_game.release_controls("<Mouse>/rightButton").demolish.released


def test_a_click_while_a_panel_is_open_selects_no_structure(running_game):
    kind = running_game.world.player.selected_kind
    running_game.tap_controls(TAB)
    running_game.submit("<Mouse>/position", running_game.get_slot_center(StructureKind.SLING))
    running_game.tap_controls(LEFT_BUTTON)
    assert running_game.world.player.selected_kind is kind


def test_the_bag_shows_item_counts_and_the_east_button_closes_it(running_game):
    running_game.world.bag[ItemKind.STONE] = 37
    running_game.tap_controls("<Gamepad>/buttonNorth")
    assert ("37", "Stone") in pairwise(running_game.headless.texts)
    running_game.tap_controls("<Gamepad>/buttonEast")
    assert running_game.screen == "world"


def test_panels_receive_scroll_input(running_game):
    running_game.tap_controls(ESCAPE)
    running_game.submit("<Mouse>/scroll", (0, 2))
    running_game.step_frames()
    assert running_game.app.local_players.menu.scroll == 2


def test_navigation_waits_for_neutral_after_the_panel_above_closes(running_game):
    for key in (ESCAPE, DOWN, ENTER):
        running_game.tap_controls(key)
    running_game.press_controls(DOWN)
    running_game.tap_controls(ESCAPE)
    running_game.step_frames(30)
    assert (running_game.screen, running_game.app.panels.top.menu.focus_index) == ("pause", 1)
