import json
import logging
import re

import pytest

from inputframe import (
    WASD,
    AssetError,
    InputFrame,
    axis,
    bind,
    button,
    chord,
    load_asset,
    opposites,
    vector,
)

VIXEN_ASSET = """\
# A comment.
name: Game
maps:
  - name: Player
    actions:
      - name: Move
        type: value
        controlType: vector2
        bindings:
          - composite: vector2
            parts:
              - part: up
                path: <Keyboard>/w
              - part: down
                path: <Keyboard>/s
              - part: left
                path: <Keyboard>/a
              - part: right
                path: <Keyboard>/d
          - path: <Gamepad>/leftStick
            processors: stickDeadzone(min=0.2);invert(x=false,y)

      - name: Zoom
        type: value
        bindings:
          - composite: axis1D
            parts:
              - part: negative
                path: <Keyboard>/q
              - part: positive
                path: <Keyboard>/e
      - name: QuickSave
        bindings:
          - composite: buttonWithModifiers
            interactions: hold(duration=0.02)  # another comment
            parts:
              - part: modifier
                path: <Keyboard>/leftControl
              - part: button
                path: <Keyboard>/s
"""


class DeclaredControls(InputFrame):
    move = vector(
        WASD, bind("<Gamepad>/leftStick", processors="stickDeadzone(min=0.2),invert(x=false)")
    )
    zoom = axis(opposites("<Keyboard>/q", "<Keyboard>/e"))
    quick_save = button(
        chord("<Keyboard>/leftCtrl", "<Keyboard>/s", interactions="hold(duration=0.02)")
    )


def create_composite(kind, interactions="", **parts):
    part_bindings = (
        {"name": name, "path": f"<Keyboard>/{key}", "isPartOfComposite": True}
        for name, key in parts.items()
    )
    return [{"path": kind, "isComposite": True, "interactions": interactions}, *part_bindings]


@pytest.fixture
def unity_json(create_unity_json):
    stick = {
        "path": "<Gamepad>/leftStick",
        "processors": "StickDeadzone(min=0.2),InvertVector2(invertX=false)",
    }
    wasd = create_composite("2DVector", up="w", down="s", left="a", right="d")
    return create_unity_json(
        {
            "name": "Move",
            "type": "Value",
            "expectedControlType": "Vector2",
            "bindings": [*wasd, stick],
        },
        {
            "name": "Zoom",
            "type": "Value",
            "bindings": create_composite("1DAxis", Negative="q", Positive="e"),
        },
        {
            "name": "QuickSave",
            "bindings": create_composite(
                "OneModifier", "Hold(duration=0.02)", modifier="leftCtrl", binding="s"
            ),
        },
    )


@pytest.fixture
def collect_frames(create_input):
    def collect_frames(source):
        controls = create_input(source)
        stream = [
            ("w", 1),
            ("d", 1),
            ("q", 1),
            ("leftCtrl", 1),
            ("s", 1),
            ("w", 0),
            ("d", 0),
            ("pad/leftStick", (0.3, 0.4)),
            ("s", 0),
        ]
        return [controls.set_control(*event).step_frame() for event in stream]

    return collect_frames


def test_class_unity_and_vixen_assets_produce_equal_frames(
    collect_frames, load_asset_text, unity_json
):
    frames = collect_frames(DeclaredControls)
    assert (
        frames
        == collect_frames(load_asset_text(unity_json))
        == collect_frames(load_asset_text(VIXEN_ASSET, "Game.vxinput"))
    )
    assert any(frame.quick_save.performed for frame in frames)
    assert frames[-1].move.y < 0 < frames[-1].move.x


REFORMATTERS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "upper case": str.upper,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "wider": lambda text: re.sub(
        r"(?m)^( *)(- )?", lambda m: m[1] * 2 + ("-   " if m[2] else ""), text
    ),
}


@pytest.mark.parametrize("reformatter", REFORMATTERS)
def test_a_reformatted_file_produces_the_same_frames(
    collect_frames, load_asset_text, unity_json, reformatter
):
    unity_text = re.sub(
        r": (TRUE|FALSE)", lambda m: m[0].lower(), REFORMATTERS[reformatter](unity_json)
    )
    for asset in (
        load_asset_text(unity_text),
        load_asset_text(REFORMATTERS[reformatter](VIXEN_ASSET), "Game.VXINPUT"),
    ):
        for expected, actual in zip(
            collect_frames(DeclaredControls), collect_frames(asset), strict=True
        ):
            assert all(expected[name] == actual[name] for name in ("Move", "Zoom", "QuickSave"))


