"""Tests for the scaling, resizing, fullscreen mode and system fonts of a pygame window."""

import io

import pytest
from PIL import Image

pytestmark = pytest.mark.usefixtures("pygame_wheel")

GAME_SOURCE = """
import json, platform
import pygame

pygame.init()
screen = pygame.display.set_mode({arguments})
resizes = []
while True:
    for event in pygame.event.get():
        if event.type == pygame.VIDEORESIZE:
            resizes.append(event.size)
            screen = pygame.display.set_mode(event.size, pygame.RESIZABLE)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_f:
            pygame.display.toggle_fullscreen()
    screen.fill("red")
    for x in range(0, screen.width, 2):
        screen.fill("blue", (x, 0, 1, screen.height))
    state = [screen.size, resizes, pygame.display.is_fullscreen()]
    platform.window.gameState = json.dumps(state)
    pygame.display.flip()
"""
FONT_GAME_SOURCE = """
import json, platform
import pygame

pygame.init()
names = ["Arial", "Times New Roman", "nosuchfont, Consolas", "Bauhaus 93", "freesansbold.ttf", None]
fonts = [pygame.font.SysFont(name, 100) for name in names]
fonts.append(pygame.font.SysFont("arial", 100, bold=True))
platform.window.widths = json.dumps([font.metrics("i")[0][4] for font in fonts])
while True:
    pygame.event.wait()
"""


@pytest.fixture
def open_window(create_game, open_game):
    def open_window(arguments, **options):
        return open_game(
            create_game({"main.py": GAME_SOURCE.format(arguments=arguments)}), **options
        )

    return open_window


def get_state(game):
    return game.page.evaluate("JSON.parse(gameState)")


def resize_page(game, width, height):
    game.page.evaluate("addEventListener('resize', () => (window.resizedWidth = innerWidth))")
    game.page.set_viewport_size({"width": width, "height": height})
    game.page.wait_for_function(f"window.resizedWidth === {width}")
    game.step()


@pytest.mark.parametrize("arguments", ["(320, 180)", "(800, 450), pygame.SCALED"])
def test_an_enlarged_window_keeps_its_exact_colors(open_window, arguments):
    game = open_window(arguments)

    screenshot = game.page.screenshot(clip={"x": 300, "y": 200, "width": 400, "height": 200})

    assert len(Image.open(io.BytesIO(screenshot)).getcolors(1 << 24)) == 2


def test_the_toolbar_does_not_overlap_the_game_at_any_page_size(open_window):
    game = open_window("(320, 180)")

    for size in ((640, 360), (390, 844), (844, 390), (700, 400), (1000, 600)):
        resize_page(game, *size)

        canvas, toolbar = (
            game.page.locator(f"#{id}").bounding_box() for id in ("canvas", "toolbar")
        )
        right, bottom = canvas["x"] + canvas["width"], canvas["y"] + canvas["height"]
        assert right <= toolbar["x"] + 0.5 or bottom <= toolbar["y"] + 0.5, size
        assert canvas["width"] / canvas["height"] == pytest.approx(16 / 9, rel=0.01)
        assert canvas["width"] >= size[0] - 44.5 or canvas["height"] >= size[1] - 44.5


def test_a_resizable_window_takes_the_pages_shape_and_never_shrinks_or_drifts(open_window):
    game = open_window("(320, 180), pygame.RESIZABLE")
    assert get_state(game)[:2] == [[320, 180], []]

    resize_page(game, 400, 844)
    resize_page(game, 640, 404)

    assert get_state(game)[:2] == [[320, 180], [[320, 640], [320, 180]]]


@pytest.mark.only_browser("chromium")
def test_toggle_fullscreen_enters_and_leaves_fullscreen(open_window):
    game = open_window("(320, 180), pygame.SCALED", paused=False)

    for expected in ("true", "false"):
        game.keyboard.press("f")
        game.page.wait_for_function(f"Boolean(document.fullscreenElement) === {expected}")
        game.page.wait_for_function(f"JSON.parse(gameState)[2] === {expected}")

    assert get_state(game)[0] == [320, 180]


@pytest.mark.only_browser("chromium")
def test_a_fullscreen_mode_begins_with_the_players_first_click(open_window):
    game = open_window("(320, 180), pygame.FULLSCREEN", paused=False)

    game.mouse.click(300, 300)

    game.page.wait_for_function("document.fullscreenElement")
    assert get_state(game) == [[320, 180], [], True]


def test_system_fonts_have_the_advance_widths_of_their_families(create_game, open_game):
    game = open_game(create_game({"main.py": FONT_GAME_SOURCE}))

    arial, times, consolas, unknown, file_name, default, bold = game.page.evaluate(
        "JSON.parse(widths)"
    )

    assert (arial, times, consolas, bold) == (22, 28, 60, 28)
    assert (unknown, file_name) == (arial, default)
