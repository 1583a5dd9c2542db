import pytest

from inputframe import PathError, button


@pytest.fixture
def held_controls(create_input):
    controls = create_input(
        fire=button("<Mouse>/leftButton"),
        duck=button("<Keyboard>/ctrl"),
        jump=button("<Gamepad>/buttonSouth"),
        poke=button("<Touchscreen>/touch1/press"),
    )
    controls.press_controls(
        "mouse/left", "rightCtrl", "pad/south", "<Touchscreen>/touch1/press"
    ).step_frame()
    return controls


@pytest.mark.parametrize(
    ("prefix", "expected_actions"),
    [
        ("<mouse>", ["fire"]),
        ("<Mouse>/left", ["fire"]),
        ("<Pointer>", ["fire"]),
        ("<Keyboard>/ctrl", ["duck"]),
        ("<XInputController>", ["jump"]),
        ("<Gamepad>1", ["jump"]),
        ("<Gamepad>2", []),
        ("<Touchscreen>/touch1", ["poke"]),
        ("<Touchscreen>/touch0", []),
    ],
)
def test_any_spelling_of_a_device_or_control_interrupts_only_its_actions(
    held_controls, prefix, expected_actions
):
    held_controls.interrupt(prefix)
    frame = held_controls.step_frame()
    assert [
        name for name in ("fire", "duck", "jump", "poke") if frame[name].interrupted
    ] == expected_actions


@pytest.mark.parametrize("prefix", ["<Mous>", "<Mouse>/lft", "<Mouse>/touch1", "mouse"])
def test_an_invalid_prefix_raises_path_error(held_controls, prefix):
    with pytest.raises(PathError):
        held_controls.interrupt(prefix)


def test_interrupting_the_wheel_ends_its_notch_with_no_release(create_input):
    controls = create_input(up=button("<Mouse>/scroll/up"))
    controls.set_control("mouse/scroll", (0, -1)).interrupt("<Mouse>/scroll")
    assert (controls.step_frame().up.interrupted, controls.step_frame().up.released) == (
        True,
        False,
    )