def test_quoted_scalars_parse_like_plain_scalars(collect_frames, load_asset_text):
    quoted = re.sub(r"(path|name): (.*)", r'\1: "\2"', VIXEN_ASSET)
    assert collect_frames(load_asset_text(quoted, "Game.vxinput")) == collect_frames(
        DeclaredControls
    )


def test_a_vixen_stick_has_no_dead_zone_by_default(create_input, load_asset_text):
    asset = load_asset_text(re.sub(r" +processors.*\n", "", VIXEN_ASSET), "Game.vxinput")
    assert create_input(asset).set_control("pad/leftStick", (0.1, 0)).step_frame().move == (0.1, 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: Game", "name: &a Game", "line 2: a value cannot start with '&'"),
        ("<Keyboard>/q", "*/{Submit}", r"line 29: a value cannot start with .*'\*'"),
        ("name: Game", "name: !!str Game", "line 2: a value cannot start"),
        ("name: Game", "name: [Game]", r"line 2: inline \[lists\]"),
        ("    actions:", "\tactions:", "line 5: indent with spaces"),
        ("name: Zoom", "name: 'Zoom", "line 23: "),
        ("name: Game", "name: Game\nName: Other", "line 3: duplicate key"),
        ("name: Game", "version: 2", "version 2 is newer"),
        ("controlType: vector2", "controlType: vectr2", "did you mean 'vector2'"),
        (
            "controlType: vector2",
            "controlType: axis",
            "line 10: the composite 'vector2' does not fit",
        ),
        (
            "processors:",
            "procesors:",
            "line 20: unknown key 'procesors'; did you mean 'processors'",
        ),
        ("part: up", "part: upp", "line 12: unknown part 'upp'; did you mean 'up'"),
        ("<Keyboard>/q", "<XRController>/grip", "line 28: unknown device"),
        ("name: Zoom", "name: MOVE", "line 23: duplicate action name"),
        ("min=0.2", "min=lots", "min must be a number, not 'lots'"),
        ("min=0.2", "min=0.95", "max must be above min"),
        ("min=0.2)", "min=0.2", "cannot read"),
    ],
)
def test_an_error_in_a_vixen_file_reports_its_line(load_asset_text, old, new, message):
    with pytest.raises(AssetError, match=f"Game.vxinput: .*{message}"):
        load_asset_text(VIXEN_ASSET.replace(old, new, 1), "Game.vxinput")


def test_one_asset_error_lists_every_diagnostic_with_location_and_suggestion(
    load_asset_text, create_unity_json
):
    bindings = [
        "<Keyboard>/spcae",
        {"path": "<Keyboard>/a", "processors": "Scael", "interactions": "Hodl,Tap(durtion=1)"},
        *create_composite("2DVector", up="w", down="s", left="a", right="d"),
    ]
    with pytest.raises(AssetError) as exc_info:
        load_asset_text(
            create_unity_json(
                {"name": "Jump", "expectedControlType": "Button", "bindings": bindings}
            )
        )
    assert [str(error) for error in exc_info.value.errors] == [
        "Player/Jump/binding 1: unknown control '<Keyboard>/spcae'; "
        "did you mean '<Keyboard>/space'?",
        "Player/Jump/binding 2: unknown processor 'Scael'; did you mean 'scale'?",
        "Player/Jump/binding 2: unknown interaction 'Hodl'; did you mean 'hold'?",
        "Player/Jump/binding 2: unknown Tap parameter 'durtion'; did you mean 'duration'?",
        "Player/Jump/binding 3: the composite '2DVector' does not fit the control type button",
    ]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (
            {"go": button("<Keyboard>/spaceship")},
            r"line \d+: Player/Go: unknown control",
        ),
        ({"go": button(bind("<Keyboard>/a", schemes="Gamepda"))}, "did you mean 'Gamepad'"),
        ({"go": vector("<Keyboard>/a")}, "does not fit the control type vector"),
        ({"go": axis("<Gamepad>/leftStick")}, "does not fit the control type axis"),
        ({"go": vector(WASD, interactions="toggle")}, "only a button"),
        ({"go": button(interactions="combo(steps=Go>Og)")}, "unknown combo step action 'Og'"),
        ({"go": button(chord("<Keyboard>/a"))}, "no 'modifier' part"),
        ({"go": button(linked_to="Gone")}, "linked to unknown action"),
        ({"go": button(preferences=["dead_zone"])}, "has no preference"),
        ({"status": button()}, "cannot be called 'status'"),
    ],
)
def test_an_invalid_class_raises_asset_error(create_input, actions, message):
    with pytest.raises(AssetError, match=message):
        create_input(**actions)


