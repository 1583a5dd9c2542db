"""Tests for sticks and D-pads, automatic placement, the touch editor and its saved result."""

import asyncio
import json
from itertools import combinations
from math import sqrt
from pathlib import Path

import jsonschema
import pytest

import inputframe
from inputframe import (
    WASD,
    InputFrame,
    MemoryStore,
    TouchArt,
    TouchButton,
    TouchDPad,
    TouchStick,
    Vec2,
    axis,
    button,
    play_replay,
    vector,
)
from inputframe._persistence.record_detection import is_library_record
from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platforms.headless import HeadlessPlatform
from inputframe._ui.touch_area import compute_touch_area
from inputframe._ui.touch_placement import place_controls

CENTER = Vec2(200, 200)
#: The centers of the editor's buttons on a screen 800 wide.
SMALLER, LARGER, RESET, DONE = ((x, 82) for x in (275, 358, 442, 525))
JUMP_KEY = "touch:landscape:button:Player/Jump"
PIXEL_GAME_SIZE = Vec2(320, 180)
#: The size, safe area, game origin and game scale of each overlay.
SCREENS = [
    (Vec2(360, 640), (0, 0, 0, 0), Vec2(0, 39), 360 / 320),
    (Vec2(390, 844), (0, 47, 0, 34), Vec2(0, 132), 390 / 320),
    (Vec2(844, 390), (0, 0, 0, 0), Vec2(75, 0), 390 / 180),
    (Vec2(844, 390), (47, 0, 47, 21), Vec2(75, 0), 390 / 180),
]


class Controls(InputFrame):
    move = vector(WASD)
    steer = axis("<Gamepad>/leftStick/x")
    left = button("<Keyboard>/leftArrow")
    right = button("<Keyboard>/rightArrow")
    jump = button("<Keyboard>/space")
    edit = button("<Keyboard>/e")


class Phone:
    def __init__(self, game):
        self.game = game

    def move_touch(self, position, finger=0):
        self.game.submit(f"<Touchscreen>/touch{finger}/position", position)
        return self.step_frame()

    def begin_touch(self, position, finger=0):
        self.game.submit(f"<Touchscreen>/touch{finger}/position", position)
        self.game.submit(f"<Touchscreen>/touch{finger}/press", 1)
        return self.step_frame()

    def end_touch(self, finger=0):
        self.game.submit(f"<Touchscreen>/touch{finger}/press", 0)
        return self.step_frame()

    def tap_screen(self, position):
        """Return the frame of the press."""
        frame = self.begin_touch(position)
        self.end_touch()
        return frame

    def drag_touch(self, start, end):
        self.begin_touch(start)
        self.move_touch(end)
        self.end_touch()

    def open_editor(self):
        for value in (1, 0):
            self.game.submit("<Keyboard>/e", value)
            self.game.step()

    def read_preferences(self):
        self.game.step(2)
        text = asyncio.run(self.game._platform.store.read("preferences.json"))
        return json.loads(text)["preferences"]

    def step_frame(self):
        self.game.step()
        return self.game.controls.frame


@pytest.fixture
def create_main(start_headless):
    def create_main(*layout):
        jump_frames = []

        async def handle_frame(host, frame):
            if frame.frame_index == 1:
                jump_frames.clear()
                host.set_touch_controls(layout)
                host.expose(state=lambda: jump_frames)
            if frame.jump.pressed:
                jump_frames.append(frame.frame_index)
            if frame.edit.pressed:
                await host.edit_touch_controls()

        return start_headless.create_main(handle_frame, actions=Controls)

    return create_main


@pytest.fixture
def open_phone(start_headless, create_main):
    def open_phone(*layout, size=(800, 400), store=None):
        phone = Phone(start_headless(create_main(*layout), size=size, store=store))
        phone.tap_screen((1, 1))
        return phone

    return open_phone


def create_store(preferences):
    return MemoryStore({"preferences.json": json.dumps({"version": 1, "preferences": preferences})})


@pytest.mark.parametrize(
    ("positive", "offset"), [("right", Vec2(1, 0)), ("up", Vec2(0, -1)), ("down", Vec2(0, 1))]
)
def test_a_stick_drives_an_axis_both_ways_and_ignores_the_other_axis(open_phone, positive, offset):
    phone = open_phone(TouchStick("steer", *CENTER, positive=positive))
    sideways = Vec2(offset.y, offset.x) * 90
    phone.begin_touch(CENTER)

    assert phone.move_touch(CENTER + offset * 56 + sideways).steer == 1
    assert phone.move_touch(CENTER - offset * 99).steer == -1
    assert -1 < phone.move_touch(CENTER - offset * 28).steer < 0
    assert phone.end_touch().steer == 0


