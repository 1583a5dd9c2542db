"""Tests for the rebinding rules that Driftlands' asset defines."""

import pytest

from driftlands.input.controls import Controls
from inputframe import Input, RebindError, RebindState, Refusal, Resolution

KEYBOARD_SCHEME = "KeyboardMouse"
GAMEPAD_SCHEME = "Gamepad"


@pytest.fixture
def controls():
    return Input(Controls)


def capture_control(controls, action, path, value=1, scheme=KEYBOARD_SCHEME):
    rebind = controls.rebind(action, scheme=scheme)
    controls.update(0.1)
    controls.submit(path, value)
    for _ in range(3):
        controls.update(0.1)
    return rebind


def get_bound_path(controls, action, scheme=KEYBOARD_SCHEME):
    return str(controls.bindings.find(action, scheme=scheme).control)


def test_the_rows_exclude_the_ui_map_the_pointer_and_fixed_bindings(controls):
    rows = controls.bindings.rows(KEYBOARD_SCHEME)
    keys = [str(row.binding.control).split("/")[1] for row in rows]
    assert " ".join(keys) == (
        "w s a d leftButton space e rightButton tab b escape leftButton rightButton q r"
    )
    assert [row.label for row in rows if row.read_only] == ["Pause"]
    assert rows[6].label == "Interact / Revive (hold)"


def test_rebinding_inventory_to_the_left_button_exchanges_with_strike_only(controls):
    rebind = capture_control(controls, "Player/Inventory", "<Mouse>/leftButton")
    assert [binding.action for binding in rebind.conflicts] == ["Player/Strike"]
    rebind.resolve(Resolution.EXCHANGE)
    assert get_bound_path(controls, "Player/Strike") == "<Keyboard>/tab"
    assert get_bound_path(controls, "Build/Confirm") == "<Mouse>/leftButton"


def test_rebinding_dash_to_e_moves_interact_and_revive_to_space(controls):
    capture_control(controls, "Player/Dash", "<Keyboard>/e").resolve(Resolution.EXCHANGE)
    assert (
        get_bound_path(controls, "Interact")
        == get_bound_path(controls, "Revive")
        == "<Keyboard>/space"
    )


def test_cancelling_a_conflict_changes_nothing(controls):
    saved_bindings = controls.save_bindings()
    capture_control(controls, "Player/Dash", "<Keyboard>/e").cancel()
    assert controls.save_bindings() == saved_bindings


def test_the_same_control_in_two_maps_does_not_conflict(controls):
    assert capture_control(controls, "Player/Dash", "<Keyboard>/q").state is RebindState.DONE


def test_rebinding_demolish_does_not_change_build_cancel(controls):
    capture_control(controls, "Player/Demolish", "<Keyboard>/x")
    assert get_bound_path(controls, "Build/Cancel") == "<Mouse>/rightButton"


def test_the_sticks_can_be_swapped(controls):
    capture_control(controls, "AimStick", "<Gamepad>/leftStick", (1, 0), GAMEPAD_SCHEME).resolve(
        Resolution.EXCHANGE
    )
    assert get_bound_path(controls, "Move", GAMEPAD_SCHEME) == "<Gamepad>/rightStick"


@pytest.mark.parametrize(
    ("action", "path"),
    [
        ("Player/Menu", "<Keyboard>/p"),
        ("UI/Cancel", "<Keyboard>/p"),
        ("Player/Dash", "<Keyboard>/escape"),
        ("Player/Dash", None),
        ("Player/Dash", "<Gamepad>/leftStick/up"),
        ("Player/AimPointer", "<Mouse>/delta"),
        ("Build/Confirm", "<Mouse>/scroll/up"),
    ],
)
def test_a_change_that_violates_a_rule_is_rejected(controls, action, path):
    with pytest.raises(RebindError):
        controls.bindings.override(action, path, resolution=Resolution.EXCHANGE)


