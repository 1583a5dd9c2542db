"""Tests for a second player on a gamepad, and rumble."""

import pytest

from driftlands.input.controls import Controls
from driftlands.world.entities import ItemKind, ProjectileEntity, StructureKind
from inputframe import Input, MemoryStore, Players, Vec2

from .harness import FakeGamepad

ENTER = "<Keyboard>/enter"
ESCAPE = "<Keyboard>/escape"
DOWN = "<Keyboard>/downArrow"
JOIN_HINT = "Player 2: join in"


def get_player_count(harness):
    return harness.headless.state()["players"]


@pytest.fixture
def second_pad(running_game):
    """The gamepad of player two, who has joined and is not downed."""
    running_game.world.companion.health = 100
    pad = FakeGamepad(running_game)
    assert JOIN_HINT in running_game.headless.texts
    pad.tap_button("select")
    assert (get_player_count(running_game), JOIN_HINT in running_game.headless.texts) == (2, False)
    return pad


def test_each_player_moves_only_their_own_survivor(running_game, second_pad):
    player, companion = running_game.world.survivors
    second_pad.set_left_stick(1, 0)
    running_game.press_controls("<Keyboard>/w")
    assert (player.velocity.normalized(), companion.velocity.normalized()) == ((0, -1), (1, 0))
    second_pad.tap_button("rightTrigger")
    assert (player.strike_count, companion.strike_count) == (0, 1)


def test_player_two_builds_while_player_one_does_not(running_game, second_pad):
    running_game.world.bag.update(dict.fromkeys(ItemKind, 50))
    running_game.world.companion.position = running_game.world.player.position - Vec2(5, 1)
    for button in ("dpad/up", "rightShoulder", "buttonSouth"):
        assert not second_pad.tap_button(button).build_mode_active
    assert [structure.kind for structure in running_game.world.structures.values()] == ["wall"]


def test_a_single_player_who_switches_from_mouse_to_pad_stays_player_one(harness):
    harness.submit("<Mouse>/position", (640, 550))
    harness.tap_controls("<Mouse>/leftButton")
    pad = FakeGamepad(harness)
    pad.tap_button("buttonSouth")
    assert pad.tap_button("rightTrigger").strike.pressed
    assert (get_player_count(harness), JOIN_HINT in harness.headless.texts) == (1, False)
    pad.tap_button("select")
    pad.tap_button("start")
    assert (get_player_count(harness), harness.screen) == (1, "pause")


def test_a_pad_can_join_after_pressing_other_buttons(running_game):
    running_game.tap_controls("<Keyboard>/w")
    pad = FakeGamepad(running_game)
    pad.tap_button("buttonSouth")
    pad.tap_button("select")
    assert get_player_count(running_game) == 2
    assert not pad.tap_button("rightTrigger").strike.pressed


def test_two_pads_can_control_two_players(harness):
    first_pad = FakeGamepad(harness)
    second_pad = FakeGamepad(harness)
    first_pad.tap_button("buttonSouth")
    second_pad.tap_button("select")
    assert get_player_count(harness) == 2
    assert (
        first_pad.tap_button("leftTrigger").dash.pressed,
        second_pad.tap_button("leftTrigger").dash.pressed,
    ) == (1, 0)


def test_player_two_pauses_and_leaves_and_can_join_again(running_game, second_pad):
    for button in ("start", "dpad/up", "dpad/up", "buttonSouth"):
        second_pad.tap_button(button)
    assert (running_game.screen, get_player_count(running_game)) == ("world", 1)
    second_pad.tap_button("select")
    assert get_player_count(running_game) == 2


def test_a_disconnected_pad_pauses_and_reconnects_to_the_same_player(running_game, second_pad):
    second_pad.disconnect_device()
    assert running_game.screen == "pause"
    second_pad.connect_device()
    second_pad.tap_button("start")
    second_pad.tap_button("rightTrigger")
    assert [survivor.strike_count for survivor in running_game.world.survivors] == [0, 1]


def test_resuming_with_the_pad_disconnected_removes_player_two(running_game, second_pad):
    second_pad.disconnect_device()
    running_game.tap_controls(ESCAPE)
    assert (running_game.screen, get_player_count(running_game)) == ("world", 1)


