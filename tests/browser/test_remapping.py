"""Tests for the pads, touch controls and rebinding of a game that reads only pygame's input."""

import json
from pathlib import Path

import pytest

from .init_scripts import NO_STACK_SWITCHING

pytestmark = pytest.mark.usefixtures("pygame_wheel")

GAME = Path(__file__).parent / "games/keyboard_only"
SOURCE = (GAME / "main.py").read_text()
ASYNC_SOURCE = SOURCE.partition("while True:")[0] + (
    "import asyncio\n"
    "async def main():\n"
    "    while True:\n"
    "        read_input(); publish_state(); pygame.display.flip()\n"
    "        await asyncio.sleep(0)\n"
    "asyncio.run(main())\n"
)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
#: The centers of the touch controls and of the picture on `PHONE`, in CSS pixels.
DPAD_RIGHT, JUMP_BUTTON = (125, 496), (314, 495)


def get_state(game):
    return game.page.evaluate("JSON.parse(window.gameState)")


def read_next_frame(game):
    """Run one frame, and return the events that the game received in it and the held keys."""
    event_count = len(get_state(game)["events"])
    game.step()
    state = get_state(game)
    return state["events"][event_count:], state["held"]


def get_announcement(game):
    return game.page.locator("#inputframe-announcer").text_content()


def rebind_with_keyboard(game, label, key):
    game.tap("F1")
    for _ in range(10):
        if f"{label}:" in get_announcement(game):
            break
        game.tap("ArrowDown")
    game.tap("Enter")
    game.tap(key)
    game.step(6)


def close_screen(game):
    game.tap("Escape")
    game.step()


@pytest.fixture
def game(open_game):
    game = open_game(GAME)
    yield game
    assert game.console_errors == []


@pytest.mark.parametrize("loop", ["blocking", "async", "async without stack switching"])
def test_a_pad_press_reaches_the_game_once_in_the_next_frame(open_game, create_game, loop):
    game = open_game(
        create_game({"main.py": SOURCE if loop == "blocking" else ASYNC_SOURCE}),
        init_scripts=[NO_STACK_SWITCHING] if "without" in loop else [],
    )
    pad = game.plug_pad()

    pad.press("buttonSouth")
    assert read_next_frame(game) == (["+space"], ["space"])
    assert read_next_frame(game) == ([], ["space"])
    pad.release("buttonSouth")
    pad.tilt("leftStick", -1, 0)
    assert read_next_frame(game) == (["-space", "+left"], ["left"])

    frame_count = get_state(game)["frames"]
    game.tap("F1")
    game.step(10)
    assert get_state(game)["frames"] == frame_count


def test_a_key_and_a_pad_button_hold_one_output_together(game):
    pad = game.plug_pad()
    game.keyboard.down("Space")
    pad.press("buttonSouth")
    assert read_next_frame(game) == (["+space"], ["space"])
    game.keyboard.up("Space")
    assert read_next_frame(game) == ([], ["space"])
    pad.release("buttonSouth")
    assert read_next_frame(game) == (["-space"], [])


@pytest.mark.parametrize("interruption", ["blur", "unplug"])
def test_an_interruption_releases_a_held_output(game, interruption):
    pad = game.plug_pad()
    pad.press("dpad/left")
    game.step()
    game.blur() if interruption == "blur" else pad.unplug()
    assert read_next_frame(game) == (["-left"], [])


def test_a_rebound_key_replaces_the_default_and_survives_a_reload(game):
    rebind_with_keyboard(game, "Jump", "j")
    close_screen(game)
    assert get_state(game)["events"] == []
    game.step_until(lambda: game.stored_bindings() == {"Player/Jump:key:1:space": "<Keyboard>/j"})
    game.reload()

    game.keyboard.down("j")
    assert read_next_frame(game) == (["+space"], ["space"])
    game.blur()
    assert read_next_frame(game) == (["-space"], [])
    game.keyboard.up("j")
    game.keyboard.press("Space")
    game.keyboard.press("k")
    assert read_next_frame(game) == (["+k", "-k"], [])
    assert get_state(game)["text"] == "j k"


