"""Tests the game in-process with the `headless` fixture, and in a browser with `game`."""


def test_walking_into_the_coin_collects_it(headless):
    headless.keyboard.down("KeyD")

    headless.step_until(lambda: headless.state()["score"] == 1)

    assert headless.frame()["move"] == [1, 0]


def test_escape_opens_the_controls_screen(headless):
    assert "Move up" not in headless.texts

    headless.tap("Escape")

    assert "Move up" in headless.texts


def test_a_pad_moves_the_player_in_a_browser(game):
    x, y = game.state()["player"]
    pad = game.plug_pad()

    pad.tilt("leftStick", -1, 0)
    game.step(30)

    assert game.state()["player"][0] < x
    assert game.state()["player"][1] == y
