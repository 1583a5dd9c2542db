import pytest

from inputframe import InputControl, PadFamily, PathError, button, parse_path, vector
from inputframe._model.controls import CATALOG


def test_every_control_round_trips_in_any_letter_case():
    for control in (InputControl(device, name) for device in CATALOG for name in CATALOG[device]):
        assert parse_path(str(control)) == parse_path(str(control).upper()) == control


@pytest.mark.parametrize(
    ("alias", "canonical"),
    [
        ("<Gamepad>/south", "<Gamepad>/buttonSouth"),
        ("<XInputController>/a", "<Gamepad>/buttonSouth"),
        ("<DualShockGamepad>/leftStick/X", "<Gamepad>/leftStick/x"),
        ("<Gamepad>2/dpadUp", "<Gamepad>2/dpad/up"),
        ("<Joystick>/south", "<Gamepad>/buttonSouth"),
        ("<Mouse>/primary", "<Mouse>/leftButton"),
        ("<Mouse>/left", "<Mouse>/leftButton"),
        ("<Pointer>/secondary", "<Mouse>/rightButton"),
        ("<Keyboard>/#(A)", "<Keyboard>/a"),
        ("<Keyboard>/number1", "<Keyboard>/1"),
        ("<Keyboard>/keypadEnter", "<Keyboard>/numpadEnter"),
        ("<Keyboard>/leftControl", "<Keyboard>/leftCtrl"),
        ("<Touch>1/press", "<Touchscreen>/touch1/press"),
        (" */{submit} ", "*/{Submit}"),
    ],
)
def test_aliases_format_as_canonical_unity_paths(alias, canonical):
    assert str(parse_path(alias)) == canonical


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("<Keyboard>/26", "unknown control"),
        ("<Keyboard>/spcae", "did you mean '<Keyboard>/space'"),
        ("<Gamepda>/start", "did you mean 'Gamepad'"),
        ("space", "such as '<Keyboard>/space'"),
        ("<Keyboard>2/a", "a slot number requires a pad"),
    ],
)
def test_an_invalid_path_raises_a_specific_error(path, message):
    with pytest.raises(PathError, match=message):
        parse_path(path)


@pytest.mark.parametrize(
    ("bound_path", "pressed_path"),
    [
        ("*/{Submit}", "enter"),
        ("*/{Submit}", "pad/south"),
        ("<Keyboard>/ctrl", "rightCtrl"),
        ("<Keyboard>/anyKey", "f7"),
        ("<Pointer>/press", "<Touchscreen>/touch0/press"),
        ("<Touchscreen>/touch*/press", "<Touchscreen>/touch3/press"),
        ("<Gamepad>/leftStick/up", "pad/leftStick/up"),
        ("<Gamepad>/dpad", "pad/dpad/left"),
        ("<Gamepad>/south", "<Gamepad>3/south"),
        ("<Joystick>/trigger", "<Joystick>/button1"),
    ],
)
def test_a_path_for_several_controls_matches_each(create_input, bound_path, pressed_path):
    assert create_input(go=button(bound_path)).press_controls(pressed_path).step_frame().go.pressed


def test_a_numbered_pad_matches_only_that_pad(create_input):
    controls = create_input(go=button("<Gamepad>2/south"))
    assert not controls.press_controls("pad/south").step_frame().go.held
    assert controls.press_controls("<Gamepad>2/south").step_frame().go.held


def test_stick_deflection_does_not_press_the_stick_button(create_input):
    assert (
        not create_input(go=button("<Gamepad>/leftStickPress"))
        .set_control("pad/leftStick", (1, 0))
        .step_frame()
        .go.held
    )


def test_a_pad_drives_gamepad_or_joystick_bindings_but_never_both(create_input):
    frame = (
        create_input(a=button("<Gamepad>/south"), b=button("<Joystick>/trigger"))
        .press_controls("pad/south")
        .step_frame()
    )
    assert (frame.a.held, frame.b.held) == (True, False)


def test_raw_controls_can_be_read_and_listed(create_input):
    controls = create_input(move=vector("<Gamepad>/leftStick"))
    controls.press_controls("k").set_control("pad/leftStick", (0.1, -0.9)).set_control(
        "mouse/position", (9, 9)
    )
    controls.set_control("mouse/delta", (9, 9)).step_frame()
    actuated_controls = controls.raw.actuated()
    assert controls.raw.read("<Gamepad>/leftStick/x") == 0.1
    controls.release_controls("k").step_frame()
    assert sorted(map(str, actuated_controls)) == ["<Gamepad>1/leftStick", "<Keyboard>/k"]


def test_a_disconnected_pad_reads_zero_immediately_and_reconnects_to_its_slot(create_input):
    controls = create_input(go=button("<Gamepad>/south"))
    first, second = controls.connect_pad("One"), controls.connect_pad("Two")
    controls.press_controls("pad/south").step_frame()
    controls.disconnect_pad(first)
    assert controls.raw.read("<Gamepad>/south") == 0
    assert (second, controls.connect_pad("Three"), controls.connect_pad("One")) == (2, 3, first)
    controls.disconnect_pad(second)
    controls.free_pad(second)
    assert controls.connect_pad("Four") == second


def test_connecting_a_pad_interrupts_no_hold(create_input):
    controls = create_input(go=button("<Gamepad>/south", interactions="hold(duration=1)"))
    controls.press_controls("pad/south").step_frame()
    controls.connect_pad("Late")
    assert controls.step_frame(1).go.performed


def test_prompts_depend_on_the_device_family_layout_and_overrides(create_input, controls_class):
    controls = create_input(controls_class)
    assert [str(controls.prompt(name)) for name in ("move", "strike", "submit")] == [
        "W A S D",
        "Left click",
        "Enter",
    ]
    controls.set_key_labels({"w": "z", "a": "q"})
    controls.bindings.override("dash", "<Keyboard>/leftShift")
    assert (controls.prompt("move").text, controls.prompt("dash").text) == ("Z Q S D", "Left Shift")
    controls.connect_pad("Xbox Wireless Controller")
    controls.connect_pad("Wireless Controller", 0x054C)
    controls.press_controls("<Gamepad>2/north").step_frame()
    assert (controls.prompt("dash").text, controls.prompt("move").text) == ("Cross", "Left stick")
    controls.press_controls("<Gamepad>1/north").step_frame()
    assert controls.prompt("submit").text == "A"
    controls.bindings.glyphs = PadFamily.NINTENDO
    assert controls.prompt("dash").text == "B"
