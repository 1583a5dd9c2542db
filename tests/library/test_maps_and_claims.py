import pytest

from inputframe import WASD, ActionMap, ControlScheme, DeviceType, bind, button, vector


@pytest.fixture
def controls(create_input, controls_class):
    return create_input(controls_class)


def test_a_held_button_waits_for_a_new_press_and_a_held_direction_applies_immediately(controls):
    controls.disable("Player")
    controls.press_controls("space", "d").enable("Player")
    frame = controls.step_frame()
    assert (frame.dash.held, frame.move) == (False, (1, 0))
    assert not controls.release_controls("space").step_frame().dash.released
    assert controls.press_controls("space").step_frame().dash.pressed


def test_a_direction_can_require_a_return_to_neutral(controls):
    controls.disable("Player")
    controls.press_controls("d").step_frame()
    controls.enable("Player")
    controls.end_hold("move")
    assert not controls.step_frame().status("move").started
    assert controls.release_controls("d").press_controls("a").step_frame().move == (-1, 0)


def test_a_consuming_map_suppresses_its_controls_in_lower_priority_maps(create_input):
    controls = create_input(
        maps=[ActionMap("Menu", priority=1, consumes=True)],
        ok=button("<Keyboard>/space", map="Menu"),
        up=button("<Keyboard>/w", map="Menu"),
        jump=button("<Keyboard>/space"),
        move=vector(WASD),
    )
    frame = controls.press_controls("space", "w", "d").step_frame()
    assert (frame.ok.pressed, frame.jump.held, frame.move) == (True, False, (1, 0))
    controls.disable("Menu")
    frame = controls.step_frame()
    assert (frame.jump.held, frame.per_axis("move")) == (False, (1, -1))
    assert controls.release_controls("space").press_controls("space").step_frame().jump.pressed
    controls.enable("Menu")
    frame = controls.step_frame()
    assert (frame.jump.interrupted, frame.jump.released, frame.ok.held) == (True, False, False)


def test_the_scheme_switches_on_significant_input_without_interrupting_holds(controls):
    assert (
        controls.press_controls("space")
        .set_control("pad/leftStick", (0.2, 0.1))
        .step_frame()
        .scheme
        == "KeyboardMouse"
    )
    frame = controls.set_control("pad/leftStick", (0.9, 0)).step_frame()
    assert (frame.scheme, frame.dash.held) == ("Gamepad", True)
    for x in (500, 502, 499, 503):
        assert (
            controls.set_control("mouse/position", (x, 9))
            .set_control("mouse/delta", (2, 0))
            .step_frame(1)
            .scheme
            == "Gamepad"
        )
    assert controls.set_control("mouse/position", (560, 9)).step_frame().scheme == "KeyboardMouse"


def test_a_restricted_player_receives_one_scheme_and_bindings_with_none(create_input):
    schemes = [
        ControlScheme("Left", (DeviceType.KEYBOARD,)),
        ControlScheme("Right", (DeviceType.KEYBOARD,)),
    ]
    keys = [
        bind("<Keyboard>/a", schemes="Left"),
        bind("<Keyboard>/l", schemes="Right"),
        "<Keyboard>/p",
    ]
    controls = create_input(schemes=schemes, go=button(*keys))
    controls.restrict("right")
    assert [controls.tap_control(key).step_frame().go.pressed for key in "alp"] == [
        False,
        True,
        True,
    ]
    assert controls.frame.scheme == "Right"


def test_a_scheme_reports_whether_its_devices_are_connected(controls):
    assert (
        controls.raw.has_devices_for("KeyboardMouse"),
        controls.raw.has_devices_for("Gamepad"),
    ) == (True, False)
    controls.connect_pad()
    assert controls.raw.has_devices_for("Gamepad")


def test_a_claim_succeeds_once_through_any_action(controls):
    frame = controls.press_controls("mouse/left").step_frame()
    assert [controls.claim(name) for name in ("confirm", "confirm", "strike")] == [
        True,
        False,
        False,
    ]
    assert (controls.raw.read("<Mouse>/leftButton"), controls.raw.actuated()) == (0, [])
    assert frame.strike.held
    assert controls.step_frame().strike.interrupted
    assert not controls.release_controls("mouse/left").step_frame().strike.released
    assert controls.press_controls("mouse/left").step_frame().strike.pressed
    assert controls.claim("strike")


def test_a_tap_can_be_claimed_once_and_does_not_affect_the_next(controls):
    controls.tap_control("e").step_frame()
    assert (controls.claim("interact"), controls.claim("revive")) == (True, False)
    assert controls.press_controls("e").step_frame().interact.pressed


def test_claim_returns_false_without_a_press(controls):
    controls.tap_control("e").step_frame()
    controls.step_frame()
    assert not controls.claim("interact")


def test_a_claimed_trigger_is_suppressed_until_released(controls):
    controls.set_control("pad/rightTrigger", 0.6).step_frame()
    controls.claim("strike")
    held = [
        controls.set_control("pad/rightTrigger", value).step_frame().strike.held
        for value in (0.9, 0.45, 0.9, 0.1, 0.9)
    ]
    assert held == [False, False, False, False, True]


def test_an_unknown_map_is_an_error_with_a_suggestion(controls):
    with pytest.raises(KeyError, match="did you mean 'Build'"):
        controls.enable("Biuld")


def test_a_lower_priority_map_does_not_suppress_a_higher_priority_map(create_input):
    maps = [ActionMap("Low", priority=-1, consumes=True)]
    controls = create_input(
        maps=maps, low=button("<Keyboard>/a", map="Low"), high=button("<Keyboard>/a")
    )
    assert controls.press_controls("a").step_frame().high.pressed


def test_a_non_consuming_map_suppresses_no_controls(create_input):
    maps = [ActionMap("High", priority=1)]
    controls = create_input(
        maps=maps, high=button("<Keyboard>/a", map="High"), low=button("<Keyboard>/a")
    )
    frame = controls.press_controls("a").step_frame()
    assert (frame.high.pressed, frame.low.pressed) == (True, True)


def test_a_scheme_lacks_devices_after_its_pad_disconnects(controls):
    controls.disconnect_pad(controls.connect_pad())
    assert not controls.raw.has_devices_for("Gamepad")
