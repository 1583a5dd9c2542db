import json
import zlib

import pytest

from inputframe import AssetError, RecordError, ReplayError, button, play_replay


def create_chord(key):
    parts = {"modifier": "<Keyboard>/leftShift", "binding": f"<Keyboard>/{key}"}
    rows = [{"name": name, "path": path, "isPartOfComposite": True} for name, path in parts.items()]
    return [{"path": "OneModifier", "isComposite": True}, *rows]


def test_a_binding_of_any_key_counts_for_each_key(load_asset_text, create_unity_json):
    load_asset_text(create_unity_json({"name": "Go", "bindings": ["<Keyboard>/anyKey"] * 100}))
    with pytest.raises(AssetError, match="anyKey counts once per key"):
        load_asset_text(create_unity_json({"name": "Go", "bindings": ["<Keyboard>/anyKey"] * 200}))


def test_the_chord_limit_applies_per_key(load_asset_text, create_unity_json):
    distributed_chords = [row for key in "abcd" for row in create_chord(key) * 100]
    load_asset_text(create_unity_json({"name": "Go", "bindings": distributed_chords}))
    with pytest.raises(AssetError, match="pairs of a binding and a chord"):
        load_asset_text(create_unity_json({"name": "Go", "bindings": create_chord("a") * 400}))


def test_too_many_consuming_maps_on_one_key_are_rejected(load_asset_text):
    action_map = {
        "consumes": True,
        "actions": [{"name": "Go", "type": "Button"}],
        "bindings": [{"action": "Go", "path": "<Keyboard>/a"}],
    }
    with pytest.raises(AssetError, match="consuming map"):
        load_asset_text(
            json.dumps({"maps": [{"name": f"M{index}", **action_map} for index in range(400)]})
        )


def test_a_small_file_over_the_value_limit_is_rejected_before_parsing(
    load_asset_text, create_input
):
    values = "0," * 600_000 + "0"
    with pytest.raises(AssetError, match="500,000 values"):
        load_asset_text(f'{{"maps":[{values}]}}')
    controls = create_input(go=button("<Keyboard>/a"))
    with pytest.raises(RecordError, match="500,000 values"):
        controls.load_bindings(f'{{"bindings":[{values}]}}')
    assert controls.load_bindings(f'{{"bindings":[],"note":"{values}"}}').applied == 0


def test_a_replay_over_the_value_limit_is_rejected(start_headless):
    header, _, body = zlib.decompress(start_headless().replay()[4:]).partition(b"\n")
    padded = header[:-1] + b',"more":[' + b"0," * 3_000_000 + b"0]}\n" + body
    with pytest.raises(ReplayError, match="corrupt"):
        play_replay(start_headless.create_main(), b"IFR\1" + zlib.compress(padded, 1))
