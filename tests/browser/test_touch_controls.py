"""Tests for on-screen controls under real multi-touch events, on a phone with a notch."""

import io
from pathlib import Path

import pygame
import pytest

pytestmark = pytest.mark.only_browser("chromium")

PARTY_GAME = Path(__file__).parent / "games" / "party"
PIXEL_RATIO = 3
PORTRAIT = (390, 844), (0, 47, 0, 34)
LANDSCAPE_LEFT = (844, 390), (47, 0, 0, 21)
LANDSCAPE_RIGHT = (844, 390), (0, 0, 47, 21)


class PhoneDriver:
    def __init__(self, game):
        self.game = game
        self._session = game.page.context.new_cdp_session(game.page)
        self._fingers = {}

    def set_orientation(self, size, insets):
        (width, height), (left, top, right, bottom) = size, insets
        self.game.page.set_viewport_size({"width": width, "height": height})
        sides = {"left": left, "top": top, "right": right, "bottom": bottom}
        self._session.send("Emulation.setSafeAreaInsetsOverride", {"insets": sides})
        self.game.step_until(lambda: self.game.state()["safe_area"] == list(insets))
        self.stick = (left + 90, height - bottom - 90)
        self.jump = (width - right - 60, height - bottom - 90)
        self.fire = (width - right - 130, height - bottom - 50)

    def set_touch(self, finger, position):
        event_type = "touchMove" if finger in self._fingers else "touchStart"
        self._fingers[finger] = {"id": finger, "x": position[0], "y": position[1]}
        self._dispatch_touch(event_type, *self._fingers.values())

    def end_touch(self, finger):
        self._dispatch_touch("touchEnd", self._fingers.pop(finger))

    def cancel_touches(self):
        self._fingers.clear()
        self._dispatch_touch("touchCancel")

    def is_outline_visible(self, centre, radius):
        """Return whether a control's outline is drawn at `radius` from `centre`."""
        screenshot = pygame.image.load(io.BytesIO(self.game.page.screenshot()))
        return (
            screenshot.get_at(((centre[0] + radius) * PIXEL_RATIO, centre[1] * PIXEL_RATIO)).r > 128
        )

    def _dispatch_touch(self, event_type, *points):
        self._session.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})


@pytest.fixture
def phone(open_game):
    phone = PhoneDriver(
        open_game(PARTY_GAME, has_touch=True, is_mobile=True, device_scale_factor=PIXEL_RATIO)
    )
    phone.set_orientation(*PORTRAIT)
    return phone


def test_three_touches_operate_the_controls_and_a_fourth_taps_in_every_orientation(phone):
    game = phone.game
    game.page.touchscreen.tap(200, 200)
    game.step()
    for orientation in (PORTRAIT, LANDSCAPE_LEFT, LANDSCAPE_RIGHT):
        phone.set_orientation(*orientation)
        assert phone.is_outline_visible(phone.stick, 56)
        assert phone.is_outline_visible(phone.jump, 34)
        phone.set_touch(1, phone.stick)
        phone.set_touch(1, (phone.stick[0] + 80, phone.stick[1]))
        phone.set_touch(2, phone.jump)
        phone.set_touch(3, phone.fire)
        frame = game.step()
        assert frame["move"] == [1, 0]
        assert [frame[name]["held"] for name in ("jump", "fire", "tap")] == [True, True, False]

        phone.end_touch(2)
        phone.set_touch(4, (250, 120))
        frame = game.step()
        assert frame["move"] == [1, 0]
        assert (frame["jump"]["released"], frame["tap"]["pressed"]) == (True, True)

        phone.cancel_touches()
        frame = game.step()
        assert frame["move"] == [0, 0]
        assert (frame["fire"]["interrupted"], frame["fire"]["released"]) == (True, False)


def test_controls_are_visible_from_the_first_touch_until_another_device_is_used(phone):
    game = phone.game
    assert not phone.is_outline_visible(phone.jump, 34)
    game.page.touchscreen.tap(*phone.jump)
    assert not game.step()["jump"]["pressed"], "a hidden button is not pressed"
    assert phone.is_outline_visible(phone.jump, 34)
    game.page.touchscreen.tap(*phone.jump)
    assert game.step()["jump"]["pressed"]
    game.tap("w")
    assert not phone.is_outline_visible(phone.jump, 34)
