"""Tests for the overlay of a small game that SDL enlarges with `pygame.SCALED`."""

from pathlib import Path

import pygame
import pytest
from pygame._sdl2.video import Renderer

from inputframe import TouchArt, TouchButton

pytestmark = pytest.mark.filterwarnings("ignore:no fast renderer", "ignore::DeprecationWarning")

ART = TouchArt(Path(__file__).parents[1] / "browser/games/pixel_phone/button.png")
BACKGROUND, RED, WHITE = (32, 64, 128), (200, 48, 48), (255, 255, 255)


@pytest.fixture
def scaled_desktop(unopened_desktop, run_async):
    async def create_pygame_window():
        pygame.init()
        pygame.display.set_mode((320, 180), pygame.SCALED).fill(BACKGROUND)

    run_async(create_pygame_window())
    unopened_desktop.open_window()
    unopened_desktop.host.set_touch_controls([TouchButton("Jump", 100, 100, art=ART)])
    tap_window(unopened_desktop, 500, 300)
    yield unopened_desktop
    unopened_desktop.close()
    pygame.quit()


def tap_window(desktop, x, y):
    """Tap at a position in the window's pixels, and return whether that pressed Jump."""
    width, height = pygame.display.get_window_size()
    for event_type in (pygame.FINGERDOWN, pygame.FINGERUP):
        pygame.event.post(pygame.Event(event_type, finger_id=1, x=x / width, y=y / height))
    desktop.step()
    return desktop.host.controls.frame.jump.pressed


def read_window_row(y):
    renderer = Renderer.from_window(pygame.Window.from_display_module())
    logical_size, renderer.logical_size = renderer.logical_size, pygame.display.get_window_size()
    window = renderer.to_surface()
    renderer.logical_size = logical_size
    return [tuple(window.get_at((x, y)))[:3] for x in range(window.width)]


def test_a_control_is_sized_in_window_pixels(scaled_desktop):
    assert pygame.display.get_window_size() == (960, 540)

    assert tap_window(scaled_desktop, 130, 100)
    assert not tap_window(scaled_desktop, 160, 100)


def test_crisp_art_is_drawn_in_window_pixels_and_erased_when_hidden(scaled_desktop):
    pygame.display.flip()
    row = read_window_row(100)
    assert set(row) == {BACKGROUND, RED, WHITE}
    assert len(row) - row.count(BACKGROUND) == 68

    scaled_desktop.keyboard.down("a")
    scaled_desktop.step()
    scaled_desktop.step()

    assert set(read_window_row(100)) == {BACKGROUND}
