"""Tests for `log_event` and `is_playback`."""

import dataclasses
import enum
import json
import subprocess
import sys

import pytest

import inputframe
from inputframe import Headless, Vec2, play_replay
from inputframe._replay.game_run import GameRun


class Controls(inputframe.InputFrame):
    jump = inputframe.button("<Keyboard>/space")


class Level(enum.Enum):
    CAVE = "cave"


@dataclasses.dataclass
class Item:
    weight: int


class BrokenCollection:
    def __len__(self):
        return 1

    def __iter__(self):
        raise RuntimeError("injected failure")


def create_main(hosts, playback_flags):
    async def main():
        playback_flags.append(inputframe.is_playback())
        inputframe.log_event("loaded")
        async with inputframe.connect(Controls) as host:
            hosts.append(host)
            playback_flags.extend((host.is_playback, inputframe.is_playback()))
            while True:
                if (await host.next_frame()).jump.pressed:
                    host.log_event("jumped", name="Ada")
                    inputframe.log_event("landed")

    return main


def get_events(host):
    return json.loads(host.__wrapped__.run.serialize_events())


def convert_fields(**fields):
    run = GameRun(lambda: 0, is_playback=False)
    run.log_event("event", fields)
    return json.loads(run.serialize_events(), parse_constant=pytest.fail)[0]["fields"]


def test_events_have_replay_time_and_belong_to_their_own_game():
    hosts = []
    with Headless(create_main(hosts, [])) as game, Headless(create_main(hosts, [])):
        game.step(3, 0.5)
        game.submit("<Keyboard>/space", 1)
        game.step(1, 0.5)
    seconds = pytest.approx(2, abs=0.02)
    assert get_events(hosts[0]) == [
        {"name": "loaded", "seconds": 0, "fields": {}},
        {"name": "jumped", "seconds": seconds, "fields": {"name": "Ada"}},
        {"name": "landed", "seconds": seconds, "fields": {}},
    ]
    assert [event["name"] for event in get_events(hosts[1])] == ["loaded"]


def test_a_playback_is_detectable_before_connect_and_logs_no_events():
    hosts, playback_flags = [], []
    main = create_main(hosts, playback_flags)
    with Headless(main) as game:
        game.submit("<Keyboard>/space", 1)
        game.step()
        replay = hosts[0].replay()

    play_replay(main, replay)

    assert playback_flags == [False] * 3 + [True] * 3
    assert get_events(hosts[1]) == []
    assert not inputframe.is_playback()


def test_a_long_run_keeps_its_first_and_last_events():
    run = GameRun(lambda: 0, is_playback=False)
    for index in range(3000):
        run.log_event("step", {"index": index})
    indices = [event["fields"]["index"] for event in json.loads(run.serialize_events())]
    assert indices == [*range(1000), *range(2000, 3000)]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Vec2(1, 2), [1, 2]),
        (Level.CAVE, "cave"),
        (Item(3), {"weight": 3}),
        ({1: None}, {"1": None}),
        (float("nan"), None),
        pytest.param(10**400, "<int>", id="huge integer"),
        pytest.param("\ud800", "?", id="lone surrogate"),
        (object(), "<object>"),
        (iter([1]), "<list_iterator>"),
        (BrokenCollection(), "<BrokenCollection>"),
    ],
)
def test_any_value_becomes_json_data(value, expected):
    assert convert_fields(value=value) == {"value": expected}


def test_cyclic_and_large_values_are_truncated():
    cycle = []
    cycle.append(cycle)
    fields = convert_fields(cycle=cycle, text="x" * 10**6, numbers=range(10**12))
    assert (fields["cycle"], fields["text"]) == ([[["<list>"]]], "x" * 200)
    assert len(json.dumps(fields)) < 1000


def test_the_functions_work_in_a_script_that_never_connects_without_importing_pygame():
    script = (
        "import inputframe, sys; inputframe.log_event('started', level=1);"
        "print(inputframe.is_playback(), 'pygame' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False False\n"
