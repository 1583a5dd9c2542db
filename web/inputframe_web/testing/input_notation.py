"""A notation for the input that leads past a game's menus.

Each word is a Playwright key to tap, `+Key` to hold one, `x,y` to click at those fractions of the
canvas, or a number of frames to run.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Page

_FRAMES_PER_INPUT = 8
_FRAMES_PER_PRESS = 2


def send_input(page: Page, word: str, run_frames: Callable[[int], object]) -> None:
    """Send the input `word` to `page`. `run_frames` runs the given number of frames.

    Raises `ValueError` for an invalid click position.
    """
    if word.isdecimal():
        run_frames(int(word))
        return
    if word.startswith("+"):
        page.keyboard.down(word[1:])
    elif "," in word:
        x, y = map(float, word.split(","))
        box = page.locator("#canvas").bounding_box()
        assert box
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        run_frames(_FRAMES_PER_PRESS)
        page.mouse.down()
        run_frames(_FRAMES_PER_PRESS)
        page.mouse.up()
    else:
        page.keyboard.down(word)
        run_frames(_FRAMES_PER_PRESS)
        page.keyboard.up(word)
    run_frames(_FRAMES_PER_INPUT)
