"""Tests for the patch of `pygame.sprite.Sprite` in a page."""

import pytest

pytestmark = pytest.mark.usefixtures("pygame_wheel")

SCRIPT = """
import json, platform
import pygame
from pygame.sprite import DirtySprite, Group, Sprite

class Early({base}):
    def __init__(self, *groups):
        self.image = pygame.Surface((3, 4))
        self.rect = self.image.get_rect(x=5)
        super().__init__(*groups)

class RectRecorder(Group):
    def add_internal(self, sprite, layer=None):
        self.added_rect = list(sprite.rect)
        super().add_internal(sprite, layer)

group = RectRecorder()
sprite = Early(group)
platform.window.result = json.dumps({expression})
while True:
    pygame.time.wait(10)
"""


@pytest.fixture
def evaluate_in_page(create_game, open_game):
    def evaluate_in_page(expression, base="Sprite"):
        directory = create_game({"main.py": SCRIPT.format(base=base, expression=expression)})
        return open_game(directory).page.evaluate("JSON.parse(result)")

    return evaluate_in_page


@pytest.mark.parametrize("base", ["Sprite", "DirtySprite"])
def test_an_image_and_a_rect_that_are_set_before_init_are_kept(evaluate_in_page, base):
    result = evaluate_in_page("[sprite.image.get_size(), list(sprite.rect)]", base)

    assert result == [[3, 4], [5, 0, 3, 4]]


def test_a_group_that_is_passed_to_init_gets_the_sprite_with_its_rect(evaluate_in_page):
    assert evaluate_in_page("[sprite in group, group.added_rect]") == [True, [5, 0, 3, 4]]


def test_a_new_sprite_has_no_image_rect_or_group(evaluate_in_page):
    result = evaluate_in_page("[Sprite().image, Sprite().rect, Sprite().groups()]")

    assert result == [None, None, []]
