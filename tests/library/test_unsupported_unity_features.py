"""Tests that unsupported Unity asset entries are reported and never trigger an action early."""

import json
import logging

import pytest

from inputframe import AssetError, bind, button, chord

UNUSABLE_INTERACTIONS = {
    "Hold(duration=2,pressPoint=1.5)": "pressPoint",
    "Hold(duration=Infinity)": "duration",
    "Hold(seconds=2)": "seconds",
    "MultiTap(tapCount=500)": "tapCount",
    "ChargeUp(duration=2)": "ChargeUp",
}
LOCATIONS = {
    "action": "Player/Fire",
    "binding": "Player/Fire/binding 1",
    "composite": "Player/Fire/binding 1",
    "part": "Player/Fire/binding 1/binding",
}


def create_composite(kind, *parts, **fields):
    """Return the bindings of a `kind` composite with extra `fields`.

    Each of `parts` is a tuple of a name, a key and an optional dict of fields.
    """
    part_bindings = [
        {"name": name, "path": f"<Keyboard>/{key}", "isPartOfComposite": True, **dict(*extra)}
        for name, key, *extra in parts
    ]
    return [{"path": kind, "isComposite": True, **fields}, *part_bindings]


def create_action(level, **fields):
    """Return an action bound to Ctrl+F, with `fields` added at `level`."""
    if level == "action":
        return {"name": "Fire", "bindings": ["<Keyboard>/f"], **fields}
    if level == "binding":
        return {"name": "Fire", "bindings": [{"path": "<Keyboard>/f", **fields}]}
    head, part = (fields, {}) if level == "composite" else ({}, fields)
    parts = ("modifier", "leftCtrl"), ("binding", "f", part)
    return {"name": "Fire", "bindings": create_composite("OneModifier", *parts, **head)}


def find_performed_frames(controls):
    """Hold Ctrl+F on `controls` for 30 frames of 0.1 s, then release F.

    Return the indexes of the frames in which `fire` was performed.
    """
    controls.press_controls("leftCtrl", "f")
    frames = [controls.step_frame(0.1) for _ in range(30)] + [
        controls.release_controls("f").step_frame(0.1)
    ]
    return [index for index, frame in enumerate(frames) if frame.fire.performed]


@pytest.mark.parametrize("level", LOCATIONS)
@pytest.mark.parametrize("interaction", UNUSABLE_INTERACTIONS)
def test_unusable_interaction_never_performs_and_is_logged(
    create_input, load_asset_text, create_unity_json, caplog, level, interaction
):
    asset = load_asset_text(create_unity_json(create_action(level, interactions=interaction)))
    assert find_performed_frames(create_input(asset)) == []
    note = asset.notes[0]
    assert note.location == LOCATIONS[level]
    assert UNUSABLE_INTERACTIONS[interaction] in note.message
    assert str(note) in caplog.text


@pytest.mark.parametrize("level", LOCATIONS)
def test_hold_performs_after_its_duration_at_every_level(
    create_input, load_asset_text, create_unity_json, level
):
    asset = load_asset_text(
        create_unity_json(create_action(level, interactions="Hold(duration=2)"))
    )
    assert find_performed_frames(create_input(asset)) == [20]


def test_hold_on_a_part_of_a_declared_chord_applies(create_input):
    trigger = bind("<Keyboard>/f", interactions="hold(duration=2)")
    assert find_performed_frames(create_input(fire=button(chord("<Keyboard>/ctrl", trigger)))) == [
        20
    ]


def test_parts_with_different_interactions_never_perform(
    create_input, load_asset_text, create_unity_json
):
    parts = (
        ("modifier", "leftCtrl", {"interactions": "Press"}),
        ("binding", "f", {"interactions": "Hold(duration=2)"}),
    )
    asset = load_asset_text(
        create_unity_json({"name": "Fire", "bindings": create_composite("OneModifier", *parts)})
    )
    assert find_performed_frames(create_input(asset)) == []
    assert "different interactions" in asset.notes[0].message


@pytest.mark.parametrize(
    ("interaction", "expected"),
    [
        ("Press(pressPoint=1.5)", [False, False]),
        ("ChargeUp(pressPoint=0.9)", [False, True]),
        ("ChargeUp", [True, True]),
    ],
)
def test_unusable_interaction_preserves_its_press_point(
    create_input, load_asset_text, create_unity_json, interaction, expected
):
    controls = create_input(
        load_asset_text(create_unity_json(create_action("binding", interactions=interaction)))
    )
    assert [
        controls.set_control("f", value).step_frame().fire.held for value in (0.6, 1.0)
    ] == expected


def test_usable_interaction_performs_alongside_an_unusable_one(
    create_input, load_asset_text, create_unity_json
):
    action = create_action("binding", interactions="Tap(pressPoint=1.5),Hold(duration=1)")
    assert find_performed_frames(create_input(load_asset_text(create_unity_json(action)))) == [10]


def test_vector_with_an_unknown_interaction_preserves_its_value(
    create_input, load_asset_text, create_unity_json
):
    action = {"name": "Move", "type": "Value", "interactions": "RepeatedHold"}
    controls = create_input(
        load_asset_text(create_unity_json({**action, "bindings": ["<Gamepad>/dpad"]}))
    )
    frame = controls.press_controls("pad/dpad/up").step_frame()
    assert (frame.move, frame.status("Move").performed) == ((0, -1), False)


def test_saved_override_with_an_unknown_interaction_never_performs(
    create_input, load_asset_text, create_unity_json
):
    controls = create_input(load_asset_text(create_unity_json(create_action("binding", id="b1"))))
    controls.load_bindings(json.dumps({"bindings": [{"id": "b1", "interactions": "ChargeUp"}]}))
    assert find_performed_frames(controls) == []


