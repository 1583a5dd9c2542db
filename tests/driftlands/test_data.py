"""Tests for Driftlands' data files and data overrides."""

import json
from pathlib import Path

import pytest

import driftlands.data
from driftlands.data import DataError, load_rules


def test_input_json_has_exactly_the_four_documented_keys():
    assert json.loads(Path(driftlands.data.__file__).with_name("input.json").read_text()) == {
        "moveStickDeadzone": 0.125,
        "aimStickDeadzone": 0.25,
        "aimPointerMinDistance": 0.25,
        "triggerPressPoint": 0.5,
    }


def test_an_override_replaces_only_its_keys_and_may_have_a_bom_and_crlf(tmp_path):
    (tmp_path / "input.json").write_bytes(b'\xef\xbb\xbf{\r\n"triggerPressPoint": 0.2}\r\n')
    (tmp_path / "creatures.json").write_text('{"crab": {"speed": 3}}')
    rules = load_rules(tmp_path)
    default_rules = load_rules()
    assert rules.input == default_rules.input._replace(trigger_press_point=0.2)
    assert rules.creatures == default_rules.creatures._replace(
        crab=default_rules.creatures.crab._replace(speed=3)
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("input", '{"moveStickDeadzone": 0.6}', "moveStickDeadzone must be a number from 0 to 0.5"),
        ("input", '{"aimStickDeadzone": 0}', "aimStickDeadzone must be a number from 0.05 to 0.9"),
        ("input", '{"aimPointerMinDistance": 0}', "aimPointerMinDistance .* above 0, up to 2"),
        ("input", '{"triggerPressPoint": NaN}', "triggerPressPoint .* from 0.05 to 0.95"),
        ("input", '{"triggerPressPoint": "0.5"}', "triggerPressPoint must be a number"),
        ("input", '{"moveStickDeadzone": false}', "moveStickDeadzone must be a number"),
        ("input", '{"aimPersistence": false}', "unknown key aimPersistence; expected one of: move"),
        ("input", '{"moveStickDeadzone": ', "line 1 column 23"),
        ("input", '{"moveStickDeadzone": 0, "moveStickDeadzone": 0.2}', "duplicate key moveStick"),
        pytest.param("input", "[" * 100_000, "recursion", id="too deep"),
        ("input", "[]", "the top-level value must be an object"),
        ("structures", '{"wall": {"wood": 1.5}}', "wall.wood must be an integer"),
    ],
)
def test_a_data_error_names_the_file_the_key_and_the_range(tmp_path, name, text, message):
    (tmp_path / f"{name}.json").write_text(text)
    with pytest.raises(DataError, match=f"{name}.json: .*{message}"):
        load_rules(tmp_path)


@pytest.mark.parametrize("name", ["inputs.json", "Input.JSON"])
def test_a_misnamed_override_is_not_silently_ignored(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(DataError, match=f"{name}: unknown data file; expected one of: input.json"):
        load_rules(tmp_path)


def test_non_json_and_hidden_files_in_the_overrides_directory_are_ignored(tmp_path):
    for name in ("notes.txt", "input.json~", "._input.json"):
        (tmp_path / name).write_text("?")
    assert load_rules(tmp_path) == load_rules(tmp_path / "absent") == load_rules()
