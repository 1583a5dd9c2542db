import math

import pytest

from inputframe import ControlScheme, DeviceType, Players, axis, bind, button


@pytest.fixture
def first_player(create_input, controls_class):
    return create_input(controls_class)


@pytest.fixture
def players(first_player):
    players = Players(first_player, limit=3)
    players.joining = True
    return players


def tap_pad_button(first_player, pad, name="south"):
    return first_player.tap_control(f"<Gamepad>{pad}/{name}").step_frame()


def get_dashing_players(players):
    return [index for index, player in enumerate(players) if player.frame.dash.pressed]


def test_the_first_pad_press_triggers_its_action(first_player, players):
    assert (tap_pad_button(first_player, 1).dash.pressed, len(players)) == (True, 1)


def test_a_join_adds_a_player_and_triggers_no_action(first_player, players):
    first_player.tap_control("space").step_frame()
    first_player.press_controls("<Gamepad>1/south").step_frame()
    assert (players.joined, get_dashing_players(players)) == ([players[1]], [])
    first_player.step_frame()
    assert (players.joined, players[1].frame.dash.held, players[1].frame.scheme) == (
        [],
        False,
        "Gamepad",
    )
    first_player.release_controls("<Gamepad>1/south")
    assert (tap_pad_button(first_player, 1).scheme, get_dashing_players(players)) == (
        "KeyboardMouse",
        [1],
    )
    first_player.tap_control("space").step_frame()
    assert get_dashing_players(players) == [0]


def test_other_input_on_a_second_pad_does_not_stop_it_from_joining(first_player, players):
    tap_pad_button(first_player, 1)
    first_player.set_control("<Gamepad>2/leftStick", (1, 0)).tap_control(
        "<Gamepad>2/north"
    ).step_frame()
    frame = tap_pad_button(first_player, 2)
    assert (len(players), players.get_pad_slot(players[1]), players.get_pad_slot(first_player)) == (
        2,
        2,
        1,
    )
    assert not frame.dash.pressed
    assert (first_player.step_frame().move, players[1].frame.move) == ((0, 0), (1, 0))


def test_join_is_ignored_while_joining_is_false_or_at_the_player_limit(first_player, players):
    for pad in (1, 2, 3, 4):
        tap_pad_button(first_player, pad)
    assert (len(players), get_dashing_players(players)) == (3, [0])
    players.remove(players[2])
    players.joining = False
    tap_pad_button(first_player, 3)
    assert (len(players), get_dashing_players(players)) == (2, [0])


def test_each_player_has_their_own_maps(first_player, players):
    tap_pad_button(first_player, 1), tap_pad_button(first_player, 2)
    first_player.disable("Player")
    first_player.tap_control("<Gamepad>1/south")
    tap_pad_button(first_player, 2)
    assert get_dashing_players(players) == [1]


def test_a_reconnected_or_replacement_pad_is_assigned_to_the_disconnected_player(
    first_player, players
):
    pad_slots = [first_player.connect_pad(name) for name in ("Twin", "Twin", "Other")]
    for pad_slot in pad_slots:
        tap_pad_button(first_player, pad_slot)
    first_player.disconnect_pad(2)
    assert players.dropped == [players[1]]
    tap_pad_button(first_player, first_player.connect_pad("Twin"))
    assert (players.dropped, get_dashing_players(players)) == ([], [1])
    first_player.disconnect_pad(3)
    replacement_slot = first_player.connect_pad("Spare")
    tap_pad_button(first_player, replacement_slot)
    assert (players.dropped, get_dashing_players(players)) == ([], [])
    tap_pad_button(first_player, replacement_slot)
    assert get_dashing_players(players) == [2]


def test_a_removed_player_can_join_again(first_player, players):
    tap_pad_button(first_player, 1), tap_pad_button(first_player, 2)
    players.remove(players[1])
    tap_pad_button(first_player, 2)
    assert (len(players), get_dashing_players(players)) == (2, [])


def test_two_players_share_a_keyboard(create_input):
    schemes = [ControlScheme(name, (DeviceType.KEYBOARD,)) for name in ("Left", "Right")]
    first_player = create_input(
        schemes=schemes,
        dash=button(bind("<Keyboard>/a", schemes="Left"), bind("<Keyboard>/l", schemes="Right")),
    )
    players = Players(first_player)
    first_player.restrict("Left")
    players.add(scheme="Right")
    assert [
        first_player.tap_control(key).step_frame() and get_dashing_players(players) for key in "al"
    ] == [
        [0],
        [1],
    ]


