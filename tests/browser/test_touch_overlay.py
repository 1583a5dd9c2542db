"""Tests for touch controls around a 320x180 pygame game, under touch emulation on a phone."""

import io
import json
from pathlib import Path

import pygame
import pytest

from inputframe import Vec2, play_replay

pytestmark = [
    pytest.mark.usefixtures("pygame_wheel"),
    pytest.mark.only_browser("chromium"),
    pytest.mark.filterwarnings("ignore:no fast renderer"),
]

GAME = Path(__file__).parent / "games/pixel_phone"
PIXEL_RATIO = 2
PORTRAIT, LANDSCAPE = {"width": 360, "height": 640}, {"width": 844, "height": 390}
#: The centers of the D-pad, Jump and Fire, in CSS pixels.
PORTRAIT_CENTERS = Vec2(80, 496), Vec2(314, 495), Vec2(237, 530)
LANDSCAPE_CENTERS = Vec2(80, 270), Vec2(798, 269), Vec2(721, 304)
PORTRAIT_EDIT, PORTRAIT_LARGER, PORTRAIT_DONE = (324, 278), (138, 82), (305, 82)
HAS_RED_OVERLAY_PIXEL = """() => {
  const overlay = document.getElementById("inputframe-overlay");
  const { data } = overlay.getContext("2d").getImageData(0, 0, overlay.width, overlay.height);
  return new Uint32Array(data.buffer).includes(0xff3030c8);
}"""
RED, GREEN, WHITE = (200, 48, 48), (48, 200, 48), (255, 255, 255)


@pytest.fixture
def phone(open_game):
    game = open_game(
        GAME, viewport=PORTRAIT, has_touch=True, is_mobile=True, device_scale_factor=PIXEL_RATIO
    )
    tap_screen(game, (180, 400))
    yield game
    assert game.console_errors == []


def tap_screen(game, position):
    game.touch(*position).lift()
    return game.step(2)


def rotate_to_landscape(game):
    game.page.set_viewport_size(LANDSCAPE)
    game.page.wait_for_function(
        "(height) => canvas.clientHeight === height", arg=LANDSCAPE["height"]
    )
    game.step()


def read_colors(game, center, half_width=0):
    """Return the colors on the screen in a horizontal line through `center`."""
    screenshot = pygame.image.load(io.BytesIO(game.page.screenshot()))
    x, y = (round(coordinate * PIXEL_RATIO) for coordinate in center)
    offsets = range(-half_width * PIXEL_RATIO, half_width * PIXEL_RATIO + 1)
    return {tuple(screenshot.get_at((x + offset, y)))[:3] for offset in offsets}


def slide_and_jump(game, centers):
    dpad, jump, _ = centers
    thumb = game.touch(*(dpad + Vec2(45, 0)))
    other_thumb = game.touch(*jump)
    frame = game.step()
    assert [frame[name]["held"] for name in ("right", "up", "jump")] == [True, False, True]
    thumb.move(*(dpad + Vec2(-35, -35)))
    frame = game.step()
    assert [frame[name]["held"] for name in ("right", "up", "left")] == [False, True, True]
    thumb.lift()
    other_thumb.lift()
    assert not any(game.step()[name]["held"] for name in ("up", "left", "jump"))


def test_controls_work_outside_the_picture_both_ways_up_and_replay(phone, open_game, monkeypatch):
    picture = phone.page.locator("#canvas").bounding_box()
    assert (picture["y"], picture["width"]) == (39, 360)
    slide_and_jump(phone, PORTRAIT_CENTERS)
    rotate_to_landscape(phone)
    slide_and_jump(phone, LANDSCAPE_CENTERS)
    monkeypatch.chdir(GAME)

    result = play_replay(GAME, phone.replay())

    assert (result.mismatch, result.state, result.state["jump"]) == (None, phone.state(), 2)
    viewer = open_game(url=phone.page.evaluate("inputframe.replayLink()"))
    viewer.step_until(lambda: viewer.state() == result.state)
    viewer.tap("Space")
    viewer.step(2)
    assert viewer.page.evaluate(HAS_RED_OVERLAY_PIXEL), "a paused replay still shows the controls"
    assert viewer.console_errors == []


def test_a_pointer_outside_the_picture_has_a_position_outside_the_surface(phone):
    assert tap_screen(phone, (180, 39 + 360))["point"] == [160, 320]

    phone.mouse.click(90, 39 - 18)

    assert phone.step()["point"] == [80, -16]
    assert phone.page.evaluate("document.activeElement.id") == "canvas"


def test_the_overlay_is_hidden_in_a_frame_that_draws_nothing(phone):
    overlay = phone.page.locator("#inputframe-overlay")
    assert overlay.is_visible()

    phone.tap("Space")

    assert not overlay.is_visible()
    tap_screen(phone, (180, 400))
    assert read_colors(phone, PORTRAIT_CENTERS[2]) == {RED}


def test_pixel_art_is_crisp_and_changes_while_pressed(phone):
    fire = PORTRAIT_CENTERS[2]
    assert read_colors(phone, fire, half_width=32) == {RED, WHITE}

    phone.touch(*fire)
    phone.step()

    assert read_colors(phone, fire, half_width=32) == {GREEN, WHITE}


def test_a_control_that_the_player_moves_and_enlarges_is_restored_after_a_reload(phone):
    tap_screen(phone, PORTRAIT_EDIT)
    finger = phone.touch(*PORTRAIT_CENTERS[1])
    phone.step()
    finger.move(100, 330)
    phone.step()
    finger.lift()
    phone.step()
    tap_screen(phone, PORTRAIT_LARGER)
    tap_screen(phone, PORTRAIT_DONE)
    phone.step_until(lambda: "1.125" in (phone.stored("preferences.json") or ""))
    assert json.loads(phone.stored("preferences.json"))["preferences"] == {
        "touch:portrait:button:Player/Jump": {"x": 100, "y": -310, "scale": 1.125}
    }

    phone.reload()
    tap_screen(phone, (180, 400))
    tap_screen(phone, PORTRAIT_CENTERS[1])
    assert phone.state()["jump"] == 0
    tap_screen(phone, (100, 330))
    assert phone.state()["jump"] == 1
    rotate_to_landscape(phone)
    tap_screen(phone, LANDSCAPE_CENTERS[1])
    assert phone.state()["jump"] == 2
