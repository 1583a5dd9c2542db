"""Tests for `SurfacePainter` with degenerate, oversized and invalid arguments."""

import pygame
import pytest

from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._platforms.pygame_rendering.surface_painter import SurfacePainter


@pytest.fixture
def surface():
    return pygame.Surface((100, 100))


@pytest.fixture
def painter(surface):
    return SurfacePainter(surface)


def test_empty_and_offscreen_shapes_draw_nothing(painter, surface):
    image = painter.make_image(4, 4, lambda inner: inner.clear("#ffffff"))
    painter.circle(50, 50, -5, "#ffffff")
    painter.circle(1e12, 50, 5, "#ffffff")
    painter.circle(float("nan"), 50, 5, "#ffffff")
    painter.rect(10, 10, 0, 20, "#ffffff", radius=4)
    painter.rect(1e12, 10, 5, 5, "#ffffff")
    painter.rect(float("inf"), 10, 5, 5, "#ffffff")
    painter.arc(50, 50, 20, 1, 1, "#ffffff")
    painter.polygon([], "#ffffff")
    painter.polygon([(5, 5), (20, 20)], "#ffffff")
    painter.glow(50, 50, 0, "#ffffff")
    painter.text("", 50, 50, "#ffffff")
    painter.text("\0\n\udc80", 50, 50, "#ffffff")
    painter.text("far", 1e12, 50, "#ffffff")
    painter.image(image, 10, 10, 0, 0)
    painter.push(scale=0)
    painter.text("gone", 0, 0, "#ffffff")
    painter.circle(0, 0, 9, "#ffffff")
    assert not any(pygame.image.tobytes(surface, "RGB"))


def test_shapes_far_larger_than_the_view_are_drawn(painter, surface):
    image = painter.make_image(64, 64, lambda inner: inner.clear("#ff0000"))
    painter.image(image, -50_000, -50_000, 100_000, 100_000)
    assert surface.get_at((50, 50))[:3] == (255, 0, 0)
    painter.line(-1e6, 50, 1e6, 50, "#00ff00", stroke=10)
    assert surface.get_at((50, 50))[:3] == (0, 255, 0)


def test_edges_are_antialiased(painter, surface):
    painter.circle(50, 50, 40, "#ffffff")
    assert len(set(pygame.image.tobytes(surface, "RGB"))) > 10


@pytest.mark.parametrize("color", ["red", "#fff", "#12345g", (0, 0), (0, 0, 256)])
def test_invalid_colour_is_quoted_in_the_error(painter, color):
    with pytest.raises(ValueError, match="Invalid color") as raised:
        painter.clear(color)
    assert repr(color) in str(raised.value)


@pytest.mark.parametrize("is_headless", [False, True])
def test_invalid_images_raise_with_or_without_a_window(painter, tmp_path, is_headless):
    painter = NullPainter() if is_headless else painter
    (tmp_path / "photo.png").write_bytes(b"GIF89a")
    with pytest.raises(ValueError, match=r"photo\.png is not a PNG"):
        painter.load_image(tmp_path / "photo.png")
    with pytest.raises(ValueError, match="1 to 8192 pixels"):
        painter.make_image(9000, 1, print)


def test_pop_without_a_matching_push_raises(painter):
    with pytest.raises(RuntimeError, match="no push"):
        painter.pop()


@pytest.mark.parametrize(("color", "red"), [("#ff0000", 255), ("#ff000080", 128)])
def test_a_polygon_with_offscreen_vertices_fills_only_its_interior(painter, surface, color, red):
    far_side = [(-3000, y) for y in range(3000, -3001, -500)]
    painter.polygon([(50, -3000), (50, -900), (50, 900), (50, 3000), *far_side], color)
    for y in (0, 50, 99):
        assert abs(surface.get_at((2, y)).r - red) <= 1
        assert surface.get_at((97, y)).r == 0
