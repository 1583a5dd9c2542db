"""Tests for the text field that the desktop host draws for `ask_text`."""

import asyncio

import pygame
import pytest

from inputframe._replay.codec import decode_replay


def open_text_field(desktop, *arguments):
    async def start_task():
        return [desktop.host.ask_text(*arguments)]

    [task] = desktop.run_async(start_task())
    desktop.step()
    return task


def post_event(event_type, **fields):
    pygame.event.post(pygame.Event(event_type, **fields))


def press_key(name, *, should_release=True, mod=0):
    fields = {"key": getattr(pygame, f"K_{name}"), "mod": mod}
    fields["scancode"] = getattr(pygame, f"KSCAN_{name.upper()}")
    post_event(pygame.KEYDOWN, **fields)
    if should_release:
        post_event(pygame.KEYUP, **fields)


def type_text(text):
    for letter in text:
        press_key(letter)
        post_event(pygame.TEXTINPUT, text=letter)


@pytest.fixture
def flipped_surfaces(monkeypatch):
    """A copy of the display surface at each flip."""
    surfaces = []
    monkeypatch.setattr(
        pygame.display, "flip", lambda: surfaces.append(pygame.display.get_surface().copy())
    )
    return surfaces


def test_text_input_is_withheld_from_the_game_and_the_replay(desktop):
    task = open_text_field(desktop, "Name", "x", 6)
    pygame.scrap.put_text("1\r\n2345")
    type_text("raw")
    for name in ("LEFT", "BACKSPACE", "HOME", "DELETE", "END"):
        press_key(name)
    press_key("v", mod=pygame.KMOD_LCTRL)
    assert not desktop.step()["reload"]["pressed"]
    press_key("RETURN", should_release=False)
    assert desktop.get_held_controls() == []
    assert desktop.run_async(task) == "rw1 23"
    press_key("SPACE")
    assert desktop.step()["jump"]["pressed"]
    event_log = decode_replay(desktop.host.replay())
    assert event_log.paths == ["<Keyboard>/*", "<Keyboard>/space"]
    assert "rw1" not in repr(event_log.notes)


def test_composition_is_drawn_over_the_game_and_consumes_its_keys(desktop, flipped_surfaces):
    desktop.host.painter.clear("#336699")
    task = open_text_field(desktop, "Name")
    post_event(pygame.TEXTEDITING, text="にほん", start=0, length=0)
    press_key("RETURN")
    press_key("ESCAPE")
    desktop.step()
    desktop.step()
    underline = pygame.Rect(flipped_surfaces[0].width / 2 - 200, 0, 10, flipped_surfaces[0].height)
    before, after = (
        pygame.image.tobytes(flipped_surfaces[index].subsurface(underline), "RGB")
        for index in (0, -1)
    )
    assert before != after
    assert pygame.display.get_surface().get_at((5, 5)) == pygame.Color("#336699")
    post_event(pygame.TEXTINPUT, text="日本")
    press_key("RETURN")
    assert desktop.run_async(task) == "日本"


def test_held_backspace_repeats(desktop, monkeypatch):
    async def present_slow_frame():
        return 0.3

    task = open_text_field(desktop, "Name", "abcdef")
    monkeypatch.setattr(
        desktop.host.__wrapped__.platform._window, "present_frame", present_slow_frame
    )
    press_key("BACKSPACE", should_release=False)
    for _ in range(4):
        desktop.step()
    press_key("RETURN")
    desktop.step()
    assert desktop.run_async(task) == "ab"


def test_escape_and_the_buttons_close_the_field_while_the_game_awaits_it(desktop):
    def click_button(name):
        box, _ = desktop.host.__wrapped__.platform._fields[-1]._buttons[name]
        desktop.mouse.move(*map(round, box.center))
        desktop.mouse.down()
        desktop.mouse.up()

    for close_field, expected in (
        (lambda: press_key("ESCAPE"), None),
        (lambda: click_button("Cancel"), None),
        (lambda: click_button("OK"), "Ada"),
    ):
        task = open_text_field(desktop, "Name", "Ada")
        close_field()
        assert desktop.run_async(task) == expected
        assert not desktop.step()["fire"]["pressed"]


def test_closing_the_window_ends_the_wait_and_then_the_game(desktop):
    task = open_text_field(desktop, "Name")
    post_event(pygame.QUIT)
    assert desktop.run_async(task) is None
    with pytest.raises(SystemExit):
        desktop.step()


def test_cancelling_the_task_restores_keyboard_input(desktop):
    task = open_text_field(desktop, "Name")
    task.cancel()
    desktop.run_async(asyncio.wait([task]))
    press_key("SPACE")
    assert desktop.step()["jump"]["pressed"]


def test_pointer_that_the_game_locked_through_pygame_is_locked_again(desktop):
    pygame.mouse.set_relative_mode(True)
    task = open_text_field(desktop, "Name")
    assert not pygame.mouse.get_relative_mode()
    press_key("RETURN")
    desktop.step()
    desktop.run_async(task)
    assert pygame.mouse.get_relative_mode()


def test_sdl_is_configured_to_show_an_input_methods_candidates(unopened_desktop, monkeypatch):
    monkeypatch.delenv("SDL_IME_SHOW_UI", raising=False)
    unopened_desktop.open_window()
    assert unopened_desktop.get_sdl_hint("SDL_IME_SHOW_UI")


def tap_pad_buttons(pad, step, names):
    for name in names.split():
        for value in (1, 0):
            pad.set(name, value)
            step()


def get_field(desktop):
    return desktop.host.__wrapped__.platform._fields[-1]


def test_pad_and_keyboard_type_into_one_field_and_not_into_the_game(desktop):
    pad, frames = desktop.plug_pad(), []
    tap_pad_buttons(pad, desktop.step, "buttonNorth")
    task = open_text_field(desktop, "Name")
    assert get_field(desktop).keyboard.is_visible
    tap_pad_buttons(pad, lambda: frames.append(desktop.step()), "leftTrigger buttonSouth")
    type_text("d")
    desktop.step()
    assert not get_field(desktop).keyboard.is_visible
    tap_pad_buttons(pad, lambda: frames.append(desktop.step()), "dpad/up buttonSouth start")
    assert desktop.run_async(task) == "Ada"
    assert not any(frame["jump"]["held"] or frame["bag"]["held"] for frame in frames)
    assert "<Gamepad>1/buttonSouth" not in decode_replay(desktop.host.replay()).paths


@pytest.mark.parametrize(("closing_button", "expected"), [("start", "b"), ("buttonEast", None)])
def test_pad_types_while_the_game_awaits_the_field(desktop, monkeypatch, closing_button, expected):
    pad = desktop.plug_pad()
    tap_pad_buttons(pad, desktop.step, "buttonNorth")
    task = open_text_field(desktop, "Name")
    changes = [
        (name, value) for name in ("dpad/right", "buttonSouth", closing_button) for value in (1, 0)
    ]
    monkeypatch.setattr(pygame.display, "flip", lambda: changes and pad.set(*changes.pop(0)))
    assert desktop.run_async(asyncio.wait_for(task, 30)) == expected


def test_click_presses_an_on_screen_key(desktop):
    pad = desktop.plug_pad()
    tap_pad_buttons(pad, desktop.step, "buttonNorth")
    task = open_text_field(desktop, "Name")
    desktop.step()
    for label in ("z", "OK"):
        box, _ = get_field(desktop)._buttons[label]
        desktop.mouse.move(*map(round, box.center))
        desktop.mouse.down()
        desktop.mouse.up()
    assert desktop.run_async(task) == "z"
