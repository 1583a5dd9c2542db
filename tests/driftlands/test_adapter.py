"""Tests for Driftlands' input asset, and the snapshots that the input adapter produces."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import driftlands
from driftlands.data import load_rules
from driftlands.input.adapter import InputAdapter
from driftlands.input.controls import Controls
from driftlands.world.entities import StructureEntity, StructureKind
from driftlands.world.geometry import get_tile
from inputframe import Input, Vec2

PACKAGE_DIRECTORY = Path(driftlands.__file__).parent
ASSET_PATH = PACKAGE_DIRECTORY / "input" / "Driftlands.inputactions"
MAPS = {entry["name"]: entry for entry in json.loads(ASSET_PATH.read_text())["maps"]}
ENTRIES = [
    entry
    for action_map in MAPS.values()
    for entry in action_map["actions"] + action_map["bindings"]
]


@pytest.mark.parametrize("name", ["Player", "Build"])
def test_every_action_but_the_aim_sources_is_bound_in_both_schemes(name):
    for action in {action_entry["name"] for action_entry in MAPS[name]["actions"]} - {
        "AimPointer",
        "AimStick",
    }:
        groups = {
            binding["groups"] for binding in MAPS[name]["bindings"] if binding["action"] == action
        }
        assert groups >= {"KeyboardMouse", "Gamepad"}, action


def test_each_action_has_the_expected_default_controls():
    controls_by_action = {}
    for binding in MAPS["Player"]["bindings"] + MAPS["Build"]["bindings"]:
        if not binding["isComposite"]:
            controls_by_action.setdefault(binding["action"], set()).add(
                binding["path"].partition("/")[2]
            )
    assert controls_by_action == {
        "Move": {
            "w",
            "a",
            "s",
            "d",
            "upArrow",
            "leftArrow",
            "downArrow",
            "rightArrow",
            "leftStick",
        },
        "AimPointer": {"position"},
        "AimStick": {"rightStick"},
        "Strike": {"leftButton", "rightTrigger"},
        "Dash": {"space", "leftTrigger"},
        "Interact": {"e", "buttonWest"},
        "Revive": {"e", "buttonWest"},
        "Demolish": {"rightButton", "dpad/down"},
        "Inventory": {"tab", "buttonNorth"},
        "BuildToggle": {"b", "dpad/up"},
        "Menu": {"escape", "start"},
        "Confirm": {"leftButton", "buttonSouth"},
        "Cancel": {"rightButton", "escape", "buttonEast"},
        "PickPrev": {"q", "scroll/down", "leftShoulder"},
        "PickNext": {"r", "scroll/up", "rightShoulder"},
    }


def test_the_ui_map_has_unitys_actions_with_the_tracked_ones_unbound():
    names = [action["name"] for action in MAPS["UI"]["actions"]]
    assert " ".join(names) == (
        "Navigate Submit Cancel Point Click RightClick MiddleClick ScrollWheel "
        "TrackedDevicePosition TrackedDeviceOrientation"
    )
    assert {binding["action"] for binding in MAPS["UI"]["bindings"]} == set(names[:-2])


def test_the_ui_maps_actions_have_unitys_types():
    actions = MAPS["UI"]["actions"]
    assert [(action["type"], action["expectedControlType"]) for action in actions] == [
        ("PassThrough", "Vector2"),
        *[("Button", "Button")] * 2,
        ("PassThrough", "Vector2"),
        *[("PassThrough", "Button")] * 3,
        ("PassThrough", "Vector2"),
        ("PassThrough", "Vector3"),
        ("PassThrough", "Quaternion"),
    ]


def test_no_press_is_delayed_by_a_timed_interaction():
    assert not [
        entry
        for entry in ENTRIES
        if re.search("hold|multitap|slowtap", entry["interactions"], re.I)
    ]


def test_the_only_processors_are_dead_zones():
    assert all(
        re.fullmatch(r"(StickDeadzone(\([^)]*\))?)?", entry["processors"]) for entry in ENTRIES
    )


def test_no_action_rotates_or_moves_a_structure():
    assert [action_entry["name"] for action_entry in MAPS["Build"]["actions"]] == [
        "Confirm",
        "Cancel",
        "PickPrev",
        "PickNext",
    ]
    assert not [entry for entry in ENTRIES if "Rotate" in entry["name"]]


def test_the_generated_class_matches_the_asset():
    command = [Path(sys.executable).with_name("inputframe"), "generate", ASSET_PATH, "--check"]
    command += ["--out", ASSET_PATH.with_name("controls.py"), "--class", "Controls"]
    subprocess.run(command, check=True)


def test_the_snapshot_has_exactly_its_fields(running_game):
    snapshot = running_game.step_frames()
    assert " ".join(snapshot._fields) == (
        "frame_index scheme move aim aim_is_pointer pointer_world strike dash interact revive "
        "demolish inventory build_toggle menu confirm cancel pick_prev pick_next "
        "build_mode_active ui_captured"
    )
    assert len(snapshot) == len(snapshot._fields)
    assert running_game.step_frames().frame_index == snapshot.frame_index + 1


def test_at_start_only_player_is_enabled():
    controls = Input(Controls)
    InputAdapter(controls, load_rules().input)
    assert [name for name in MAPS if controls.is_enabled(name)] == ["Player"]


def test_only_local_players_and_adapters_access_the_input_object():
    uses = [
        (path.name, line.strip())
        for path in PACKAGE_DIRECTORY.rglob("*.py")
        for line in path.read_text().splitlines()
        if re.search(r"host\.controls|\bInput\b", line)
        and path.name not in ("adapter.py", "local_players.py")
    ]
    assert uses == [("app.py", "self.local_players = LocalPlayers(host.controls, rules.input)")]


def test_only_the_screens_read_the_scheme():
    readers = {
        path.parent.name
        for path in PACKAGE_DIRECTORY.rglob("*.py")
        if re.search(r"(?<!frame)\.scheme\b", path.read_text())
    }
    assert readers == {"screens"}


def test_the_adapter_still_reports_the_presses_of_a_downed_player(running_game):
    running_game.world.player.health = 0
    running_game.world.companion.health = 100
    assert running_game.tap_controls("<Keyboard>/space").dash.pressed


def test_the_world_applies_a_press_in_the_same_frame(running_game):
    running_game.press_controls("<Keyboard>/space")
    assert running_game.world.player.dash_seconds_left > 0


def test_the_world_steps_once_per_rendered_frame_with_a_variable_dt(running_game):
    world = running_game.world
    start_time = world.time
    running_game.submit("<Keyboard>/space", 1)
    running_game.step_frames(dt=0.001)
    assert world.player.dash_seconds_left > 0
    assert world.time - start_time == pytest.approx(0.001)
    running_game.submit("<Mouse>/leftButton", 1)
    running_game.step_frames(dt=0.07)
    assert world.player.strike_cooldown_left == world.rules.survivor.strike_cooldown
    assert world.time - start_time == pytest.approx(0.071)


def test_input_rules_set_the_trigger_press_point_and_the_move_dead_zone(create_harness):
    rules = load_rules()
    input_rules = rules.input._replace(trigger_press_point=0.2, move_stick_deadzone=0.4)
    harness = create_harness(rules=rules._replace(input=input_rules))
    harness.tap_controls("<Keyboard>/enter")
    harness.submit("<Gamepad>/rightTrigger", 0.25)
    harness.submit("<Gamepad>/leftStick", (0.35, 0))
    snapshot = harness.step_frames()
    assert (snapshot.strike.pressed, snapshot.move) == (True, (0, 0))


@pytest.mark.parametrize("strike", ["<Mouse>/leftButton", "<Gamepad>/rightTrigger"])
def test_a_strike_pressed_late_in_the_cooldown_is_buffered_and_runs_once(running_game, strike):
    running_game.tap_controls(strike)
    running_game.step_frames(8)
    running_game.tap_controls(strike)
    assert running_game.world.player.strike_count == 1
    running_game.step_frames(60)
    assert running_game.world.player.strike_count == 2


@pytest.mark.parametrize(
    ("key", "direction"),
    [("upArrow", (0, -1)), ("downArrow", (0, 1)), ("leftArrow", (-1, 0)), ("rightArrow", (1, 0))],
)
def test_an_arrow_key_moves_the_player(running_game, key, direction):
    running_game.press_controls(f"<Keyboard>/{key}")
    assert running_game.world.player.velocity.normalized() == direction


def test_diagonal_keys_are_clamped_by_length_on_land_and_per_axis_on_the_raft(running_game):
    world = running_game.world
    assert abs(running_game.tap_controls("<Keyboard>/w", "<Keyboard>/d").move) == pytest.approx(1)
    world.companion.health = 100
    berth = world.player.position + Vec2(0, 1)
    world.structures[get_tile(berth)] = StructureEntity(
        berth, StructureKind.RAFT, world.rules.structures.raft, 100
    )
    running_game.tap_controls("<Keyboard>/e")
    assert running_game.press_controls("<Keyboard>/w", "<Keyboard>/d").move == (1, -1)
