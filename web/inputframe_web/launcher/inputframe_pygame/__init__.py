"""Patches pygame, asyncio, time and threading, so that a desktop game runs in a page unchanged.

Each module patches one subject. The package is separate from the library, which only `services`
and `playback` import.
"""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# By default SDL captures the key events of the whole page, including those of text fields.
os.environ["SDL_EMSCRIPTEN_KEYBOARD_ELEMENT"] = "#canvas"

from inputframe_deferred_files import resume_listeners

from inputframe_pygame import (
    clipboard,
    display,
    fonts,
    keyboard,
    main_loop,
    pygbag_api,
    sprites,
    text_input,
    threads,
    timers,
)
from inputframe_pygame.scheduler import FrameScheduler


def install_patches(
    page: Any,
    on_first_wait: Callable[[], None],
    controls: str | None,
    report_exceptions: Callable[[], AbstractContextManager[None]],
) -> list[Callable[[BaseException], None]]:
    """Patch the modules before the game imports them. `page` is the API of page/pygame/index.js.

    `on_first_wait` is called when the game first waits for a frame. `controls` is the serialized
    layout with which to remap the game's input, if any, inside `report_exceptions`. Return the
    functions to call after a crash.
    """
    scheduler = FrameScheduler(page.frames, on_first_wait)
    resume_listeners.append(scheduler.record_resumption)
    services = None
    if controls:  # First, since the other patches wrap its event functions.
        from inputframe_pygame.services import GameServices

        services = GameServices(page, scheduler, controls, report_exceptions)
    main_loop.patch_main_loop(scheduler)
    timers.patch_timers(scheduler)
    threads.patch_threading(scheduler)
    pygbag_api.add_pygbag_api()
    fonts.patch_system_fonts()
    keyboard.patch_keyboard(page.keyboard)
    text_input.patch_text_input(page.textInput)
    clipboard.patch_clipboard(page.clipboard)
    display.patch_display(page.display, scheduler)
    sprites.patch_sprites()
    if services is None:
        return []
    services.route_calls()
    return [services.handle_crash]