def test_a_key_that_is_held_during_its_rebind_is_released_once(game):
    game.keyboard.down("x")
    game.step()
    rebind_with_keyboard(game, "Fire", "c")
    close_screen(game)
    game.keyboard.up("x")
    game.step()
    assert (get_state(game)["events"], get_state(game)["held"]) == (["+x", "-x"], [])


def test_a_key_that_the_game_reads_outside_the_table_keeps_its_own_effect(game):
    rebind_with_keyboard(game, "Jump", "p")
    close_screen(game)
    game.keyboard.down("p")
    assert read_next_frame(game) == (["+p", "+space"], ["space", "p"])


def test_a_pad_alone_opens_the_screen_and_exchanges_two_buttons(game):
    pad = game.plug_pad()
    for button in ("select", "dpad/down", "dpad/down", "buttonSouth", "buttonWest"):
        pad.tap(button)
    game.step(6)
    assert "X is already used for Fire" in get_announcement(game)
    pad.tap("buttonSouth")
    pad.tap("buttonEast")
    pad.press("buttonWest")
    game.step()
    assert get_state(game)["events"] == ["+space"]


def test_the_clock_omits_the_time_on_the_controls_screen(game):
    game.page.click("#controls")
    game.step(60)
    close_screen(game)
    assert get_state(game)["longest_tick"] < 20


def test_a_stick_moves_the_pointer_and_a_trigger_clicks(game):
    pad = game.plug_pad()
    pad.tilt("rightStick", 1, 0)
    game.step(10)
    pad.tilt("rightStick", 0, 0)
    pad.press("rightTrigger")
    assert read_next_frame(game)[0] == ["+mouse1"]
    assert get_state(game)["pointer"] == [208, 90]


@pytest.mark.only_browser("chromium")
def test_touch_controls_press_keys_and_only_a_finger_on_the_picture_clicks(open_game):
    game = open_game(GAME, **PHONE)
    dpad_finger, jump_finger = game.touch(*DPAD_RIGHT), game.touch(*JUMP_BUTTON)
    assert read_next_frame(game) == (["+right", "+space"], ["right", "space"])
    jump_finger.lift()
    game.step()
    box = game.page.locator("#canvas").bounding_box()
    game.touch(box["x"] + box["width"] / 4, box["y"] + box["height"] / 2)
    assert read_next_frame(game) == (["+mouse1"], ["right"])
    assert get_state(game)["pointer"] == pytest.approx([80, 90], abs=1)
    dpad_finger.lift()
    assert read_next_frame(game) == (["-right"], [])


def test_a_game_that_blocks_every_event_type_is_still_remapped(open_game, create_game):
    source = SOURCE.replace("while True:", "pygame.event.set_blocked(None)\nwhile True:")
    game = open_game(create_game({"main.py": source}))
    game.plug_pad().press("buttonSouth")
    game.keyboard.down("x")
    assert read_next_frame(game) == ([], ["space", "x"])


def test_a_game_that_ends_shows_the_end_screen(open_game, create_game):
    source = SOURCE.replace("while True:", "while state['frames'] < 5:") + "pygame.quit()\n"
    game = open_game(create_game({"main.py": source}), paused=False)
    game.page.get_by_text("The game has ended").wait_for()
    assert (game.error, json.dumps(game.console_errors)) == (None, "[]")


@pytest.mark.only_browser("chromium")
def test_a_phone_has_room_below_a_tall_picture_and_opens_on_the_touch_editor(
    open_game, create_game
):
    game = open_game(create_game({"main.py": SOURCE.replace("320, 180", "360, 500")}), **PHONE)
    game.step()
    box = game.page.locator("#canvas").bounding_box()
    assert box["y"] + box["height"] == pytest.approx(420, abs=1)

    game.page.tap("#controls")
    game.step(2)
    assert "Move and resize the touch controls" in get_announcement(game)
