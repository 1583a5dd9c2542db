"""Connects pygame's text input to a text field, which IMEs and on-screen keyboards require."""

import functools
from typing import Any

import pygame
from pyodide.ffi import create_proxy

from inputframe_pygame.external_events import post_external_event


def patch_text_input(page: Any) -> None:
    """Patch `pygame.key` to use `page`, the API of page/pygame/text-input.js.

    Text input is enabled by default, so only the game's own call shows the field.
    """
    original_start, original_stop = pygame.key.start_text_input, pygame.key.stop_text_input
    original_set_rect = pygame.key.set_text_input_rect

    @functools.wraps(original_start)
    def start_text_input() -> None:
        original_start()
        if page.showField():
            pygame.register_quit(page.hideField)

    @functools.wraps(original_stop)
    def stop_text_input() -> None:
        original_stop()
        page.hideField()

    @functools.wraps(original_set_rect)
    def set_text_input_rect(rectangle: Any) -> None:
        original_set_rect(rectangle)
        if rectangle is not None and (surface := pygame.display.get_surface()):
            x, y = pygame.Rect(rectangle).clamp(surface.get_rect()).topleft
            page.moveField(x / surface.width, y / surface.height)

    def commit_text(text: str, is_virtual_key: bool) -> None:
        for index, line in enumerate(text.split("\n")):
            if index:
                page.tapKey("Enter")
            if is_virtual_key:
                for character in line:
                    _post_keystroke(character)
            elif line:
                _post_event(pygame.TEXTINPUT, text=line)

    page.attachListeners(create_proxy(commit_text), create_proxy(_post_composition))
    vars(pygame.key).update(
        start_text_input=start_text_input,
        stop_text_input=stop_text_input,
        set_text_input_rect=set_text_input_rect,
    )


def _post_composition(text: str) -> None:
    _post_event(pygame.TEXTEDITING, text=text, start=len(text), length=0)


def _post_keystroke(character: str) -> None:
    """Post the events of a key that types `character`, for a keyboard that reports only text."""
    key = ord(character.lower()) if character.isascii() else pygame.K_UNKNOWN
    modifiers = pygame.KMOD_LSHIFT if character.isupper() else pygame.KMOD_NONE
    attributes = {"key": key, "mod": modifiers, "unicode": character, "scancode": 0}
    _post_event(pygame.KEYDOWN, **attributes)
    _post_event(pygame.TEXTINPUT, text=character)
    _post_event(pygame.KEYUP, **attributes)


def _post_event(event_type: int, **attributes: object) -> None:
    if pygame.display.get_init():
        post_external_event(pygame.Event(event_type, {**attributes, "window": None}))
