"""Tests for the names and the syntax that pygbag gives a game."""

import pytest

pytestmark = pytest.mark.usefixtures("pygame_wheel")

SCRIPT = """
import json, platform
import pygame

pygame.init()
pygame.display.set_mode((64, 48))
storage = platform.window.localStorage
storage["score"] = 7
values = [platform.is_browser, storage["score"], storage["other"], "score" in storage]
platform.window.result = json.dumps(values)
while True:
    if pygame.event.get(pygame.KEYDOWN):
        platform.window.MM.download("level.txt")
    pygame.display.flip()
    await asyncio.sleep(0)
"""


@pytest.mark.only_browser("chromium")  # Playwright gets no download event in stock Firefox.
def test_a_script_with_top_level_await_uses_the_pygbag_names(create_game, open_game):
    game = open_game(create_game({"main.py": SCRIPT, "level.txt": "first"}))

    with game.page.expect_download() as download:
        game.keyboard.press("a")
        game.step(2)

    assert game.page.evaluate("JSON.parse(result)") == [True, "7", None, True]
    assert download.value.path().read_text() == "first"


def test_a_missing_window_attribute_is_explained(create_game, open_game):
    source = """
        import platform, pygame
        try:
            platform.window.playSound()
        except AttributeError as error:
            platform.window.result = str(error)
        while True:
            pygame.time.wait(10)
    """

    message = open_game(create_game({"main.py": source})).page.evaluate("result")

    assert "no attribute 'playSound'. A site does not load a pygbag page template" in message