def test_the_viewport_contains_both_players_at_maximum_distance(running_game, second_pad):
    world = running_game.world
    for survivor, direction_y in zip(world.survivors, (1, -1), strict=True):
        survivor.position = world.island.get_coast_point(Vec2(0, direction_y), inland_distance=0.5)
    running_game.step_frames(120)
    for survivor in world.survivors:
        assert 60 < running_game.app.session.camera.convert_to_window(survivor.position).y < 660


def test_damage_rumbles_only_the_damaged_players_pad(harness):
    pads = FakeGamepad(harness), FakeGamepad(harness)
    pads[0].tap_button("buttonSouth")
    pads[1].tap_button("select")
    harness.world.companion.health = 100
    harness.world.projectiles.append(
        ProjectileEntity(harness.world.companion.position, Vec2(), 5, 1)
    )
    harness.step_frames()
    assert [len(pad.rumbles) for pad in pads] == [0, 1]


def test_a_strike_rumbles_only_on_a_hit(harness):
    pad = FakeGamepad(harness)
    pad.tap_button("buttonSouth")
    pad.tap_button("rightTrigger")
    assert pad.rumbles == []
    harness.step_frames(30)
    harness.world.player.position = next(iter(harness.world.nodes.values())).position - Vec2(1, 0)
    pad.tap_button("rightTrigger")
    assert len(pad.rumbles) == 1


def test_settings_opens_the_debugger_whose_rumble_test_runs_the_motors(harness):
    pad = FakeGamepad(harness)
    for key in (DOWN, ENTER, DOWN, DOWN, DOWN, ENTER, ENTER):
        harness.tap_controls(key)
    assert (harness.screen, len(pad.rumbles)) == ("test", 1)
    harness.tap_controls(ESCAPE)
    assert harness.screen == "settings"


def test_with_two_players_the_bag_pauses_the_world(running_game, second_pad):
    second_pad.tap_button("buttonNorth")
    time = running_game.world.time
    running_game.step_frames(5)
    assert (running_game.screen, running_game.world.time) == ("bag", time)


def test_edited_input_rules_apply_to_player_two(running_game, second_pad):
    rules = running_game.world.rules
    running_game.app.set_rules(rules._replace(input=rules.input._replace(aim_stick_deadzone=0.9)))
    running_game.submit(second_pad.get_path("rightStick"), (0, 0.5))
    running_game.step_frames()
    assert running_game.world.companion.aim != (0, 1)


def test_a_join_button_bound_by_player_one_does_not_reassign_the_pad(running_game):
    running_game.controls.bindings.override("Player/Dash", "<Gamepad>/select", scheme="Gamepad")
    running_game.tap_controls("<Keyboard>/w")
    pad = FakeGamepad(running_game)
    pad.tap_button("buttonSouth")
    assert (pad.tap_button("select").dash.pressed, get_player_count(running_game)) == (True, 1)


def test_the_join_prompt_is_hidden_when_player_one_has_bound_the_join_button(running_game):
    running_game.controls.bindings.override("Player/Dash", "<Gamepad>/select", scheme="Gamepad")
    running_game.tap_controls("<Keyboard>/w")
    FakeGamepad(running_game).tap_button("buttonSouth")
    assert JOIN_HINT not in running_game.headless.texts


def test_the_join_prompt_is_hidden_for_a_pad_without_the_standard_layout(running_game):
    running_game.event_router.connect_pad("Wheel", standard=False)
    running_game.step_frames()
    assert JOIN_HINT not in running_game.headless.texts


def test_the_join_prompt_names_the_button_of_the_free_pad(harness):
    FakeGamepad(harness, "Xbox Wireless Controller").tap_button("buttonSouth")
    FakeGamepad(harness, "Nintendo Switch Pro Controller")
    assert harness.app.local_players.join_prompt.glyphs[0].family == "nintendo"


def test_player_two_has_pad_hints_beside_player_ones_keyboard_hints(running_game, second_pad):
    assert {"Player 1: ", "Space", "Player 2: ", "RT"} <= set(running_game.headless.texts)
    second_pad.tap_button("dpad/up")
    assert {"Space", "Place ", "Done "} <= set(running_game.headless.texts)