def test_a_dpad_gives_a_vector_eight_directions_and_a_dead_zone(open_phone):
    phone = open_phone(TouchDPad("move", *CENTER))

    assert phone.begin_touch(CENTER + Vec2(40, 10)).move == (1, 0)
    assert phone.move_touch(CENTER + Vec2(-30, 40)).move == pytest.approx((-sqrt(0.5), sqrt(0.5)))
    assert phone.move_touch(CENTER + Vec2(0, -150)).move == (0, -1)
    assert phone.move_touch(CENTER + Vec2(3, 3)).move == (0, 0)


def test_a_dpad_drives_an_axis(open_phone):
    phone = open_phone(TouchDPad("steer", *CENTER))

    assert phone.begin_touch(CENTER + Vec2(-20, 50)).steer == -1
    assert phone.move_touch(CENTER + Vec2(20, 50)).steer == 1


def test_sliding_over_a_dpad_presses_each_button_once(open_phone):
    phone = open_phone(TouchDPad(None, *CENTER, left="left", right="right", up="jump"))
    assert phone.begin_touch(CENTER + Vec2(-15, 60)).left.pressed, "it has no down direction"

    frame = phone.move_touch(CENTER + Vec2(-40, -40))
    assert (frame.left.held, frame.left.pressed, frame.jump.pressed) == (True, False, True)
    frame = phone.move_touch(CENTER + Vec2(40, 0))
    assert (frame.left.released, frame.jump.released, frame.right.pressed) == (True, True, True)
    assert phone.game.controls.prompt("jump").text == "Up"


def test_a_cancelled_touch_interrupts_both_directions_of_a_diagonal(open_phone):
    phone = open_phone(TouchDPad(None, *CENTER, left="left", up="jump"))
    phone.begin_touch(CENTER + Vec2(-40, -40))

    phone.game._platform.router.interrupt_controls("<Touchscreen>/touch0")

    frame = phone.step_frame()
    assert (frame.left.interrupted, frame.jump.interrupted) == (True, True)


def test_an_action_on_two_controls_is_held_until_both_are_released(open_phone):
    phone = open_phone(TouchDPad(None, *CENTER, up="jump"), TouchButton("jump", 600, 200))
    phone.begin_touch(CENTER + Vec2(0, -40))
    phone.begin_touch((600, 200), finger=1)

    assert phone.end_touch().jump.held
    assert phone.end_touch(finger=1).jump.released