def test_unsupported_bindings_are_inert_and_logged_once(
    create_input, load_asset_text, create_unity_json, caplog
):
    unsupported_bindings = [
        "<XRController>{LeftHand}/{Trigger}",
        "<HID::Some Wheel>/button2",
        "<Touchscreen>/primaryTouch/tap",
        "",
        *create_composite("MyComposite", first="b"),
        {
            "path": "<Keyboard>/a",
            "processors": "DeltaTimeScale",
            "groups": ";Deleted",
            "interactions": "Sector(n=1)",
        },
    ]
    pose = {
        "name": "Pose",
        "type": "Value",
        "expectedControlType": "Vector3",
        "bindings": create_composite("3DVector", up="a"),
    }
    with caplog.at_level(logging.WARNING):
        asset = load_asset_text(
            create_unity_json({"name": "Jump", "bindings": unsupported_bindings}, pose)
        )
    assert (len(asset.notes), len(caplog.records)) == (9, 1)
    controls = create_input(asset)
    frame = controls.press_controls("a", "b").step_frame()
    assert (frame.jump.held, frame.pose) == (False, (0, 0))


def test_loosely_typed_unity_actions_infer_their_type_from_bindings(
    create_input, load_asset_text, create_unity_json
):
    asset = load_asset_text(
        create_unity_json(
            {
                "name": "Roll",
                "expectedControlType": "Button",
                "bindings": create_composite("1DAxis", negative="q", positive="e"),
            },
            {
                "name": "Zoom",
                "type": "Value",
                "expectedControlType": "Analog",
                "bindings": ["<Mouse>/scroll"],
            },
            {"name": "Look", "type": "PassThrough", "bindings": ["<Mouse>/delta"]},
        )
    )
    frame = (
        create_input(asset)
        .press_controls("q")
        .set_control("mouse/scroll", (0, -2))
        .set_control("mouse/delta", (1, 2))
        .step_frame()
    )
    assert (frame.roll, frame.zoom, frame.look) == (-1, -2, (1, 2))