def test_a_pad_that_used_a_menu_has_pad_hints_from_the_frame_that_it_joins(running_game):
    pad = FakeGamepad(running_game)
    for control in ("<Keyboard>/w", ESCAPE, pad.get_path("buttonSouth"), pad.get_path("select")):
        running_game.tap_controls(control)
    assert {"Player 2: ", "RT"} <= set(running_game.headless.texts)


def test_player_two_sees_why_a_placement_is_refused(running_game, second_pad):
    second_pad.tap_button("dpad/up")
    assert {"Campfire: 4 wood, 2 stone", "Not enough in the bag"} <= set(
        running_game.headless.texts
    )


def test_a_panel_shows_the_prompts_of_the_player_who_opened_it(running_game, second_pad):
    second_pad.tap_button("start")
    assert {"A", "Enter"} & set(running_game.headless.texts) == {"A"}


def test_joining_is_announced_and_shown_in_the_hud_for_a_short_time(running_game, second_pad):
    assert running_game.headless.announced[-1] in running_game.headless.texts
    running_game.step_frames(31, dt=0.1)
    assert running_game.headless.announced[-1] not in running_game.headless.texts


def test_the_picker_closes_when_the_other_player_launches_the_raft(running_game, second_pad):
    running_game.world.companion.position = running_game.world.player.position
    running_game.add_structure(StructureKind.RAFT, Vec2(0, 1))
    running_game.tap_controls("<Keyboard>/b")
    second_pad.tap_button("buttonWest")
    assert running_game.world.voyage
    assert "Campfire: 4 wood, 2 stone" not in running_game.headless.texts


def test_joining_is_disabled_while_a_panel_is_open(running_game):
    running_game.tap_controls(ESCAPE)
    FakeGamepad(running_game).tap_button("select")
    assert get_player_count(running_game) == 1


def test_quitting_to_the_title_removes_player_two(running_game, second_pad):
    for key in (ESCAPE, *("<Keyboard>/upArrow", ENTER) * 2):
        running_game.tap_controls(key)
    assert (running_game.screen, get_player_count(running_game)) == ("title", 1)


@pytest.mark.parametrize("joining_index", [0, 1])
def test_either_pad_can_join_after_both_have_used_a_menu(harness, joining_index):
    pads = [FakeGamepad(harness), FakeGamepad(harness)]
    pads[0].tap_button("buttonSouth")
    pads[0].tap_button("start")
    pads[1].tap_button("buttonSouth")
    assert JOIN_HINT in harness.headless.texts
    joining_pad = pads.pop(joining_index)
    joining_pad.tap_button("select")
    assert get_player_count(harness) == 2
    assert not joining_pad.tap_button("rightTrigger").strike.pressed
    assert pads[0].tap_button("rightTrigger").strike.pressed


def test_the_controls_panel_opens_on_the_player_who_uses_the_menu(running_game, second_pad):
    for button in ("start", "dpad/down", "buttonSouth", "buttonSouth"):
        second_pad.tap_button(button)
    assert running_game.screen == "controls"
    assert "Keyboard & mouse" not in running_game.headless.texts


@pytest.fixture
def customized_game(create_harness):
    """A game at the title screen, with a saved binding and a saved preference of player two."""
    store = MemoryStore()
    controls = Input(Controls)
    bindings = Players(controls, limit=2).get_bindings(1)
    bindings.override("Player/Dash", "<Gamepad>/leftStickPress")
    store.texts["bindings.json"] = controls.save_bindings()
    store.texts["preferences.json"] = '{"version":1,"preferences":{"player2:rumble":0.5}}'
    return create_harness(store=store), store


@pytest.mark.parametrize("is_hold", [False, True])
def test_each_reset_includes_player_two_before_they_join(customized_game, is_hold):
    harness, store = customized_game
    if is_hold:
        harness.press_controls(ESCAPE)
        harness.step_frames(32, dt=0.1)
    else:
        for key in (DOWN, ENTER, DOWN, DOWN, ENTER, DOWN, ENTER):
            harness.tap_controls(key)
    assert "player2" not in store.texts["bindings.json"] + store.texts["preferences.json"]
