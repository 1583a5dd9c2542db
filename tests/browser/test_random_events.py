"""Tests for browser input handling under randomly ordered events."""

import runpy
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from inputframe import Input, Players, TouchButton, TouchStick, Vec2
from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._platform_api.event_router import EventRouter
from inputframe._platform_api.overlay_view import OverlayView
from inputframe._platforms.browser.devices import BrowserDevices, PageState
from inputframe._platforms.browser.wire import KEYS_BY_INDEX, EventFlag, EventKind
from inputframe._replay.event_log import EventLog
from inputframe._runtime.raw_pad import MappedControl
from inputframe._ui.touch_controls import TouchControls

CONTROLS = runpy.run_path(str(Path(__file__).parent / "games/instrumented/controls.py"))["Controls"]
KEY_NAMES = ["w", "k", "space", "capsLock", "leftCtrl", "leftShift", "rightAlt", "leftMeta"]
KEYS = [-1, *(index for index, key in enumerate(KEYS_BY_INDEX) if key.name in KEY_NAMES)]
PAD_VALUES = [0.0, 0.0, 1.0, -1.0, 0.3, 0.7, 3.28571, float("inf"), float("nan")]
POINTER_EVENT_KINDS = [
    EventKind.POINTER_DOWN,
    EventKind.POINTER_MOVE,
    EventKind.POINTER_UP,
    EventKind.POINTER_CANCEL,
]
MOUSE_ID, FINGER_IDS = 1, range(100, 114)
TOUCH_LAYOUT = [TouchStick("Move", 0, 0, radius=15), TouchButton("Jump", 70, 70, radius=15)]
MAPPING = {
    "buttonSouth": MappedControl("button1"),
    "dpad/up": MappedControl("hat/up"),
    "leftStick/right": MappedControl("axis1"),
    "leftStick/down": MappedControl("axis2"),
    "rightTrigger": MappedControl("axis3", -1, 1),
}
#: States that the random events must reach, so that the final assertions are not vacuous.
REQUIRED_COVERAGE = {
    *("<Touchscreen>/stick1", "<Touchscreen>/button2", "<Touchscreen>/touch2/press"),
    *("<Joystick>/hat/up", "<Joystick>/axis8", "<Gamepad>/dpad/up", "<Gamepad>/rightTrigger"),
    *("<Keyboard>/w", "<Mouse>/leftButton", "3 players"),
}


def create_event(kind, source=0, detail=0, flags=0, x=0.0, y=0.0):
    return kind, source, detail, flags, x, y, x, y


def generate_events(random, connected_pads):
    choice, randrange = random.choice, random.randrange
    while True:
        flags = randrange(EventFlag.TOUCH) & randrange(EventFlag.TOUCH)
        pad = randrange(4)
        coordinate = random.random() * 99
        yield create_event(
            choice([EventKind.KEY_DOWN, EventKind.KEY_UP]),
            choice(KEYS),
            randrange(128),
            flags,
            coordinate,
        )
        yield create_event(
            choice(POINTER_EVENT_KINDS),
            MOUSE_ID,
            randrange(32),
            flags | choice([0, EventFlag.LOCKED]),
            coordinate,
        )
        yield create_event(
            choice(POINTER_EVENT_KINDS),
            choice(FINGER_IDS),
            1,
            flags | EventFlag.TOUCH,
            coordinate,
            coordinate,
        )
        yield create_event(EventKind.WHEEL, 0, randrange(3), flags, 0.0, coordinate - 50)
        if pad not in connected_pads or not randrange(50):
            connected_pads ^= {pad}
            kind = EventKind.PAD_CONNECTED if pad in connected_pads else EventKind.PAD_DISCONNECTED
            yield create_event(
                kind, pad, 17, choice([0, EventFlag.STANDARD]) | choice([0, EventFlag.MOTORS])
            )
        else:
            kind = choice([EventKind.PAD_BUTTON, EventKind.PAD_AXES])
            yield create_event(kind, pad, randrange(4), 0, choice(PAD_VALUES), choice(PAD_VALUES))
        if not randrange(100):
            yield create_event(
                choice(
                    [EventKind.BLUR, EventKind.ESCAPED, EventKind.MENU_OPENED, EventKind.COVERED]
                )
            )


@pytest.mark.slow
def test_releasing_all_controls_after_random_events_leaves_no_action_held():
    controls, connected_pads, page = Input(CONTROLS), set(), PageState()
    page.size = Vec2(400, 300)
    page.get_overlay = lambda: OverlayView(NullPainter(), page.size, page.safe_area)
    touch = TouchControls(controls.__wrapped__, page)
    touch.set_layout(TOUCH_LAYOUT)
    router = EventRouter(controls.__wrapped__, EventLog(), touch_receiver=touch)
    router.pad_mappings["0000:model 1"] = MAPPING
    players = Players(controls)
    players.joining = True
    gamepads = SimpleNamespace(
        getId=lambda index: f"model {index % 2}", rumble=lambda *effect: None
    )
    devices = BrowserDevices(router, page, gamepads, is_apple=False)
    random = Random(7)
    events = generate_events(random, connected_pads)
    coverage = set()
    for _ in range(10_000):
        devices.dispatch_events([next(events) for _ in range(10)])
        controls.update(1 / 60)
        coverage |= {str(control._replace(pad=0)) for control in controls.raw.actuated()}
        coverage.add(f"{len(players)} players")
        if len(players) > 1 and not random.randrange(200):
            players.remove(players[-1])

    devices.dispatch_events(
        [
            *(create_event(EventKind.KEY_UP, key) for key in KEYS),
            *(
                create_event(EventKind.POINTER_UP, finger, 0, EventFlag.TOUCH)
                for finger in FINGER_IDS
            ),
            *(create_event(EventKind.PAD_DISCONNECTED, pad) for pad in connected_pads),
            create_event(EventKind.POINTER_UP, MOUSE_ID),
        ]
    )
    controls.update(1 / 60)
    assert coverage >= REQUIRED_COVERAGE
    assert controls.raw.actuated() == []
    assert [widget for widget in touch.widgets if widget.touch_origin is not None] == []
    for player in players:
        frame = player.frame.to_data()
        assert frame["move"] == [0, 0]
        assert [
            name for name, value in frame.items() if type(value) is dict and value["held"]
        ] == []
