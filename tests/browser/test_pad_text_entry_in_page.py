"""Tests for the on-screen keyboard of the page's text field."""

import pytest
from playwright.sync_api import expect

from inputframe._replay.codec import decode_replay

WAIT_FOR_TWO_FRAMES = (
    "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
)


def open_field_with_pad(game, arguments="'Name'"):
    pad = game.plug_pad()
    pad.tap("buttonNorth")
    game.run_python(f"text_task = host.ask_text({arguments})")
    expect(get_focused_key(game)).to_have_text("a")
    return pad


def get_focused_key(game):
    return game.page.locator("[aria-current=true]")


def test_pad_and_keyboard_type_into_one_field(instrumented_game):
    game = instrumented_game
    pad = open_field_with_pad(game)
    frames = [pad.tap(name) for name in ("leftTrigger", "buttonSouth")]
    game.keyboard.type("d")
    expect(get_focused_key(game)).to_have_count(0)
    frames += [pad.tap(name) for name in ("dpad/up", "buttonSouth", "start")]
    assert game.run_python("await text_task") == "Ada"
    assert not any(frame["jump"]["pressed"] or frame["bag"]["pressed"] for frame in frames)
    event_log = decode_replay(game.replay())
    pad_paths = [path for path in event_log.paths if "Gamepad" in path]
    assert pad_paths == ["<Gamepad>1/buttonNorth", "<Gamepad>1/start"]  # Start is only released.
    assert pad.tap("buttonSouth")["jump"]["pressed"]


def test_pad_edits_the_initial_text_at_the_caret(instrumented_game):
    pad = open_field_with_pad(instrumented_game, "'Name', 'x😀y😀'")
    for name in ("buttonWest", "leftShoulder", "buttonWest", "buttonSouth", "start"):
        pad.tap(name)
    assert instrumented_game.run_python("await text_task") == "xay"


def test_click_presses_an_on_screen_key(instrumented_game):
    open_field_with_pad(instrumented_game)
    for name in ("z", "OK"):
        instrumented_game.page.get_by_role("button", name=name, exact=True).click()
    assert instrumented_game.run_python("await text_task") == "z"


@pytest.mark.parametrize(("closing_button", "expected"), [("start", "aa"), ("buttonEast", None)])
def test_pad_types_while_the_game_awaits_the_field(
    open_instrumented_game, closing_button, expected
):
    game = open_instrumented_game(paused=False)
    game.run_python("async def ask_text(): global text; text = await host.ask_text('Say')")
    game.run_python("deferred_callbacks.append(ask_text)")
    field = game.page.get_by_role("textbox")
    field.wait_for()
    pad = game.plug_pad()
    for name in ("buttonSouth", "buttonSouth", "buttonSouth", closing_button):
        for value in (1, 0):
            pad.set(name, value)
            game.page.evaluate(WAIT_FOR_TWO_FRAMES)
    field.wait_for(state="detached")
    assert game.get_held_controls() == []
    assert (game.run_python("text"), game.console_errors) == (expected, [])


@pytest.mark.parametrize("size", [(360, 640), (844, 390), (320, 180)])
def test_keyboard_fits_the_page(open_instrumented_game, size):
    game = open_instrumented_game(viewport={"width": size[0], "height": size[1]})
    open_field_with_pad(game)
    expect(game.page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