@pytest.mark.parametrize(
    ("control", "expected_message"),
    [
        (TouchDPad(), "needs either action, or any of"),
        (TouchDPad("move", up="jump"), "needs either action, or any of"),
        (TouchDPad(up="move"), "D-pad direction cannot be bound to Player/Move"),
        (TouchStick(["move", "steer"]), "stick cannot be bound to Player/Steer"),
        (TouchStick("steer", positive="north"), "positive must be one of up, down"),
        (TouchButton("jump", x=10), "both x and y, or neither"),
        (TouchButton("jump", radius=0), "radius must be positive"),
        (TouchButton("jump", art=TouchArt(__file__)), "is not a PNG file"),
    ],
)
def test_an_invalid_control_is_rejected(open_phone, control, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        open_phone(control)


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("directional_count", range(4))
def test_automatic_controls_overlap_nothing_and_stay_large(screen, directional_count):
    area = compute_touch_area(OverlayView(NullPainter(), *screen), PIXEL_GAME_SIZE)
    directional = [TouchDPad("move"), TouchStick("move"), TouchStick("steer")][:directional_count]
    for count in range(1, 13):
        circles = place_controls([*directional, *[TouchButton("jump")] * 12][:count], area)

        for first, second in combinations(circles, 2):
            assert abs(first.center - second.center) > first.radius + second.radius
        for circle in circles:
            (x, y), radius = circle
            assert area.bounds.x <= x - radius < x + radius <= area.bounds.right
            assert area.bounds.y <= y - radius < y + radius <= area.bounds.bottom
            assert not circle.overlaps_box(area.toolbar)
            assert radius >= 22


@pytest.mark.parametrize(
    ("screen", "game_size"),
    [
        (SCREENS[0], PIXEL_GAME_SIZE),
        ((Vec2(844, 390), (0, 0, 0, 0), Vec2(162, 0), 390 / 240), Vec2(320, 240)),
    ],
)
def test_automatic_controls_are_outside_the_picture_where_there_is_space(screen, game_size):
    area = compute_touch_area(OverlayView(NullPainter(), *screen), game_size)

    circles = place_controls([TouchDPad("move"), *[TouchButton("jump")] * 8], area)

    assert [circle for circle in circles if circle.overlaps_box(area.game_bounds)] == []
    assert circles[0].center.x < area.bounds.center.x < circles[1].center.x


def test_a_declared_position_beyond_the_screen_is_moved_onto_it(open_phone):
    assert open_phone(TouchButton("jump", 1200, 100)).tap_screen((766, 100)).jump.pressed


def test_a_replay_routes_touches_by_the_recorded_overlay(open_phone, create_main, monkeypatch):
    layout = TouchButton("jump", 100, -100)
    geometry = list(SCREENS[0])
    monkeypatch.setattr(
        HeadlessPlatform, "get_overlay", lambda platform: OverlayView(platform.painter, *geometry)
    )
    phone = open_phone(layout, size=PIXEL_GAME_SIZE)
    assert phone.tap_screen((89, 445)).jump.pressed
    geometry[:] = SCREENS[2]
    assert phone.tap_screen((89, 445)).jump.pressed, "the last frame showed the button there"
    assert not phone.tap_screen((89, 445)).jump.pressed
    assert phone.tap_screen((12, 134)).jump.pressed

    result = play_replay(create_main(layout), phone.game.replay())

    assert (result.mismatch, result.state, len(result.state)) == (None, phone.game.state(), 3)


def test_the_editor_moves_and_resizes_a_control_and_saves_a_valid_file(open_phone):
    phone = open_phone(TouchButton("jump", *CENTER))
    phone.open_editor()

    phone.drag_touch(CENTER, (600, 300))
    for position in (LARGER, LARGER, LARGER, SMALLER, DONE):
        phone.tap_screen(position)

    assert phone.game.state() == [], "a touch in the editor presses nothing"
    assert phone.tap_screen((650, 300)).jump.pressed
    assert not phone.tap_screen(CENTER).jump.pressed
    record = {"version": 1, "preferences": phone.read_preferences()}
    assert record["preferences"] == {JUMP_KEY: {"x": -200, "y": -100, "scale": 1.25}}
    schema = Path(inputframe.__file__).parent / "schemas/preferences.schema.json"
    jsonschema.validate(record, json.loads(schema.read_text("utf-8")))
    assert is_library_record(json.dumps(record, separators=(",", ":")))


def test_a_control_cannot_be_dragged_under_the_toolbar(open_phone):
    phone = open_phone(TouchButton("jump", *CENTER))
    phone.open_editor()

    phone.drag_touch(CENTER, (900, 500))

    assert phone.read_preferences() == {JUMP_KEY: {"x": -34, "y": -86, "scale": 1}}


def test_a_saved_control_stays_on_a_smaller_screen(open_phone):
    store = create_store({JUMP_KEY: {"x": 700, "y": 100, "scale": 2}})

    phone = open_phone(TouchButton("jump"), size=(500, 300), store=store)

    assert phone.tap_screen((500 - 2 * 68, 100)).jump.pressed


def test_the_editor_resets_one_orientation_and_a_reset_of_preferences_clears_both(open_phone):
    placement = {"x": 600, "y": 300, "scale": 1}
    portrait = {"touch:portrait:button:Player/Jump": placement}
    phone = open_phone(
        TouchButton("jump", *CENTER), store=create_store({JUMP_KEY: placement, **portrait})
    )
    phone.open_editor()

    phone.tap_screen(RESET)
    phone.tap_screen(DONE)

    assert phone.tap_screen(CENTER).jump.pressed
    assert phone.read_preferences() == portrait
    phone.game.controls.bindings.reset_preferences()
    assert phone.read_preferences() == {}


@pytest.mark.parametrize(
    "value", [[1, 2, 1], {"x": 1}, {"x": "1", "y": 1, "scale": 1}, {"x": 1, "y": 1, "scale": 0}]
)
def test_an_invalid_saved_placement_is_skipped(open_phone, value):
    phone = open_phone(TouchButton("jump", *CENTER), store=create_store({JUMP_KEY: value}))

    assert phone.tap_screen(CENTER).jump.pressed


def test_a_request_opens_the_editor_on_the_last_layout_that_had_controls(open_phone):
    phone = open_phone(TouchButton("jump", *CENTER))
    phone.game.host.set_touch_controls([])

    phone.game.host.__wrapped__.touch_controls.is_edit_requested = True
    phone.game.step(2)

    assert {"Jump", "Done"} <= set(phone.game.texts)
    phone.tap_screen(DONE)
    assert phone.game.texts == []
