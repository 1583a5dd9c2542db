"""Tests for the joysticks, keys, text input and clipboard of a plain pygame game."""

import json
import textwrap

import pygame
import pytest

pytestmark = pytest.mark.usefixtures("pygame_wheel")

GAME_SOURCE = """
    import asyncio, json, platform, warnings
    import pygame
    from pygame._sdl2 import controller
    from pyodide.ffi import create_proxy

    warnings.simplefilter("ignore", DeprecationWarning)
    events, joysticks, pasted_texts = [], [], []
    platform.window.runInGame = create_proxy(lambda source: json.dumps(eval(source, globals())))

    async def main():
        pygame.init()
        controller.init()
        pygame.display.set_mode((400, 200))
        while True:
            for event in pygame.event.get():
                events.append({**event.dict, "type": event.type, "window": None})
                if event.type == pygame.JOYDEVICEADDED:
                    joysticks.append(pygame.Joystick(event.device_index))
                if event.type == pygame.KEYDOWN and event.mod & pygame.KMOD_CTRL:
                    if event.key == pygame.K_v:
                        pasted_texts.append(pygame.scrap.get_text())
                    if event.key == pygame.K_c:
                        pygame.scrap.put_text("seed é")
            pygame.display.flip()
            await asyncio.sleep(0)

    asyncio.run(main())
"""


@pytest.fixture(scope="module")
def game_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("devices")
    (directory / "main.py").write_text(textwrap.dedent(GAME_SOURCE), encoding="utf-8")
    return directory


@pytest.fixture
def game(open_game, game_directory):
    game = open_game(game_directory)
    yield game
    assert game.console_errors == []


def run_python(game, source):
    return json.loads(game.page.evaluate("(source) => runInGame(source)", source))


def read_events(game, event_type, *attributes):
    """Run a frame, and return `attributes` of every event of `event_type` so far."""
    game.step()
    events = [event for event in run_python(game, "events") if event["type"] == event_type]
    values = [tuple(event[name] for name in attributes) for event in events]
    return values if len(attributes) > 1 else [value for (value,) in values]


def read_layout(game):
    return run_python(
        game, "[(j.get_numaxes(), j.get_numbuttons(), j.get_numhats()) for j in joysticks]"
    )


def test_a_standard_pad_has_the_layout_of_an_xbox_360_controller(game):
    pad = game.plug_pad()
    read_axes = "[joysticks[0].get_axis(index) for index in range(6)]"
    assert read_layout(game) == [[6, 11, 1]]
    assert run_python(game, read_axes) == [0, 0, -1, 0, 0, -1]

    pad.tilt("leftStick", -1, 0.25)
    pad.tilt("rightStick", 0.5, -0.5)
    pad.set(6, 0.75)
    pad.set(7, 1)
    for index in (0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 16):
        pad.tap(index)
    for index in (12, 15):
        pad.press(index)
        game.step()

    assert run_python(game, read_axes) == pytest.approx([-1, 0.25, 0.5, 0.5, -0.5, 1], abs=1e-4)
    assert (2, 0.5) in read_events(game, pygame.JOYAXISMOTION, "axis", "value")
    assert read_events(game, pygame.JOYBUTTONDOWN, "button") == list(range(11))
    assert read_events(game, pygame.JOYHATMOTION, "value") == [[0, 1], [1, 1]]


def test_a_controller_names_the_controls_of_a_standard_pad(game):
    pad = game.plug_pad()
    run_python(game, "joysticks.append(controller.Controller(0))")

    pad.tilt("leftStick", -1, 0.25)
    pad.tilt("rightStick", 0.5, -0.5)
    pad.set(7, 1)
    for index in (0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15):
        pad.tap(index)

    axes = run_python(game, "[joysticks[1].get_axis(index) for index in range(6)]")
    assert axes == [-32768, 8192, 16384, -16384, 0, 32767]
    assert read_events(game, pygame.CONTROLLERBUTTONDOWN, "button") == list(range(15))


def test_a_pad_without_a_mapping_stays_raw(game):
    pad = game.plug_pad(mapping="")

    pad.tap(12)

    assert read_layout(game) == [[4, 18, 0]]
    assert read_events(game, pygame.JOYBUTTONDOWN, "button") == [12]
    assert not run_python(game, "controller.is_controller(0)")


def test_a_reconnected_pad_is_a_new_joystick(game):
    pad = game.plug_pad()
    pad.unplug()
    assert not run_python(game, "joysticks[0].rumble(1, 1, 100)")
    pad.plug()

    pad.tap(0)

    first_id, second_id = run_python(game, "[j.get_instance_id() for j in joysticks]")
    assert read_events(game, pygame.JOYDEVICEREMOVED, "instance_id") == [first_id]
    assert read_events(game, pygame.JOYBUTTONDOWN, "instance_id") == [second_id]


