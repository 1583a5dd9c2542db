"""Tests for canvas contents after a crash of Chromium's GPU process, which loses every context."""

from pathlib import Path

import pytest

from inputframe_web.testing import GamePage

pytestmark = pytest.mark.only_browser("chromium")

GALLERY = Path(__file__).parent / "games" / "gallery"
SINGLE_FLIP_GAME = """
    import asyncio
    import pygame

    async def main():
        pygame.display.set_mode((200, 100)).fill("orange")
        pygame.display.flip()
        while True:
            await asyncio.sleep(0)

    asyncio.run(main())
"""


@pytest.fixture
def browser(browser_type, game_launch_args):
    """One browser per test, since Chromium changes its rendering mode after several GPU crashes."""
    with browser_type.launch(**game_launch_args) as launched:
        yield launched


def take_screenshots_around_context_loss(browser, url):
    game = GamePage(browser.new_page(viewport={"width": 800, "height": 600}))
    game.goto(url)
    game.step()
    before = game.page.screenshot()
    game.page.evaluate("void (canvas.oncontextrestored = () => (window.isRestored = true))")

    browser.new_browser_cdp_session().send("Browser.crashGpuProcess")

    game.page.wait_for_function("window.isRestored")
    game.step()
    return before, game.page.screenshot()


def test_generated_and_loaded_images_are_drawn_after_a_context_loss(browser, game_url):
    before, after = take_screenshots_around_context_loss(browser, game_url(GALLERY))

    assert after == before


@pytest.mark.usefixtures("pygame_wheel")
def test_a_pygame_game_that_does_not_flip_again_is_redrawn(browser, game_url, create_game):
    url = game_url(create_game({"main.py": SINGLE_FLIP_GAME}))

    before, after = take_screenshots_around_context_loss(browser, url)

    assert after == before
