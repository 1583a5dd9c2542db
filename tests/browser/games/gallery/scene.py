"""Drawing functions that call every `Painter` method, for rendering tests."""

from math import pi
from pathlib import Path

SIZE = (640, 400)
BACKGROUND = "#204060"


def draw_tile(painter):
    painter.circle(20, 20, 18, "#f0c040")
    painter.rect(12, 12, 16, 16, "#00000080", radius=3)
    painter.text("i", 20, 20, "#ffffff", align="center", bold=True)


def create_images(painter):
    loaded = painter.load_image(Path(__file__).with_name("quarters.png"))
    nested = painter.make_image(20, 20, lambda inner: inner.image(loaded, 0, 0, 20, 20))
    return painter.make_image(40, 40, draw_tile, detail=2), loaded, nested


def draw_scene(painter, images):
    tile, loaded, nested = images
    painter.clear(BACKGROUND)
    painter.rect(10, 10, 60, 40, "#ff0000")
    painter.rect(40, 30, 60, 40, (0, 255, 0, 128))
    painter.rect(120, 10, 80, 60, "#ffffff", radius=16)
    painter.rect(220, 10, 80, 60, "#ffcc00", radius=10, stroke=4)
    painter.rect(320, 10, 60, 60, "#ffffff", stroke=2)
    painter.circle(430, 40, 30, (0, 200, 255))
    painter.circle(500, 40, 26, "#ff80c0", stroke=6)
    painter.ellipse(585, 40, 40, 20, "#80ff8080")
    painter.arc(50, 130, 30, -pi / 2, pi / 2, "#ffffff", stroke=8)
    painter.line(110, 100, 190, 160, "#ff8000", stroke=6)
    painter.line(110, 160, 190, 140, "#ffffff")
    painter.polygon([(220, 160), (260, 100), (300, 160), (260, 145)], "#c0a0ff")
    painter.polygon([(320, 160), (350, 100), (380, 160)], "#ffffff80", stroke=6)
    painter.glow(450, 130, 50, "#ffe080")
    painter.image(tile, 520, 90)
    painter.image(tile, 560, 100, 70, 70)
    painter.image(loaded, 10, 190)
    painter.image(nested, 60, 190)

    painter.push(150, 220, angle=pi / 6, scale=1.5, alpha=0.5)
    painter.rect(-25, -12, 50, 24, "#ffffff")
    painter.text("turn", 0, 0, "#000000", size=14, align="center")
    painter.image(tile, 30, -30, 20, 20)
    painter.pop()
    painter.push(260, 190)
    painter.clip(0, 0, 50, 50)
    painter.circle(50, 50, 45, "#ff0000")
    painter.pop()
    painter.circle(400, 5280, 5000, "#10203080")

    painter.text("Sphinx of black quartz, judge my vow", 340, 200, "#ffffff")
    painter.text("Small print, 11 px: Éçü <b> 0123456789", 340, 222, "#c0d0e0", size=11)
    painter.text("Right →", 630, 250, "#ffcc00", size=20, align="right")
    width = painter.text_width("Headline", size=48, bold=True)
    painter.rect(320 - width / 2, 310, width, 60, "#000000")
    painter.text("Headline", 320, 340, "#ffffff", size=48, align="center", bold=True)