def test_a_file_can_use_a_custom_processor(create_input, load_asset_text, create_unity_json):
    def create_offset(by=0.0):
        return lambda value: value + by

    action = {
        "name": "X",
        "type": "Value",
        "expectedControlType": "Axis",
        "processors": "Offset(by=2)",
        "bindings": ["<Keyboard>/a"],
    }
    assert (
        create_input(
            load_asset_text(create_unity_json(action), processors={"offset": create_offset})
        )
        .press_controls("a")
        .step_frame()
        .x
        == 3
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.inputactions", '{"maps": [{"name": "Pl', "line 1, column 20: the text ends too early"),
        ("a.inputactions", "", "the text ends too early"),
        ("a.inputactions", "[" * 100_000, "nested over 32 deep"),
        ("a.inputactions", " " * (9 << 20), "over the limit of 8 MB"),
        ("a.inputactions", '{"maps": [],}', "no comma after the last item"),
        ("a.inputactions", "// mine\n{}", "allows no comments"),
        ("a.inputactions", "[]", "expected an object"),
        ("a.inputactions", '{"maps": 3}', "'maps' must be a list, not 3"),
        (
            "a.inputactions",
            '{"maps": [{"name": "A", "actions": [{"name": 5}]}]}',
            r"A/actions\[0\]: 'name' must be a string",
        ),
        ("a.inputactions", '{"actions": []}', "pre-release format of 2018"),
        ("a.inputactions", '{"maps": []}'.encode("utf-16"), "line 1: invalid UTF-8"),
        (
            "a.inputactions",
            json.dumps(
                {
                    "maps": [
                        {"name": "A", "actions": [{"name": f"a{index}"} for index in range(5001)]}
                    ]
                }
            ),
            "over the limit",
        ),
        ("a.vxinput", "", "expected one document"),
        ("a.vxinput", "- " * 5000 + "a", "nested over 32 deep"),
        ("a.vxinput", "maps: \0", "control characters|unacceptable character"),
        ("a.json", "{}", "end in .inputactions or .vxinput"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_malformed_file_is_rejected_with_its_cause(load_asset_text, name, text, message):
    with pytest.raises(AssetError, match=f"{name}: .*({message})"):
        load_asset_text(text, name)


def test_a_file_truncated_anywhere_raises_only_asset_error(load_asset_text, unity_json):
    rejected_count = 0
    for text, name in ((unity_json, "a.inputactions"), (VIXEN_ASSET, "a.vxinput")):
        for length in range(0, len(text), 7):
            try:
                load_asset_text(text[:length], name)
            except AssetError:
                rejected_count += 1
    assert rejected_count > len(unity_json) // 7


def test_a_missing_file_is_an_asset_error(tmp_path):
    with pytest.raises(AssetError, match="cannot read the file"):
        load_asset(tmp_path / "None.inputactions")


def test_a_unity_button_with_only_scaled_axes_reads_as_an_axis(
    create_input, load_asset_text, create_unity_json
):
    scaled_binding = {"path": "<Gamepad>/rightStick/y", "processors": "Scale(factor=0.25)"}
    asset = load_asset_text(
        create_unity_json(
            {"name": "Pitch", "expectedControlType": "Button", "bindings": [scaled_binding]}
        )
    )
    assert create_input(asset).set_control("pad/rightStick", (0, -1)).step_frame().pitch == -0.25


def test_out_of_range_parameters_and_orphan_unity_bindings_load(load_asset_text, create_unity_json):
    out_of_range_binding = {
        "path": "<Gamepad>/leftTrigger",
        "processors": "AxisDeadzone(min=1,max=1)",
        "interactions": "Hold(duration=Infinity)",
    }
    orphan_binding = {"path": "<Keyboard>/b", "action": "Fire2"}
    assert (
        len(
            load_asset_text(
                create_unity_json(
                    {
                        "name": "Fire1",
                        "bindings": [out_of_range_binding, orphan_binding, "<Gamepad>/*"],
                    }
                )
            ).notes
        )
        == 4
    )


def test_a_unity_stick_has_the_same_sign_as_the_keys_of_its_action(
    create_input, load_asset_text, create_unity_json
):
    bindings = [*create_composite("1DAxis", negative="s", positive="w"), "<Gamepad>/leftStick/y"]
    controls = create_input(
        load_asset_text(
            create_unity_json({"name": "Throttle", "type": "Value", "bindings": bindings})
        )
    )
    assert (
        controls.press_controls("w").step_frame().throttle
        == controls.release_controls("w")
        .set_control("pad/leftStick", (0, -1))
        .step_frame()
        .throttle
        == 1
    )


def test_a_file_can_use_a_custom_interaction(create_input, load_asset_text, create_unity_json):
    def perform_on_release(context):
        if context.released:
            context.perform()

    text = create_unity_json(
        {"name": "Go", "interactions": "OnRelease", "bindings": ["<Keyboard>/a"]}
    )
    controls = create_input(
        load_asset_text(text, interactions={"onRelease": lambda: perform_on_release})
    )
    assert [controls.set_control("a", value).step_frame().go.performed for value in (1, 0)] == [
        False,
        True,
    ]


def test_a_bindings_scheme_name_is_case_insensitive(create_input):
    controls = create_input(go=button(bind("<Gamepad>/south", schemes="gamepad")))
    assert controls.bindings.find("go").schemes == ("Gamepad",)


@pytest.mark.parametrize(("key", "kind"), [("maps", "map"), ("controlSchemes", "scheme")])
def test_duplicate_map_or_scheme_names_are_an_error(load_asset_text, key, kind):
    with pytest.raises(AssetError, match=f"duplicate {kind} name 'TWIN'"):
        load_asset_text(json.dumps({"maps": [], key: [{"name": "Twin"}, {"name": "TWIN"}]}))


def test_in_a_unity_file_edit_distance_two_is_a_typo_and_three_is_an_unknown_name(
    load_asset_text, create_unity_json
):
    with pytest.raises(AssetError, match="did you mean 'stickDeadzone'"):
        load_asset_text(create_unity_json({"name": "Go", "processors": "StikDedzone"}))
    assert (
        len(load_asset_text(create_unity_json({"name": "Go", "processors": "StikDedzon"})).notes)
        == 1
    )


def test_an_action_with_two_keys_has_a_row_for_the_first_only(create_input):
    rows = create_input(go=button("<Keyboard>/a", "<Keyboard>/b")).bindings.rows("KeyboardMouse")
    assert [row.binding.path for row in rows] == ["<Keyboard>/a"]