def test_the_host_reports_which_player_has_a_disconnected_pad(start_headless):
    game = start_headless()
    players = Players(game.controls)
    players.add(pad=game._platform.router.connect_pad("Pad"))
    game._platform.router.disconnect_pad(1)
    game.step()
    assert "Player 2's pad is unplugged" in " ".join(game.texts)


def test_rumble_on_the_active_pad_is_clamped_scaled_and_stopped_on_focus_loss(first_player):
    effects = []
    first_player.connect_pad("Still")
    first_player.connect_pad("Shaky", motor=lambda *effect: effects.append(effect))
    tap_pad_button(first_player, 1)
    assert not first_player.rumble(1, 1, 1)
    tap_pad_button(first_player, 2)
    first_player.bindings.rumble = 0.5
    assert first_player.rumble(9, math.nan, 60)
    first_player.interrupt()
    assert effects == [(0.5, 0, 5), (0, 0, 0)]
    first_player.bindings.rumble = 0
    assert not first_player.rumble(1, 1, 1)


def test_rumble_cannot_raise(first_player):
    first_player.connect_pad("Broken", motor=lambda *effect: 1 / 0)
    assert (
        first_player.rumble(1, 1, 1),
        first_player.rumble("a", None, 1),
        first_player.rumble(1, 1, 1, pad=9),
    ) == (False,) * 3


def test_a_player_submits_to_reads_and_captures_only_their_own_pad(first_player, players):
    tap_pad_button(first_player, 1)
    assert (
        not first_player.press_controls("<Gamepad>2/south", "<Gamepad>2/west")
        .step_frame()
        .interact.pressed
    )
    second_player = players[1]
    second_player.submit("<Gamepad>/rightTrigger", 1)
    assert (
        first_player.step_frame().strike.held,
        second_player.frame.strike.held,
        first_player.raw.actuated(),
    ) == (
        False,
        True,
        [],
    )
    rebind = second_player.rebind("dash")
    first_player.press_controls("<Gamepad>1/north").step_frame()
    first_player.step_frame(1)
    assert rebind.state == "listening"


def test_the_pad_that_player_one_has_used_never_joins(first_player, players):
    tap_pad_button(first_player, 1)
    first_player.tap_control("space").step_frame()
    tap_pad_button(first_player, 1)
    assert (len(players), get_dashing_players(players)) == (1, [0])


def test_a_held_join_button_moves_no_axis(create_input):
    first_player = create_input(climb=axis("<Keyboard>/w", "<Gamepad>/south"))
    players = Players(first_player)
    players.joining = True
    first_player.tap_control("w").step_frame()
    first_player.press_controls("<Gamepad>1/south").step_frame()
    first_player.step_frame()
    assert [player.frame.climb for player in players] == [0, 0]


def test_a_numbered_pad_binding_ignores_pairing(create_input):
    first_player = create_input(go=button("<Gamepad>2/south"))
    Players(first_player).add(pad=2)
    first_player.step_frame()
    assert tap_pad_button(first_player, 2).go.pressed


def test_a_second_pad_that_used_a_menu_does_not_replace_the_first_players(first_player, players):
    tap_pad_button(first_player, 1)
    players.joining = False
    tap_pad_button(first_player, 2)
    players.joining = True
    assert (tap_pad_button(first_player, 1).dash.pressed, len(players)) == (True, 1)
    tap_pad_button(first_player, 2)
    assert [players.get_pad_slot(player) for player in players] == [1, 2]


def test_a_press_that_a_rebind_captures_adds_no_player(first_player, players):
    first_player.tap_control("space").step_frame()
    rebind = first_player.rebind("strike", scheme="Gamepad")
    first_player.press_controls("<Gamepad>1/south").step_frame()
    first_player.step_frame(0.1)
    assert (rebind.state, len(players)) == ("conflict", 1)


def test_the_first_players_pad_does_not_join_from_the_controls_screen(
    first_player, players, controls_class
):
    tap_pad_button(first_player, 1)
    first_player.tap_control("space").step_frame()
    with first_player.lend(controls_class) as menu:
        first_player.step_frame()
        tap_pad_button(first_player, 1)
        assert (menu.frame.submit.pressed, len(players)) == (True, 1)


def test_a_player_who_is_added_on_a_pad_starts_with_its_scheme_and_glyphs(first_player, players):
    first_player.connect_pad("Xbox Wireless Controller")
    second_player = players.add(pad=first_player.connect_pad("Nintendo Switch Pro Controller"))
    assert second_player.prompt("dash").text == "B"
    assert second_player.rebind("dash").binding.control.name == "buttonSouth"
