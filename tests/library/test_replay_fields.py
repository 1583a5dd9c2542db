"""Tests that playback names the state's first differing field, and ignores added fields."""

import json
import zlib
from dataclasses import dataclass

import pytest

from inputframe import ReplayError, play_replay
from inputframe._replay.codec import decode_replay, encode_replay
from inputframe._replay.links import format_replay_link


@pytest.fixture
def create_main(start_headless):
    def create_main(state):
        return start_headless.create_main(lambda host, frame: host.expose(state=lambda: state))

    return create_main


@pytest.fixture
def find_mismatch(start_headless, create_main):
    def find_mismatch(recorded_state, played_state):
        replay = start_headless(create_main(recorded_state)).replay()
        return play_replay(create_main(played_state), replay).mismatch

    return find_mismatch


@dataclass
class Player:
    health: int
    position: tuple = (0, 0)


@pytest.mark.parametrize(
    ("recorded", "played", "expected"),
    [
        ({"player": Player(3), "gold": 1}, {"player": Player(2), "gold": 2}, "player.health"),
        ({"player": Player(3)}, {"player": Player(3, (0, 1))}, "player.position"),
        ({"foes": [Player(1), Player(2)]}, {"foes": [Player(1), Player(3)]}, "foes[].health"),
        ({"foes": [Player(1)]}, {"foes": [Player(1), Player(1)]}, "foes"),
        ({"foes": {7: Player(1)}}, {"foes": {7: Player(2)}}, "foes[*].health"),
        ({"foes": {7: Player(1)}}, {"foes": {7: Player(1), 8: Player(1)}}, "foes"),
        ({"foes": {}}, {"foes": {8: Player(1)}}, "foes"),
        ({"boss": None}, {"boss": Player(1)}, "boss"),
        ({"boss": Player(1)}, {"boss": None}, "boss"),
        ({"gold": 1}, {"added": 0, "gold": 2}, "gold"),
    ],
)
def test_a_mismatch_names_the_first_changed_field(find_mismatch, recorded, played, expected):
    assert f"`{expected}` has changed" in find_mismatch(recorded, played)


def test_a_mismatch_names_a_removed_field(find_mismatch):
    mismatch = find_mismatch({"player": {"mana": 1, "x": 2}}, {"player": {"x": 2}})
    assert "`player.mana` is missing" in mismatch


@pytest.mark.parametrize(
    ("recorded", "played"),
    [
        ({"gold": 1}, {"added": [1], "gold": 1}),
        ({"gold": 1}, {"gold": 1, "hit points": 2}),
        ({"stats": {}}, {"stats": {"deaths": 0}}),
        ({"a": {"b": [[{"c": 1}]]}}, {"a": {"b": [[{"c": 1, "added": 2}]]}}),
        ({"foes": {7: {"x": 1}}}, {"foes": {7: {"x": 1, "added": 2}}}),
        ([{"x": 1}] * 5000 + [{"rare": 1}], [{"x": 1, "added": 2}] * 5000 + [{"rare": 1}]),
    ],
)
def test_an_added_field_is_not_a_mismatch(find_mismatch, recorded, played):
    assert find_mismatch(recorded, played) is None


def test_a_field_that_appears_earlier_than_recorded_is_a_mismatch(start_headless, create_main):
    state = {"items": {}}
    game = start_headless(create_main(state))
    game.step(130)
    state["items"]["sword"] = 1
    assert "`items` has changed" in play_replay(create_main(state), game.replay()).mismatch


def test_an_added_field_is_ignored_in_a_replay_created_during_a_frame(start_headless):
    replays = []

    def create_main(state):
        def handle_frame(host, frame):
            host.expose(state=lambda: state)
            replays.append(host.replay())
            state["gold"] += 1

        return start_headless.create_main(handle_frame)

    start_headless(create_main({"gold": 0}))
    assert play_replay(create_main({"gold": 0, "added": 1}), replays[0]).mismatch is None


@pytest.mark.parametrize("text", ["zebra", "health"])
def test_a_replay_holds_no_value_or_key_that_was_made_at_run_time(
    start_headless, create_main, text
):
    typed_text = json.loads(f'"{text}"')
    state = {"name": typed_text, "scores": {typed_text: 987654}}
    payload = zlib.decompress(start_headless(create_main(state)).replay()[4:])
    assert b'".scores[*]"' in payload
    assert text.encode() not in payload
    assert b"987654" not in payload


def test_a_state_over_the_field_limit_has_a_bounded_replay_and_is_still_compared(
    start_headless, create_main
):
    def create_state(last_value):
        fields = ", ".join(f"field_{index}=[0]" for index in range(2000))
        return {"table": eval(f"dict({fields}, last={last_value})")}

    replay = start_headless(create_main(create_state(1))).replay()
    assert len(replay) < 2000
    assert play_replay(create_main(create_state(1) | {"added": 1}), replay).mismatch is None
    assert "`table` has changed" in play_replay(create_main(create_state(2)), replay).mismatch


def test_a_replay_without_fields_is_compared_as_a_whole(start_headless, create_main):
    event_log = decode_replay(start_headless(create_main({"gold": 1})).replay())
    del event_log.header["fields"], event_log.notes[-1][2]
    replay = b"IFR\x02" + encode_replay(event_log)[4:]
    assert play_replay(create_main({"gold": 1}), replay)[3:5] == (1, None)
    assert "state differs" in play_replay(create_main({"gold": 2}), replay).mismatch


@pytest.mark.parametrize(
    "header", [{"build": "../../secret"}, {"fields": ["", ".\x1b[2J"]}, {"fields": [""] * 9999}]
)
def test_an_invalid_build_or_field_list_is_rejected(start_headless, header):
    event_log = decode_replay(start_headless().replay())
    event_log.header |= header
    with pytest.raises(ReplayError, match="corrupt"):
        decode_replay(encode_replay(event_log))


def test_the_viewer_has_a_notice_only_for_a_replay_of_another_build(start_headless, monkeypatch):
    monkeypatch.setenv("INPUTFRAME_BUILD", "a" * 12)
    viewer = start_headless(link=format_replay_link("", start_headless().replay()))
    platform = viewer.host.__wrapped__.platform
    assert platform.build_notice is None
    monkeypatch.setenv("INPUTFRAME_BUILD", "b" * 12)
    assert platform.build_notice == (
        "This replay is of build aaaaaaaaaaaa, and this game is build bbbbbbbbbbbb."
    )
