"""Tests for reading the replay in a report file, and for the examples of docs/reports.md."""

import json
import re
from base64 import b64encode
from pathlib import Path

import jsonschema
import pytest

import inputframe
from inputframe import ReplayError, play_replay
from inputframe._replay.loading import read_replay

DOCS = (Path(__file__).parents[2] / "docs" / "reports.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```(\w+)\n(.*?)```", DOCS, re.DOTALL))
SCHEMA_PATH = Path(inputframe.__file__).parent / "schemas" / "report.schema.json"


def encode_report(**fields):
    return json.dumps(json.loads(EXAMPLES["json"]) | fields).encode()


def test_the_documented_report_matches_the_schema():
    jsonschema.validate(json.loads(EXAMPLES["json"]), json.loads(SCHEMA_PATH.read_bytes()))


def test_a_report_plays_its_replay_even_if_its_comment_has_a_link(
    create_game, open_headless, tmp_path
):
    directory = create_game({"main.py": EXAMPLES["python"], "pyproject.toml": EXAMPLES["toml"]})
    game = open_headless(directory)
    game.tap("Space")
    game.step(20)
    path = tmp_path / "game.report.json"
    path.write_bytes(encode_report(replay=b64encode(game.replay()).decode(), comment="#replay=AA"))

    assert read_replay(path) == game.replay()
    assert play_replay(directory, path).frames > 20


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (encode_report(), "has no replay"),
        (encode_report(replay="a b"), "not Base64"),
        (encode_report(replay=7), "not Base64"),
        (encode_report(version=2), "version 2; expected 1"),
        (encode_report()[:-40], "line 1, column .* ends too early"),
        (b"{}", "not a replay or a report"),
    ],
    ids=["no replay", "corrupt", "wrong type", "newer", "truncated", "other JSON"],
)
def test_an_unusable_report_is_refused_with_its_cause(data, expected):
    with pytest.raises(ReplayError, match=expected):
        read_replay(data)
