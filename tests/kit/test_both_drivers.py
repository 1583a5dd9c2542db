"""Tests that each driver method behaves the same in a browser and headless."""

from pathlib import Path

import pytest

from inputframe import play_replay
from inputframe_web.testing import RumbleRequest

GAME_DIRECTORY = Path(__file__).parent / "games" / "range"


@pytest.fixture(params=["open_headless", "open_game"])
def driver(request, browser_name):
    return request.getfixturevalue(request.param)(GAME_DIRECTORY, fragment="seed=7")


def test_the_keyboard_and_mouse_accept_playwrights_names(driver):
    for key in ("w", "KeyW", "1", "Digit1", "Shift", "ShiftLeft"):
        assert driver.tap(key)["walk"]["pressed"], key
    driver.keyboard.press("Space")
    assert driver.step()["jump"]["pressed"]

    driver.mouse.click(30, 40, button="right")
    assert driver.step()["point"] == [30, 40]
    assert driver.state() == {"jumps": 2, "seed": 7}

    driver.mouse.wheel(0, 200)
    assert driver.step_until(lambda: any(driver.frame()["scroll"]))["scroll"] == [0, 2]

    driver.keyboard.down("w")
    assert driver.step()["walk"]["held"]
    driver.blur()
    assert not driver.step()["walk"]["held"]


def test_rumble_requests_are_recorded_per_pad_across_reconnection(driver):
    idle_pad, pad = driver.plug_pad(), driver.plug_pad("054c-0ce6-DualSense")
    pad.tap("buttonSouth")
    pad.tilt("rightStick", 1, 0)
    assert driver.step()["aim"] == [1, 0]

    pad.unplug()
    assert driver.step()["aim"] == [0, 0]
    assert pad.rumbles == [RumbleRequest(strong=1, weak=0.5, seconds=0.25)]
    assert idle_pad.rumbles == []
    assert play_replay(GAME_DIRECTORY, driver.replay()).state == {"jumps": 1, "seed": 7}


def test_stored_bindings_can_be_read_and_replaced(driver):
    assert driver.stored_bindings() == {}
    driver.tap("r")
    driver.step_until(driver.stored_bindings)
    assert list(driver.stored_bindings().values()) == ["<Keyboard>/j"]
    assert "seed=7&settings=" in driver.link()

    driver.store("bindings.json", driver.stored("bindings.json").replace(">/j", ">/k"))
    driver.reload()
    assert driver.tap("k")["rebind"]["pressed"]


@pytest.mark.only_browser("chromium")
def test_touches_move_and_end_independently(driver):
    first, second = driver.touch(100, 100), driver.touch(500, 300)
    assert driver.step()["second"]["held"]
    first.move(160, 120)
    second.lift()
    frame = driver.step()
    assert (frame["first"], frame["second"]["held"]) == ([160, 120], False)


def test_headless_exposes_drawn_text_and_propagates_exceptions(open_headless):
    game = open_headless(GAME_DIRECTORY)
    game.tap("Space")
    assert game.texts == ["Jumps: 1"]
    with pytest.raises(ValueError, match=r"Unknown key .space."):
        game.tap("space")
    with pytest.raises(RuntimeError, match="injected failure"):
        game.tap("x")
