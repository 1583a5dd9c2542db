from pathlib import Path

import pytest

YARD = Path(__file__).parents[2] / "examples" / "movement-yard"
# On pointer lock, Firefox reads button state from the OS, which lacks Playwright's presses.
requires_lock_with_button_held = pytest.mark.only_browser("chromium")


@pytest.fixture
def open_yard(open_game):
    def open_yard(*keys):
        game = open_game(YARD)
        for key in keys:
            game.tap(key)
        game.keyboard.press("Enter")
        game.step_until(lambda: game.state()["screen"] == "yard")
        return game

    return open_yard


def hold_keys(game, *keys, frames=30):
    for key in keys:
        game.keyboard.down(key)
    game.step(frames, dt=0.02)
    for key in reversed(keys):
        game.keyboard.up(key)
    game.step()
    return game.state()


def capture_mouse(game):
    game.mouse.move(600, 300)
    game.mouse.down(button="right")
    game.step()
    game.page.wait_for_function("document.pointerLockElement !== null")
    game.step()


def test_the_sandbox_strafes_sprints_and_flies(open_yard):
    game = open_yard()
    assert hold_keys(game, "w")["position"] == pytest.approx([0, -4.2])
    assert hold_keys(game, "d", "Shift")["position"] == pytest.approx([8.4, -4.2])
    assert hold_keys(game, "e")["height"] == 0
    game.tap("Space")
    assert hold_keys(game, "e")["height"] == pytest.approx(4.2)
    assert (game.state()["heading"], game.console_errors) == (0, [])


@requires_lock_with_button_held
def test_blizzlike_turns_with_a_and_d_unless_the_right_button_is_held(open_yard):
    game = open_yard("ArrowDown")
    capture_mouse(game)
    heading = game.state()["heading"]
    state = hold_keys(game, "d", "ArrowLeft")
    assert (state["profile"], state["heading"]) == ("Blizzlike335", heading)
    assert sum(axis * axis for axis in state["position"]) == pytest.approx(4.2 * 4.2)
    game.mouse.up(button="right")
    state = hold_keys(game, "d", "Shift", "Space", frames=25)
    assert ((state["heading"] - heading) % 6.283185, state["flying"]) == (
        pytest.approx(1.570797, abs=1e-5),
        False,
    )


@requires_lock_with_button_held
@pytest.mark.parametrize("keys", [(), ("ArrowDown",)])
def test_the_right_button_captures_the_mouse_and_orbits_and_the_wheel_zooms(open_yard, keys):
    game = open_yard(*keys)
    capture_mouse(game)
    before = game.state()
    game.mouse.move(640, 320)
    game.step_until(lambda: game.state()["heading"] != before["heading"])
    assert game.state()["camera"]["pitch"] != before["camera"]["pitch"]
    game.mouse.up(button="right")
    game.step()
    game.page.wait_for_function("document.pointerLockElement === null")
    game.mouse.wheel(0, 100)
    game.step_until(lambda: game.state()["camera"]["distance"] == 11)