@pytest.mark.parametrize("expression", ["joysticks[0]", "controller.Controller(0)"])
def test_a_rumble_starts_and_stops_the_motors(game, expression):
    pad = game.plug_pad()
    run_python(game, f"joysticks.append({expression})")

    assert run_python(game, "joysticks[1].rumble(1, 0.2, 60_000)")
    run_python(game, "joysticks[1].stop_rumble()")

    assert [rumble[:2] for rumble in pad.rumbles] == [(1, pytest.approx(0.2, abs=1e-4)), (0, 0)]


def test_a_rumble_stops_after_its_duration(open_game, game_directory):
    game = open_game(game_directory, paused=False)
    game.plug_pad()
    game.page.wait_for_function("runInGame('len(joysticks)') === '1'")

    assert run_python(game, "joysticks[0].rumble(1, 1, 50)")

    assert game.page.wait_for_function("takeRumbles(0).some(([strong]) => strong === 0)")


def test_a_pad_without_motors_reports_that_it_cannot_rumble(game):
    game.plug_pad(motors=False)

    assert run_python(game, "joysticks[0].rumble(1, 1, 100)") is False


def dispatch_key(game, event_type, **options):
    """Dispatch a key event that Playwright's keyboard cannot generate on the focused element."""
    game.page.evaluate(
        """([type, options]) => document.activeElement.dispatchEvent(
          new KeyboardEvent(type, { bubbles: true, cancelable: true, ...options }))""",
        [event_type, options],
    )


def is_key_pressed(game, key):
    game.step()  # As on the desktop, the state changes when the game pumps events.
    return run_python(game, f"pygame.key.get_pressed()[{key}]")


def test_releasing_meta_releases_the_keys_pressed_with_it(game):
    game.keyboard.down("Meta")
    game.keyboard.down("b")
    assert is_key_pressed(game, pygame.K_b)

    game.keyboard.up("Meta")

    assert not is_key_pressed(game, pygame.K_b)
    assert read_events(game, pygame.KEYUP, "key") == [pygame.K_b, pygame.K_LGUI]


def test_a_key_is_pressed_twice_under_meta_without_a_keyup(game):
    for _ in range(2):
        dispatch_key(game, "keydown", code="KeyZ", keyCode=90, metaKey=True)

    assert read_events(game, pygame.KEYDOWN, "key") == [pygame.K_z, pygame.K_z]


def test_one_keyup_releases_both_shift_keys(game):
    dispatch_key(game, "keydown", code="ShiftLeft", keyCode=16, location=1, shiftKey=True)
    dispatch_key(game, "keydown", code="ShiftRight", keyCode=16, location=2, shiftKey=True)
    assert is_key_pressed(game, pygame.K_RSHIFT)

    dispatch_key(game, "keyup", code="ShiftLeft", keyCode=16, location=1)

    assert read_events(game, pygame.KEYUP, "key") == [pygame.K_RSHIFT, pygame.K_LSHIFT]
    assert not run_python(game, "pygame.key.get_mods() & pygame.KMOD_SHIFT")


def test_a_pointer_event_releases_a_modifier_whose_keyup_was_lost(game):
    dispatch_key(game, "keydown", code="AltLeft", keyCode=18, location=1, altKey=True)
    assert is_key_pressed(game, pygame.K_LALT)

    game.mouse.move(300, 300)

    assert not is_key_pressed(game, pygame.K_LALT)


def get_focused_tag(game):
    return game.page.evaluate("document.activeElement.localName")


@pytest.fixture
def typing_game(game):
    run_python(game, "pygame.key.start_text_input()")
    return game


def test_a_text_field_has_the_focus_only_between_start_and_stop(game):
    game.mouse.click(300, 300)
    assert get_focused_tag(game) == "canvas"

    run_python(game, "pygame.key.start_text_input()")
    game.mouse.click(300, 300)
    assert get_focused_tag(game) == "textarea"

    game.keyboard.down("a")
    run_python(game, "pygame.key.stop_text_input()")
    game.keyboard.up("a")
    assert get_focused_tag(game) == "canvas"
    assert read_events(game, pygame.KEYUP, "key") == [pygame.K_a]


def test_quitting_pygame_removes_the_text_field(typing_game):
    run_python(typing_game, "pygame.quit()")

    assert get_focused_tag(typing_game) == "canvas"


@pytest.mark.only_browser("chromium")  # Only CDP can send a touch.
def test_a_tap_focuses_the_text_field_again_inside_the_gesture(open_game, game_directory):
    game = open_game(game_directory, has_touch=True)
    run_python(game, "pygame.key.start_text_input()")
    game.page.evaluate("void (document.activeElement.onfocus = () => (window.wasRefocused = true))")

    game.page.touchscreen.tap(300, 300)

    assert game.page.evaluate("window.wasRefocused")
    assert get_focused_tag(game) == "textarea"


