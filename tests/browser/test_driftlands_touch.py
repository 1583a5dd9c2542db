"""Tests for Driftlands on an emulated phone, driven by real multi-touch events."""

from math import dist

import pytest

from driftlands.screens.layout import compute_layout
from driftlands.world.entities import StructureKind
from inputframe import Vec2

from .test_driftlands_play import get_direction_to, get_position

pytestmark = pytest.mark.only_browser("chromium")

PORTRAIT = ((390, 844), (0, 47, 0, 34))
LANDSCAPE = ((844, 390), (47, 0, 47, 21))
# Records the position at which each text is drawn, so that tests can tap by label.
_RECORD_TEXT_POSITIONS = """
window.textPositions = {};
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const point = this.getTransform().transformPoint({ x, y });
  const ratio = this.canvas.width / this.canvas.clientWidth;
  textPositions[text] = [point.x / ratio, point.y / ratio];
  fillText.apply(this, arguments);
};"""


class PhoneDriver:
    def __init__(self, open_game, size, insets):
        viewport = {"width": size[0], "height": size[1]}
        self.game = open_game(
            fragment="seed=7",
            init_scripts=[_RECORD_TEXT_POSITIONS],
            viewport=viewport,
            device_scale_factor=3,
            has_touch=True,
            is_mobile=True,
        )
        self.cdp = self.game.page.context.new_cdp_session(self.game.page)
        self.touch_points = {}
        self.set_viewport(size, insets)

    def set_viewport(self, size, insets):
        self.size = size
        self.insets = insets
        sides = dict(zip(("left", "top", "right", "bottom"), insets, strict=True))
        self.cdp.send("Emulation.setSafeAreaInsetsOverride", {"insets": sides})
        self.game.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.game.step(2)

    def get_text_positions(self):
        self.game.page.evaluate("textPositions = {}")
        self.game.step()
        return self.game.page.evaluate("textPositions")

    def set_touch(self, touch_id, point):
        event_type = "touchMove" if touch_id in self.touch_points else "touchStart"
        self.touch_points[touch_id] = {"id": touch_id, "x": point[0], "y": point[1]}
        self._dispatch_touch_event(event_type, self.touch_points.values())

    def end_touch(self, touch_id):
        self._dispatch_touch_event("touchEnd", [self.touch_points.pop(touch_id)])

    def tap_target(self, target):
        self.set_touch(1, self.get_text_positions()[target] if isinstance(target, str) else target)
        frame = self.game.step()
        self.end_touch(1)
        self.game.step()
        return frame

    def drag_stick(self, x, y):
        if 0 not in self.touch_points:
            self.stick_center = Vec2(*self.get_text_positions()["Move"])
            self.set_touch(0, self.stick_center)
        self.set_touch(0, self.stick_center + Vec2(x, y) * 60)

    def walk_to_target(self, target):
        for _ in range(40):
            self.drag_stick(*get_direction_to(self.game, target))
            self.game.step(dt=0.1)
            if dist(get_position(self.game), target) < 1.4:
                return self.end_touch(0)
        raise AssertionError(f"did not reach {target} within 40 frames")

    def harvest_item(self, item):
        node_positions = [node["at"] for node in self.game.state()["nodes"] if node["item"] == item]
        origin = get_position(self.game)
        target = min(node_positions, key=lambda target: dist(target, origin))
        self.walk_to_target(target)
        strike = self.get_text_positions()["Strike"]
        for _ in range(3):
            self.tap_target(strike)
            self.game.step(3, dt=0.1)
        return target

    def tap_slot(self, kind):
        layout = compute_layout(Vec2(*self.size), self.insets, True)
        self.tap_target(layout.origin + layout.slots[kind].center * layout.scale)

    def tap_tile(self, target):
        camera = self.game.state()["camera"]
        self.tap_target((Vec2(*target) - camera["corner"]) * camera["scale"])

    def find_texts_outside_safe_area(self):
        (width, height), (left, top, right, bottom) = self.size, self.insets
        return [
            text
            for text, (x, y) in self.get_text_positions().items()
            if not (left < x < width - right and top < y < height - bottom)
        ]

    def _dispatch_touch_event(self, event_type, points):
        self.cdp.send("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": list(points)})


@pytest.mark.slow
def test_every_action_works_by_touch_in_portrait_and_landscape(open_game):
    phone = PhoneDriver(open_game, *PORTRAIT)
    game = phone.game
    phone.tap_target("Play")
    phone.harvest_item("wood")
    build_position = phone.harvest_item("stone")
    assert game.state()["bag"] == {"wood": 4, "stone": 4, "cloth": 0}

    phone.tap_target("Build")
    phone.tap_slot(StructureKind.WALL)
    phone.tap_tile(build_position)
    assert phone.find_texts_outside_safe_area() == []
    phone.tap_target("Place")
    assert game.state()["structures"] == [{"plan": "wall", "at": build_position}]

    phone.set_viewport(*LANDSCAPE)
    phone.tap_slot(StructureKind.SPIKES)
    assert (game.state()["player"]["plan"], phone.find_texts_outside_safe_area()) == ("spikes", [])
    phone.tap_target("Done")
    phone.tap_target("Remove")
    assert "Tap again to demolish: +1 wood" in phone.get_text_positions()
    phone.tap_target("Remove")
    assert (game.state()["structures"], game.state()["bag"]["wood"]) == ([], 3)

    phone.tap_target("Bag")
    assert game.state()["screen"] == "bag"
    phone.tap_target("Close")

    phone.drag_stick(*get_direction_to(game, get_position(game, "companion")))
    frame = phone.tap_target("Dash")
    assert (frame["dash"]["pressed"], dist(frame["move"], (0, 0))) == (True, pytest.approx(1))
    phone.walk_to_target(get_position(game, "companion"))
    game.step(2, dt=0.1)
    phone.set_touch(1, phone.get_text_positions()["Revive"])
    game.step(31, dt=0.1)
    phone.end_touch(1)
    assert not game.state()["companion"]["downed"]

    screens = []
    for label in ("Pause", "Settings", "Test my controls", "Done", "Back", "Resume"):
        phone.tap_target(label)
        screens.append(game.state()["screen"])
    assert screens == ["pause", "settings", "test", "settings", "pause", "world"]
    assert game.console_errors == []
