"""Tests that a Unity asset has the same behaviour in inputframe as in Unity's Input System."""

import json

import pytest

from inputframe import ActionKind


def create_axis_action(path, processors):
    binding = {"path": path, "processors": processors}
    return {"name": "Go", "type": "Value", "expectedControlType": "Axis", "bindings": [binding]}


@pytest.mark.parametrize(
    ("behavior", "press_moments"), [(1, ["started"]), (2, ["started", "performed"])]
)
def test_press_that_performs_on_release_is_then_canceled(
    create_input, load_asset_text, create_unity_json, behavior, press_moments
):
    action = {"name": "Go", "interactions": f"Press(behavior={behavior})"}
    controls = create_input(
        load_asset_text(create_unity_json(action | {"bindings": ["<Keyboard>/a"]}))
    )
    events = controls.record_events("Go")
    controls.press_controls("a").step_frame()
    controls.release_controls("a").step_frame()
    assert [event.moment for event in events] == [*press_moments, "performed", "canceled"]


@pytest.mark.parametrize(
    ("processors", "expected"),
    [
        ("Clamp(min=-1)", [-1, 0]),
        ("Scale(factor=2),Clamp(min=-1.5),Invert", [1.5, 0]),
        ("Clamp(max=1)", [0, 1]),
        ("Clamp(min=-2,max=2)", [-2, 2]),
    ],
)
def test_clamp_has_zero_for_a_limit_that_the_editor_omitted(
    create_input, load_asset_text, create_unity_json, processors, expected
):
    controls = create_input(
        load_asset_text(create_unity_json(create_axis_action("<Mouse>/delta/x", processors)))
    )
    assert [
        controls.set_control("mouse/delta", (x, 0)).step_frame().go for x in (-5, 5)
    ] == expected


def test_bindings_inside_an_action_work_alongside_those_of_its_map(create_input, load_asset_text):
    action = {"name": "Go", "type": "Button", "bindings": [{"path": "<Keyboard>/a"}]}
    bindings = [{"path": "<Keyboard>/b", "action": "Go"}]
    asset = {"maps": [{"name": "Player", "actions": [action], "bindings": bindings}]}
    controls = create_input(load_asset_text(json.dumps(asset)))
    assert [controls.tap_control(key).step_frame().go.pressed for key in "abc"] == [
        True,
        True,
        False,
    ]


def test_legacy_action_without_a_type_can_be_pass_through(load_asset_text, create_unity_json):
    asset = load_asset_text(create_unity_json({"name": "Go", "type": "", "passThrough": True}))
    assert asset.actions["Player/Go"].kind is ActionKind.PASS_THROUGH


def test_either_of_two_or_devices_satisfies_a_scheme(
    create_input, load_asset_text, create_unity_json
):
    devices = [{"devicePath": "<Gamepad>"}, {"devicePath": "<Joystick>", "isOR": True}]
    scheme = {"name": "Pad", "bindingGroup": "Pad", "devices": devices}
    controls = create_input(load_asset_text(create_unity_json({"name": "Go"}, schemes=[scheme])))
    assert not controls.raw.has_devices_for("Pad")
    controls.connect_pad(standard=False)
    assert controls.raw.has_devices_for("Pad")


def test_part_with_no_group_is_in_every_scheme_regardless_of_its_composite(
    create_input, load_asset_text, create_unity_json
):
    bindings = [
        {"path": "1DAxis", "isComposite": True, "groups": "One"},
        {"path": "<Keyboard>/a", "name": "negative", "isPartOfComposite": True},
        {"path": "<Keyboard>/d", "name": "positive", "isPartOfComposite": True},
    ]
    action = {"name": "Go", "type": "Value", "bindings": bindings}
    schemes = [{"name": name, "bindingGroup": name} for name in ("One", "Two")]
    controls = create_input(load_asset_text(create_unity_json(action, schemes=schemes)))
    controls.restrict("Two")
    assert controls.press_controls("d").step_frame().go == 1


@pytest.mark.parametrize(
    ("processors", "expected"), [("Clamp(max=1)", [1, 0]), ("Clamp(min=-1,max=1)", [-1, 1])]
)
def test_a_clamp_selects_the_same_half_of_a_y_axis_as_in_unity(
    create_input, load_asset_text, create_unity_json, processors, expected
):
    controls = create_input(
        load_asset_text(create_unity_json(create_axis_action("<Gamepad>/leftStick/y", processors)))
    )
    assert [
        controls.set_control("pad/leftStick", (0, y)).step_frame().go for y in (-1, 1)
    ] == expected


def test_an_explicit_modifier_order_overrides_the_legacy_flag(
    create_input, load_asset_text, create_unity_json
):
    composite_path = "OneModifier(overrideModifiersNeedToBePressedFirst=true,modifiersOrder=1)"
    parts = {"modifier": "<Keyboard>/leftShift", "binding": "<Keyboard>/a"}
    rows = [{"name": name, "path": path, "isPartOfComposite": True} for name, path in parts.items()]
    action = {"name": "Go", "bindings": [{"path": composite_path, "isComposite": True}, *rows]}
    controls = create_input(load_asset_text(create_unity_json(action)))
    assert not controls.press_controls("a", "leftShift").step_frame().go.held
    assert controls.release_controls("a").press_controls("a").step_frame().go.held


def test_a_clamped_position_preserves_its_y(create_input, load_asset_text, create_unity_json):
    controls = create_input(
        load_asset_text(
            create_unity_json(create_axis_action("<Pointer>/position/y", "Clamp(max=720)"))
        )
    )
    assert controls.set_control("mouse/position", (10, 300)).step_frame().go == 300
