import pytest

from inputframe import TouchButton, TouchStick

LAYOUT = [
    TouchStick("move", 100, -100),
    TouchButton(["interact", "revive"], -60, -60, "Use"),
    TouchButton("confirm", -160, -60),
]
USE_POSITION, STICK_POSITION = (740, 340), (100, 300)


class TouchDriver:
    def __init__(self, game):
        self.game = game

    def move_touch(self, finger, position):
        self.game.submit(f"<Touchscreen>/touch{finger}/position", position)
        return self

    def begin_touch(self, finger, position):
        self.move_touch(finger, position).game.submit(f"<Touchscreen>/touch{finger}/press", 1)
        return self

    def end_touch(self, finger):
        self.game.submit(f"<Touchscreen>/touch{finger}/press", 0)
        return self

    def step_frame(self):
        self.game.step()
        return self.game.controls.frame


@pytest.fixture
def touch(start_headless):
    touch = TouchDriver(
        start_headless(
            start_headless.create_main(lambda host, _: host.set_touch_controls(LAYOUT)),
            size=(800, 400),
        )
    )
    assert "Use" not in touch.game.texts
    assert not touch.begin_touch(0, USE_POSITION).end_touch(0).step_frame().interact.pressed
    return touch


def test_controls_are_visible_from_a_touch_until_another_device_is_used(touch):
    assert ("Use" in touch.game.texts, touch.game.controls.prompt("revive").text) == (True, "Use")
    touch.game.submit("<Keyboard>/k", 1)
    touch.step_frame()
    assert ("Use" in touch.game.texts, touch.game.controls.prompt("revive").text) == (False, "E")


def test_simultaneous_touches_are_routed_and_an_uncaptured_touch_is_the_pointer(touch):
    touch.begin_touch(0, STICK_POSITION).move_touch(0, (100, 100)).begin_touch(
        1, USE_POSITION
    ).begin_touch(2, (400, 50))
    frame = touch.step_frame()
    assert (frame.move, frame.interact.pressed, frame.revive.pressed) == ((0, -1), True, True)
    assert touch.game.controls.raw.read("<Pointer>/position") == (400, 50)
    frame = touch.end_touch(0).end_touch(1).step_frame()
    assert (frame.move, frame.interact.released) == ((0, 0), True)


def test_a_cancelled_touch_interrupts_only_its_own_control(touch):
    touch.begin_touch(0, STICK_POSITION).move_touch(0, (300, 300)).begin_touch(
        1, USE_POSITION
    ).step_frame()
    touch.game._platform.router.interrupt_controls("<Touchscreen>/touch1")
    frame = touch.step_frame()
    assert (frame.interact.interrupted, frame.interact.released, frame.move) == (
        True,
        False,
        (1, 0),
    )


def test_a_control_is_hidden_while_its_map_is_disabled(touch):
    touch.game.controls.disable("Build")
    touch.begin_touch(0, (640, 340)).step_frame()
    assert ("Confirm" in touch.game.texts, touch.game.controls.raw.read("<Pointer>/press")) == (
        False,
        1,
    )


def test_controls_stay_inside_the_safe_area(touch):
    touch.game._platform.safe_area = (0, 0, 50, 50)
    touch.step_frame()
    assert not touch.begin_touch(0, USE_POSITION).end_touch(0).step_frame().interact.pressed
    assert touch.begin_touch(0, (690, 290)).step_frame().interact.pressed


def test_a_stick_cannot_drive_a_button(touch):
    with pytest.raises(ValueError, match="a touch stick cannot be bound to Player/Dash"):
        touch.game.host.set_touch_controls([TouchStick("dash", 0, 0)])
