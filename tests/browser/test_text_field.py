"""Tests for the HTML input element that `ask_text` overlays on the game."""

import pytest

from inputframe._replay.codec import decode_replay

chromium_only = pytest.mark.only_browser("chromium")


def open_text_field(game, arguments="'Name'"):
    game.run_python(f"text_task = host.ask_text({arguments})")
    field = game.page.get_by_role("textbox")
    field.wait_for()
    return field


def await_text(game):
    return game.run_python("await text_task")


def test_typed_keys_and_the_closing_key_do_not_reach_the_game(instrumented_game):
    instrumented_game.keyboard.down("d")
    instrumented_game.step()
    open_text_field(instrumented_game, "'Name', 'old'")
    assert instrumented_game.step()["move"] == [0, 0]
    instrumented_game.keyboard.up("d")
    instrumented_game.keyboard.type("raw sand")
    frame = instrumented_game.step()
    assert (frame["jump"]["pressed"], frame["reload"]["pressed"]) == (False, False)
    instrumented_game.keyboard.down("Enter")
    assert await_text(instrumented_game) == "raw sand"
    instrumented_game.keyboard.down("Enter")  # a repeat
    assert instrumented_game.get_held_controls() == []
    instrumented_game.keyboard.up("Enter")
    assert instrumented_game.tap("Space")["jump"]["pressed"]
    assert not instrumented_game.state()["disturbed"]


def test_replay_contains_neither_the_text_nor_its_key_events(instrumented_game):
    open_text_field(instrumented_game)
    instrumented_game.keyboard.type("quiz")
    instrumented_game.step()
    instrumented_game.keyboard.press("Enter")
    assert await_text(instrumented_game) == "quiz"
    instrumented_game.tap("Space")
    event_log = decode_replay(bytes(instrumented_game.run_python("list(host.replay())")))
    assert set(event_log.paths) <= {"<Keyboard>/space", "<Keyboard>/*"}
    assert ["result", "text", "(typed text)", None] in event_log.notes
    assert "quiz" not in repr(event_log.notes)


def test_every_close_action_returns_its_result_and_restores_keyboard_input(instrumented_game):
    def click_button(name):
        instrumented_game.page.get_by_role("button", name=name, exact=True).click()

    for close_field, expected in (
        (lambda: click_button("OK"), "Ada"),
        (lambda: click_button("Cancel"), None),
        (lambda: instrumented_game.keyboard.down("Escape"), None),
        (
            lambda: (
                instrumented_game.mouse.click(5, 5),
                instrumented_game.keyboard.press("Enter"),
            ),
            "Ada",
        ),
    ):
        open_text_field(instrumented_game, "'Name', 'Ada'")
        close_field()
        assert await_text(instrumented_game) == expected
        assert instrumented_game.get_held_controls() == []
        instrumented_game.keyboard.up("Escape")
        assert instrumented_game.tap("Space")["jump"]["pressed"]


def test_label_is_escaped_the_limit_applies_and_cancelling_the_task_closes_it(instrumented_game):
    label = "<img src=x onerror=alert(1)> & co"
    field = open_text_field(instrumented_game, f"{label!r}, limit=3")
    instrumented_game.keyboard.type("abcdef")
    assert instrumented_game.page.get_by_role("textbox", name=label).input_value() == "abc"
    instrumented_game.run_python("text_task.cancel()")
    field.wait_for(state="detached")
    assert instrumented_game.tap("Space")["jump"]["pressed"]


def test_key_and_button_that_opened_the_field_are_ignored_by_the_field(instrumented_game):
    instrumented_game.keyboard.down("Enter")
    instrumented_game.mouse.move(20, 20)
    instrumented_game.mouse.down()
    instrumented_game.step()
    field = open_text_field(instrumented_game)
    instrumented_game.keyboard.down("Enter")  # a repeat
    instrumented_game.mouse.up()
    assert instrumented_game.step()["fire"]["interrupted"]
    assert field.is_visible()


def test_game_can_wait_for_the_text_with_no_frames(open_instrumented_game):
    game = open_instrumented_game(paused=False)
    game.run_python("async def ask_text(): global text; text = await host.ask_text('Say')")
    game.run_python("deferred_callbacks.append(ask_text)")
    game.page.get_by_role("textbox").press_sequentially("was")
    game.keyboard.press("Enter")
    assert game.get_held_controls() == []
    assert game.run_python("text") == "was"


@chromium_only
def test_ime_composition_consumes_enter_and_escape_without_closing_the_field(instrumented_game):
    session = instrumented_game.page.context.new_cdp_session(instrumented_game.page)
    field = open_text_field(instrumented_game)
    for text in ("に", "にほん"):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **caret})
    for key in ("Enter", "Escape"):
        event = {"type": "rawKeyDown", "key": key, "code": key, "windowsVirtualKeyCode": 229}
        session.send("Input.dispatchKeyEvent", event)
    assert field.input_value() == "にほん"
    session.send("Input.insertText", {"text": "日本"})
    instrumented_game.keyboard.press("Enter")
    assert await_text(instrumented_game) == "日本"
    assert instrumented_game.get_held_controls() == []
    assert "日本" not in repr(
        decode_replay(bytes(instrumented_game.run_python("list(host.replay())"))).notes
    )


@chromium_only
def test_touch_that_opened_the_field_activates_none_of_its_buttons(open_instrumented_game):
    game = open_instrumented_game(
        has_touch=True, is_mobile=True, viewport={"width": 390, "height": 844}
    )
    session = game.page.context.new_cdp_session(game.page)
    open_text_field(game)
    ok_button = game.page.get_by_role("button", name="OK", exact=True)
    box = ok_button.bounding_box()
    ok_button.tap()
    assert await_text(game) == ""

    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    game.step()
    field = open_text_field(game)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert game.get_held_controls() == []
    assert field.is_visible()


def test_file_chooser_is_in_the_page_while_it_is_open_as_ios_requires(instrumented_game):
    instrumented_game.keyboard.press("k")  # A file chooser needs user activation.
    with instrumented_game.page.expect_file_chooser() as chooser:
        instrumented_game.run_python(
            "import_task = asyncio.create_task(host.__wrapped__.platform.import_file('a.json', 8))"
        )
    assert chooser.value.element.evaluate("(input) => input.isConnected")
    chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    assert instrumented_game.run_python("await import_task") == "{}"
    assert instrumented_game.page.locator("input").count() == 0
