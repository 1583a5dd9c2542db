"""Tests for a control that two maps share, and for controls that cannot be held."""

import pytest

from inputframe import (
    WASD,
    ActionMap,
    RebindError,
    RebindState,
    Refusal,
    Resolution,
    axis,
    button,
    chord,
    opposites,
    vector,
)

WHEEL = "<Mouse>/scroll/down"


@pytest.fixture
def controls(create_input, controls_class):
    return create_input(controls_class)


def capture_control(controls, action, path, *, confirm_overlaps=True):
    rebind = controls.rebind(action, confirm_overlaps=confirm_overlaps)
    controls.tap_control(path).step_frame()
    controls.step_frame(0.1)
    return rebind


@pytest.mark.parametrize(("answer", "expected_text"), [("confirm", "D"), ("cancel", "Left click")])
def test_a_control_of_another_map_applies_only_after_confirm(controls, answer, expected_text):
    rebind = capture_control(controls, "confirm", "d")
    assert (rebind.state, rebind.overlaps[0].other.part) == (RebindState.OVERLAP, "right")
    assert rebind.consequence == "One press can then act as Confirm and as Move right."
    assert controls.press_controls("w").step_frame().move == (0, -1)
    getattr(rebind, answer)()
    assert controls.prompt("confirm").text == expected_text


def test_without_confirm_overlaps_the_change_applies_and_lists_them(controls):
    rebind = capture_control(controls, "confirm", "d", confirm_overlaps=False)
    assert (rebind.state, len(rebind.overlaps)) == (RebindState.DONE, 1)
    with pytest.raises(RuntimeError, match="requires the state overlap, but the state is done"):
        rebind.confirm()


def test_actions_that_share_a_default_share_another_control_without_a_warning(controls):
    controls.bindings.override("strike", "<Keyboard>/f")
    assert capture_control(controls, "confirm", "f").state is RebindState.DONE


def test_a_control_of_a_map_that_is_not_rebindable_causes_no_warning(controls):
    assert capture_control(controls, "dash", "enter").state is RebindState.DONE


@pytest.mark.parametrize(("group", "expected_state"), [("Mode", "done"), ("", "overlap")])
def test_maps_of_one_exclusive_group_cause_no_warning(create_input, group, expected_state):
    controls = create_input(
        maps=[ActionMap("Player", exclusive_group="Mode"), ActionMap("Car", exclusive_group=group)],
        jump=button("<Keyboard>/space"),
        honk=button("<Keyboard>/h", map="Car"),
    )
    assert capture_control(controls, "jump", "h").state == expected_state


def test_the_conflict_prompt_names_an_overlap_that_the_exchange_causes(controls):
    rebind = capture_control(controls, "interact", "<Mouse>/leftButton")
    assert rebind.consequence.endswith("Left click is also used for Confirm.")
    rebind.resolve(Resolution.EXCHANGE)
    assert rebind.state is RebindState.DONE


@pytest.mark.parametrize(
    ("action", "part"),
    [
        (button("<Keyboard>/f", needs_hold=True), None),
        (button("<Keyboard>/f", interactions="hold"), None),
        (button("<Keyboard>/f", interactions="slowTap"), None),
        (button("<Keyboard>/f", preferences=["toggle"]), None),
        (button(chord("<Keyboard>/ctrl", "<Keyboard>/f")), "modifier"),
        (vector(WASD), "up"),
        (axis(opposites("<Keyboard>/a", "<Keyboard>/d"), needs_hold=True), "positive"),
    ],
)
def test_the_wheel_is_refused_for_a_binding_that_is_held(create_input, action, part):
    with pytest.raises(RebindError) as caught:
        create_input(act=action).bindings.override("act", WHEEL, part=part)
    assert caught.value.reason is Refusal.CANNOT_BE_HELD


def test_an_exchange_cannot_give_the_wheel_to_an_action_that_is_held(controls):
    controls.bindings.override("dash", WHEEL)
    rebind = capture_control(controls, "dash", "e")
    assert rebind.exchange_refusal.reason is Refusal.CANNOT_BE_HELD
    assert "cannot be held" in rebind.consequence
