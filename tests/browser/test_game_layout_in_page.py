"""Tests for games whose entry script, packages and paths follow their author's own layout."""

import textwrap

import pytest

pytestmark = pytest.mark.usefixtures("pygame_wheel")

SCRIPT = r"""
import json, os, platform
import pygame
from game.player import HEALTH

pygame.init()
screen = pygame.display.set_mode((64, 48))
pygame.image.save(screen, "..\\ART\\Saved.bmp")
platform.window.result = json.dumps({
    "health": HEALTH,
    "text": open("..\\Art\\LEVEL.txt").read(),
    "from_root": open("art/level.txt").read(),
    "size": pygame.image.load("../Art/saved.BMP").get_size(),
    "listing": sorted(os.listdir("..\\ART")),
    "walk": [len(names) for _, _, names in os.walk("../Art")],
    "exists": [os.path.exists("..\\art\\Level.txt"), os.path.exists("../art/other.txt")],
})
while True:
    pygame.display.flip()
"""


def test_a_nested_script_reads_windows_paths_and_imports_a_package_named_game(
    create_game, open_game
):
    files = {"code/run.py": SCRIPT, "code/game/player.py": "HEALTH = 3", "__init__.py": ""}

    game = open_game(create_game(files | {"art/level.txt": "first"}))

    assert game.page.evaluate("JSON.parse(result)") == {
        "health": 3,
        "text": "first",
        "from_root": "first",
        "size": [64, 48],
        "listing": ["Saved.bmp", "level.txt"],
        "walk": [2],
        "exists": [True, False],
    }


def test_a_games_module_replaces_a_standard_module_that_the_launcher_has_imported(
    create_game, open_game
):
    main = """
        import js, pygame, queue
        js.window.result = queue.CUSTOMERS
        pygame.display.set_mode((8, 8))
        while True:
            pygame.display.flip()
    """

    game = open_game(create_game({"main.py": main, "queue.py": "CUSTOMERS = 3"}))

    assert game.page.evaluate("result") == 3


def test_a_package_runs_as_with_python_m(create_game, open_game):
    main_source = """
        import colorsys, json, os, platform
        import pygame
        from crabs.rules import HEALTH
        from . import TITLE

        platform.window.result = json.dumps([
            __name__, __package__, TITLE, HEALTH, colorsys.ONE_THIRD > 0, "src" in os.listdir(),
        ])
        while True:
            pygame.time.wait(10)
    """
    files = {
        "src/crabs/__main__.py": textwrap.dedent(main_source),
        "src/crabs/__init__.py": "TITLE = 'Crabs'",
        "src/crabs/rules.py": "HEALTH = 3",
        "src/crabs/colorsys.py": "raise ImportError('This hides the standard module.')",
    }

    game = open_game(create_game(files))

    expected = ["__main__", "crabs", "Crabs", 3, True, True]
    assert game.page.evaluate("JSON.parse(result)") == expected


def test_a_pyw_script_runs_and_imports_another(create_game, open_game):
    source = "import platform, pygame, rules\nplatform.window.result = rules.HEALTH\n"
    files = {"crabs.pyw": f"{source}while True: pygame.time.wait(10)", "rules.pyw": "HEALTH = 3"}

    assert open_game(create_game(files)).page.evaluate("result") == 3
