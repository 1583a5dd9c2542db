"""Tests for the two-player example that draws its own rebinding menu, in French."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer")
FIREFLIES = Path(__file__).parents[2] / "examples" / "fireflies"


def tap_keys(game, *keys):
    for key in keys:
        game.tap(key)
        game.step(5)


def list_jumping_players(game, key):
    previous = game.state()
    game.tap(key)
    indexes = [index for index in (0, 1) if game.state()[index]["y"] < previous[index]["y"]]
    game.step(10, dt=0.1)
    return indexes


def test_an_exchange_between_the_players_and_a_secondary_key_survive_a_reload(open_game):
    game = open_game(FIREFLIES)
    tap_keys(game, "Escape", "ArrowDown", "ArrowDown", "Enter", "ArrowUp", "Enter")
    tap_keys(game, "ArrowRight", "Enter", "e", "Escape")
    game.step_until(lambda: len(game.stored_bindings()) == 3)
    game.reload()
    assert [list_jumping_players(game, key) for key in ("ArrowUp", "e", "w")] == [[0], [0], [1]]
    assert game.console_errors == []


def test_the_menu_names_the_other_players_action_in_french(open_headless):
    game = open_headless(FIREFLIES)
    tap_keys(game, "Escape", "Enter", "ArrowUp")
    assert game.announced[-1].endswith(
        "sert déjà pour Sauter (joueur 2). Si vous les échangez, Sauter (joueur 2) passe sur A."
    )
    tap_keys(game, "Escape", "Escape")
    assert list_jumping_players(game, "ArrowUp") == [1]


def test_the_menu_keeps_the_last_key_of_an_action(open_headless):
    game = open_headless(FIREFLIES)
    tap_keys(game, "Escape", "Delete")
    assert game.announced[-1] == "Aller à gauche : il faut au moins une touche."


def test_the_menu_clears_a_secondary_key_and_resets_both_players(open_headless):
    game = open_headless(FIREFLIES)
    tap_keys(game, "Escape", "ArrowRight", "Enter", "q")
    assert len(game.stored_bindings()) == 1
    tap_keys(game, "Delete")
    assert game.stored_bindings() == {}
    tap_keys(game, "Enter", "q", "ArrowUp", "ArrowUp", "Enter", "k")
    assert len(game.stored_bindings()) == 2
    tap_keys(game, "ArrowDown", "Enter")
    assert game.stored_bindings() == {}


def test_a_player_who_reaches_the_firefly_scores(open_headless):
    game = open_headless(FIREFLIES)
    game.keyboard.down("d")
    game.step_until(lambda: game.state()[0]["score"])
    assert [runner["score"] for runner in game.state()] == [1, 0]