def test_interactions_under_the_pre_release_key_apply(
    create_input, load_asset_text, create_unity_json
):
    action = create_action("binding", modifiers="Hold(duration=2)")
    assert find_performed_frames(create_input(load_asset_text(create_unity_json(action)))) == [20]


@pytest.mark.parametrize("level", LOCATIONS)
@pytest.mark.parametrize("processor", ["AxisDeadzone(min=1.5)", "Scale(amount=0.1)", "Threshold"])
def test_unusable_processor_never_presses(
    create_input, load_asset_text, create_unity_json, level, processor
):
    asset = load_asset_text(create_unity_json(create_action(level, processors=processor)))
    assert not create_input(asset).press_controls("leftCtrl", "f").step_frame().fire.held
    assert [note.location for note in asset.notes] == [LOCATIONS[level]]


@pytest.mark.parametrize(
    ("processor", "interaction", "expected"),
    [("DeltaTimeScale", "", 1), ("DeltaTimeScale", "Hold", 0), ("AxisDeadzone(min=1.5)", "", 0)],
)
def test_only_a_plain_value_reads_without_an_unknown_processor(
    create_input, load_asset_text, create_unity_json, processor, interaction, expected
):
    action = create_action("binding", processors=processor, interactions=interaction)
    asset = load_asset_text(
        create_unity_json({**action, "type": "Value", "expectedControlType": "Axis"})
    )
    assert create_input(asset).press_controls("f").step_frame().fire == expected


def test_dead_zone_with_min_above_max_is_a_threshold(
    create_input, load_asset_text, create_unity_json
):
    controls = create_input(
        load_asset_text(
            create_unity_json(create_action("binding", processors="AxisDeadzone(min=0.95)"))
        )
    )
    assert [controls.set_control("f", value).step_frame().fire.held for value in (0.94, 0.96)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("kind", "modifiers"),
    [
        ("OneModifier", []),
        ("OneModifier", [("shiftKey", "leftShift")]),
        ("OneModifier", [("modifier", "leftCtrl"), ("shiftKey", "leftShift")]),
        ("OneModifier", [("modifier", "mediaPlayPause")]),
        ("TwoModifiers", [("modifier1", "leftCtrl")]),
        ("ButtonWithTwoModifiers", [("modifier2", "leftCtrl")]),
    ],
)
def test_chord_with_a_missing_modifier_is_inert(
    create_input, load_asset_text, create_unity_json, kind, modifiers
):
    bindings = create_composite(kind, *modifiers, ("binding", "f"))
    asset = load_asset_text(create_unity_json({"name": "Fire", "bindings": bindings}))
    assert find_performed_frames(create_input(asset)) == []
    assert asset.notes[-1].message.startswith("inert: ")


def test_declared_chord_with_two_modifiers_requires_both(create_input):
    controls = create_input(fire=button(chord("<Keyboard>/ctrl", "<Keyboard>/alt", "<Keyboard>/f")))
    assert find_performed_frames(controls) == []
    assert find_performed_frames(controls.press_controls("leftAlt")) == [0]


@pytest.mark.parametrize(
    ("devices", "expected"),
    [
        (("<Keyboard>", "<Gamepad>"), True),
        (("<Gamepad>", "<Keyboard>"), False),
        (("<Keyboard>", "<Keyboard>"), False),
    ],
)
def test_binding_of_a_deleted_scheme_joins_the_only_scheme_with_its_device(
    create_input, load_asset_text, create_unity_json, devices, expected
):
    schemes = [
        {"name": name, "bindingGroup": name, "devices": [{"devicePath": device}]}
        for name, device in zip(("First", "Second"), devices, strict=True)
    ]
    controls = create_input(
        load_asset_text(
            create_unity_json(create_action("binding", groups="Third"), schemes=schemes)
        )
    )
    assert controls.tap_control("f").step_frame().fire.pressed
    controls.restrict("First")
    assert controls.tap_control("f").step_frame().fire.pressed is expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("<Keyboard>/spacebar", "'<Keyboard>/spacebar'; did you mean '<Keyboard>/space'?"),
        ("<Touchscreen>/primaryTouch/tap", "'<Touchscreen>/primaryTouch/tap'"),
        ("<XRController>/grip", "unknown device 'XRController'"),
    ],
)
def test_warning_suggests_only_a_similar_control(
    load_asset_text, create_unity_json, caplog, path, expected
):
    (note,) = load_asset_text(create_unity_json({"name": "Fire", "bindings": [path]})).notes
    assert note.message.endswith(expected)
    assert f"Player/Fire/binding 1: {note.message}" in caplog.text


def test_log_is_bounded_and_lists_rare_causes_first(load_asset_text, create_unity_json, caplog):
    bindings = [*["<XRController>/grip"] * 100, "<Keyboard>/spacebar"]
    with caplog.at_level(logging.WARNING):
        asset = load_asset_text(create_unity_json({"name": "Fire\x1b", "bindings": bindings}))
    lines = caplog.messages[0].splitlines()
    assert (len(asset.notes), len(lines)) == (101, 22)
    assert lines[1].startswith("  Player/Fire\\x1b/binding 101: ")
    assert "81 more" in lines[-1]


def test_declared_parts_with_different_interactions_are_an_error(create_input):
    parts = bind("<Keyboard>/ctrl", interactions="tap"), bind("<Keyboard>/f", interactions="hold")
    with pytest.raises(AssetError, match="different interactions"):
        create_input(fire=button(chord(*parts)))
