"""Tests for the events that a game without the library receives from the remapper."""

import pygame
import pytest

SOURCE = """
import pygame

pygame.init()
pygame.display.set_mode((320, 180))
motions, modifiers, text = [], [], ""
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEMOTION:
            motions.append(event.rel)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_z:
            modifiers += [event.mod, pygame.key.get_mods()]
        elif event.type == pygame.TEXTINPUT:
            text += event.text
    pygame.display.flip()
"""


@pytest.fixture
def game(open_headless, create_game):
    return open_headless(create_game({"main.py": SOURCE}), size=(360, 640))


def test_a_finger_at_rest_outside_the_picture_sends_no_motion(game):
    finger = game.touch(100, 170)
    game.step(2)
    finger.move(100, 200)
    game.step(10)

    assert game.evaluate("motions") == [[0, 0], [0, 30]]


def test_meta_is_a_modifier_and_types_no_text(game):
    game.keyboard.down("Meta")
    game.tap("KeyZ")

    assert game.evaluate("modifiers, text") == [[pygame.KMOD_LGUI] * 2, ""]