def test_the_text_field_follows_the_text_input_rect(typing_game):
    run_python(typing_game, "pygame.key.set_text_input_rect((100, 100, 50, 20))")

    canvas = typing_game.page.locator("#canvas").bounding_box()
    field = typing_game.page.locator("textarea:focus").bounding_box()
    assert field["x"] == pytest.approx(canvas["x"] + canvas["width"] / 4, abs=1)
    assert field["y"] == pytest.approx(canvas["y"] + canvas["height"] / 2, abs=1)


def test_each_key_arrives_once_during_text_input(typing_game):
    for key in ("a", "!", "Space", "Backspace", "Enter"):
        typing_game.keyboard.press(key)

    assert read_events(typing_game, pygame.KEYDOWN, "unicode") == list("a! \b\r")
    assert read_events(typing_game, pygame.TEXTINPUT, "text") == list("a! ")
    assert len(read_events(typing_game, pygame.KEYUP, "key")) == 5


def test_an_on_screen_keyboard_that_reports_only_edits_produces_keys(typing_game):
    for edit in (["insertText", "Z"], ["insertText", "é"], ["delete"], ["delete"]):
        dispatch_key(typing_game, "keydown", key="Unidentified", keyCode=229)
        typing_game.page.evaluate("([name, text]) => document.execCommand(name, false, text)", edit)
    typing_game.page.evaluate("document.execCommand('insertLineBreak')")
    dispatch_key(typing_game, "keydown", key="Enter", keyCode=13)

    assert read_events(typing_game, pygame.KEYDOWN, "key", "unicode") == [
        (pygame.K_z, "Z"),
        (pygame.K_UNKNOWN, "é"),
        *[(pygame.K_BACKSPACE, "\b")] * 2,
        *[(pygame.K_RETURN, "\r")] * 2,
    ]
    assert read_events(typing_game, pygame.TEXTINPUT, "text") == ["Z", "é"]
    assert not is_key_pressed(typing_game, pygame.K_RETURN)


@pytest.mark.only_browser("chromium")  # Only CDP can drive an IME.
def test_a_composition_is_edited_and_then_committed_once(typing_game):
    session = typing_game.page.context.new_cdp_session(typing_game.page)
    session.send("Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1})
    assert read_events(typing_game, pygame.TEXTEDITING, "text", "start") == [("に", 1)]
    assert read_events(typing_game, pygame.TEXTINPUT, "text") == []

    session.send("Input.insertText", {"text": "日本"})

    assert read_events(typing_game, pygame.TEXTEDITING, "text")[-1] == ""
    assert read_events(typing_game, pygame.TEXTINPUT, "text") == ["日本"]


def focus_other_field(game, text):
    game.page.evaluate(
        """(value) => {
          const input = Object.assign(document.createElement("input"), { value });
          document.body.append(input);
          input.focus();
          input.select();
        }""",
        text,
    )


@pytest.mark.parametrize("setup", ["None", "pygame.key.start_text_input()"])
def test_the_frame_of_a_paste_shortcut_reads_the_pasted_text(game, setup):
    run_python(game, setup)
    focus_other_field(game, "from élsewhere")
    game.keyboard.press("Control+c")
    game.page.evaluate("canvas.focus()")
    assert not run_python(game, "pygame.scrap.has_text()")

    game.keyboard.press("Control+v")

    assert read_events(game, pygame.TEXTINPUT, "text") == []
    assert run_python(game, "pasted_texts") == ["from élsewhere"]
    assert not is_key_pressed(game, pygame.K_v)
    legacy_read = "pygame.scrap.init() or pygame.scrap.get('text/plain;charset=utf-8').decode()"
    assert run_python(game, legacy_read) == "from élsewhere"


# Lets a test wait until the browser has finished the write.
RECORD_WRITE = """{
  const writeText = navigator.clipboard.writeText.bind(navigator.clipboard);
  navigator.clipboard.writeText = (text) => (window.clipboardWrite = writeText(text));
}"""


def read_system_clipboard(game):
    game.page.evaluate("window.clipboardWrite")
    focus_other_field(game, "")
    game.keyboard.press("Control+v")
    return game.page.evaluate("document.activeElement.value")


@pytest.mark.parametrize(
    "init_script",
    [RECORD_WRITE, "delete Navigator.prototype.clipboard"],
    ids=["clipboard_api", "copy_command"],
)
def test_put_text_writes_to_the_system_clipboard(open_game, game_directory, init_script):
    game = open_game(game_directory, init_scripts=[init_script])
    focus_other_field(game, "previous")
    game.keyboard.press("Control+c")
    game.mouse.click(300, 300)

    game.keyboard.press("Control+c")
    game.step()

    assert read_system_clipboard(game) == "seed é"


def test_the_legacy_put_writes_to_the_system_clipboard(open_game, game_directory):
    game = open_game(game_directory, init_scripts=[RECORD_WRITE])
    game.mouse.click(300, 300)

    run_python(game, "pygame.scrap.init() or pygame.scrap.put(pygame.SCRAP_TEXT, b'legacy')")

    assert read_system_clipboard(game) == "legacy"
