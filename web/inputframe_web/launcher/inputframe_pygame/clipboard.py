"""Synchronizes SDL's clipboard, which is private to the page, with the system's."""

import functools
from collections.abc import Callable
from typing import Any

import pygame
from pyodide.ffi import create_proxy


def patch_clipboard(page: Any) -> None:
    """Patch `pygame.scrap` to use `page`, the API of page/pygame/clipboard.js."""
    if not pygame.scrap:  # The module is optional in a build of pygame.
        return
    get_text, put_text = pygame.scrap.get_text, pygame.scrap.put_text

    def store_pasted_text(text: str) -> None:
        if pygame.display.get_init():
            # SDL requires valid UTF-8 without null characters.
            put_text(text.replace("\0", "").encode(errors="replace").decode())

    def wrap_put(original: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(original)
        def copy_text(*arguments: Any) -> None:
            original(*arguments)
            page.writeText(get_text())

        return copy_text

    page.attachListener(create_proxy(store_pasted_text))
    vars(pygame.scrap).update(put_text=wrap_put(put_text), put=wrap_put(pygame.scrap.put))