def test_only_revive_demolish_and_confirm_can_toggle(controls):
    toggle_actions = [
        name for name, spec in controls.asset.actions.items() if "toggle" in spec.preferences
    ]
    assert toggle_actions == ["Player/Revive", "Player/Demolish", "Build/Confirm"]


def test_capturing_the_menu_control_is_rejected_and_stops_listening(controls):
    rebind = controls.rebind("Player/Dash", scheme=KEYBOARD_SCHEME, cancel_on=())
    controls.submit("<Keyboard>/escape", 1)
    for _ in range(3):
        controls.update(0.1)
    assert (rebind.state, controls.listening) == (RebindState.REFUSED, False)


def test_a_hint_updates_after_a_rebind_or_a_device_change(running_game):
    running_game.controls.bindings.override("Player/Dash", "<Keyboard>/f")
    running_game.step_frames()
    assert "F" in running_game.headless.texts
    running_game.tap_controls("<Gamepad>/buttonEast")
    assert "F" not in running_game.headless.texts
    assert "Aim " in running_game.headless.texts


def test_one_override_rebinds_both_interact_and_revive(controls):
    capture_control(controls, "Player/Interact", "<Keyboard>/f")
    assert (
        get_bound_path(controls, "Interact") == get_bound_path(controls, "Revive") == "<Keyboard>/f"
    )


def test_a_held_trigger_is_not_captured_when_its_value_increases(controls):
    controls.submit("<Gamepad>/rightTrigger", 0.8)
    controls.update(0.1)
    rebind = capture_control(
        controls, "Player/Dash", "<Gamepad>/rightTrigger", scheme=GAMEPAD_SCHEME
    )
    assert rebind.state is RebindState.LISTENING


def test_an_arrow_key_can_be_rebound_without_changing_wasd(controls):
    (up_arrow,) = (
        binding for binding in controls.bindings.of("Move") if binding.path == "<Keyboard>/upArrow"
    )
    controls.bindings.override(up_arrow, "<Keyboard>/i")
    paths = set(map(str, controls.get_bound_controls("Move")))
    assert {"<Keyboard>/w", "<Keyboard>/i", up_arrow.path} - paths == {up_arrow.path}


def test_the_pointer_escape_in_build_mode_and_the_wheel_are_fixed(controls):
    assert {
        (binding.action, binding.path)
        for binding in controls.asset.bindings.values()
        if binding.fixed
    } == {
        ("Player/AimPointer", "<Mouse>/position"),
        ("Build/Cancel", "<Keyboard>/escape"),
        ("Build/PickPrev", "<Mouse>/scroll/down"),
        ("Build/PickNext", "<Mouse>/scroll/up"),
    }


def test_confirm_on_a_movement_key_waits_for_a_confirmation(controls):
    rebind = controls.rebind("Build/Confirm", confirm_overlaps=True)
    controls.submit("<Keyboard>/d", 1)
    for _ in range(2):
        controls.update(0.1)
    assert (rebind.state, rebind.message) == ("overlap", "D is also used for Move right.")
    assert get_bound_path(controls, "Build/Confirm") == "<Mouse>/leftButton"


@pytest.mark.parametrize("action", ["Interact", "Demolish", "Confirm"])
def test_the_wheel_is_refused_for_an_action_that_is_held(controls, action):
    rebind = capture_control(controls, action, "<Mouse>/scroll/down")
    assert rebind.refusal.reason in (Refusal.CANNOT_BE_HELD, Refusal.COLLIDES_WITH_FIXED)
    assert (rebind.refusal.reason is Refusal.CANNOT_BE_HELD) == (action != "Confirm")


@pytest.mark.parametrize("scheme", [KEYBOARD_SCHEME, GAMEPAD_SCHEME])
def test_every_row_but_pause_and_aim_has_a_secondary_binding(controls, scheme):
    labels = {row.label for row in controls.bindings.rows(scheme) if row.secondary is None}
    assert labels - {"Aim"} == {"Pause"}
