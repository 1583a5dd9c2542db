"""Tests for `ControlsTester`, the screen on which a player tries the controls."""

import pytest

from inputframe import ControlsTester, MenuInput, Players, Vec2, play_replay


def create_tester_main(start_headless, disabled_maps=("Player", "Build")):
    testers = []

    def handle_frame(host, frame):
        if not testers:
            testers.append(ControlsTester(host))
            host.expose(state=lambda: testers[0].closed)
            for name in disabled_maps:
                host.controls.disable(name)
        testers[0].update(MenuInput(submit=frame.submit.pressed, cancel=frame.back.pressed))
        testers[0].draw()

    main = start_headless.create_main(handle_frame)
    main.testers = testers
    return main


@pytest.fixture
def game(start_headless):
    main = create_tester_main(start_headless)
    game = start_headless(main)
    game.tester = main.testers[0]
    return game


def tap_paths(game, *paths):
    for path in paths:
        for value in (1, 0):
            game.submit(path, value)
            game.step()


def test_press_shows_its_name_and_the_labels_of_disabled_actions(game):
    game._platform.router.connect_pad("DualSense", 0x054C)
    tap_paths(game, "<Gamepad>1/buttonWest")
    assert {"Square", "Interact, Revive"} <= set(game.texts)
    assert not any(jargon in " ".join(game.texts) for jargon in ("<", "/", "map", "West"))


def test_unbranded_pad_names_a_face_button_by_position(game):
    tap_paths(game, "<Gamepad>/buttonNorth")
    assert {"Top button", "Not used in this game"} <= set(game.texts)


def test_stick_is_listed_only_past_drift(game):
    game.submit("<Gamepad>/leftStick", (0.1, 0))
    game.step()
    assert "Move" not in game.texts
    game.submit("<Gamepad>/leftStick", (1, 0))
    game.step()
    assert "Move" in game.texts


def test_labels_follow_a_rebind(game):
    game.controls.bindings.override("dash", "<Keyboard>/j")
    tap_paths(game, "<Keyboard>/j")
    assert {"J", "Dash"} <= set(game.texts)


def test_pad_of_a_second_player_shows_its_actions(game):
    players = Players(game.controls)
    players.joining = True
    tap_paths(game, "<Keyboard>/w", "<Gamepad>2/buttonSouth", "<Gamepad>2/buttonWest")
    assert (len(players), "Interact, Revive" in game.texts) == (2, True)


def test_submit_runs_the_motors(game):
    rumbles = []
    game._platform.router.connect_pad("Pad", motor=lambda *request: rumbles.append(request))
    tap_paths(game, "<Gamepad>1/buttonSouth")
    assert (rumbles, "Rumble again" in game.texts) == ([(1, 1, 0.4)], True)


def test_only_two_consecutive_cancels_close_the_screen(game):
    tap_paths(game, *(f"<Gamepad>/{name}" for name in ("east", "west", "south", "east")))
    assert not game.tester.closed
    tap_paths(game, "<Gamepad>/east")
    assert game.tester.closed


def test_click_on_done_closes_the_screen(game):
    game.tester.update(MenuInput(point=Vec2(800, 630), click=True))
    assert game.tester.closed


def test_unbound_key_that_moved_the_focus_is_replayed(game, start_headless):
    tap_paths(game, "<Keyboard>/escape", "<Keyboard>/j", "<Keyboard>/escape")
    result = play_replay(create_tester_main(start_headless), game.replay())
    assert (result.mismatch, result.state) == (None, False)
