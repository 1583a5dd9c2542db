"""Tests that playback passes only if the final frame and state match the recording."""

import asyncio
import sys
import zlib
from collections import deque

import pygame
import pytest

from inputframe import Host, InputFrame, Tunable, button, play_replay
from inputframe._replay import codec
from inputframe._replay.loading import find_link_error


@pytest.mark.parametrize(
    ("draw", "error_type"),
    [
        (lambda painter: painter.circle(1, 1, 1, "#f00"), ValueError),
        (lambda painter: painter.clear([0, 0, 0]), TypeError),
        (lambda painter: painter.text(7, 1, 1, "#ffffff"), TypeError),
        (lambda painter: painter.text("7", 1, 1, "#ffffff", align="middle"), KeyError),
        (lambda painter: painter.text_width(7), TypeError),
        (lambda painter: painter.rect(1, 1, "#ffffff"), TypeError),
        (lambda painter: painter.image("hero.png", 1, 1), TypeError),
        (lambda painter: painter.pop(), RuntimeError),
    ],
)
def test_a_painter_call_that_fails_in_a_browser_fails_headless_and_in_playback(
    start_headless, draw, error_type
):
    main = start_headless.create_main(lambda host, frame: frame.dash.pressed and draw(host.painter))
    game = start_headless(main)
    game.submit("<Keyboard>/space", 1)
    with pytest.raises(error_type):
        game.step()
    with pytest.raises(error_type):
        play_replay(main, game.replay())


async def load_level():
    raise KeyError("level")


def start_failing_task(host, frame):
    if frame.dash.pressed:
        asyncio.get_running_loop().create_task(load_level())


def test_a_background_tasks_exception_propagates_from_step_and_playback(start_headless):
    game = start_headless(start_headless.create_main(start_failing_task))
    game.submit("<Keyboard>/space", 1)
    with pytest.raises(KeyError, match="level"):
        game.step(3)
    with pytest.raises(KeyError, match="level"):
        play_replay(start_headless.create_main(start_failing_task), game.replay())
    assert play_replay(start_headless.create_main(), game.replay()).crash == "KeyError"
    assert (
        play_replay(start_headless.create_main(), game.replay(), crash_fixed=True).mismatch is None
    )


def test_an_exit_with_an_error_status_is_a_crash(start_headless):
    main = start_headless.create_main(
        lambda host, frame: frame.dash.pressed and sys.exit("no level")
    )
    game = start_headless(main)
    game.submit("<Keyboard>/space", 1)
    with pytest.raises(SystemExit):
        game.step()
    with pytest.raises(SystemExit, match="no level"):
        play_replay(main, game.replay())


def create_main_with_state(start_headless, get_state, **options):
    return start_headless.create_main(
        lambda host, frame: host.expose(state=lambda: get_state(host)), **options
    )


@pytest.mark.parametrize(
    "wrap",
    [
        lambda value: {"a", ("b", 1), value},
        lambda value: deque([value]),
        lambda value: bytes([value]),
        lambda value: pygame.Vector2(value, 0),
        lambda value: pygame.Rect(value, 0, 1, 1),
    ],
)
def test_a_change_inside_any_collection_of_the_state_is_detected(start_headless, wrap):
    replay = start_headless(create_main_with_state(start_headless, lambda _: [wrap(1)])).replay()
    assert play_replay(create_main_with_state(start_headless, lambda _: [wrap(1)]), replay)[
        3:5
    ] == (1, None)
    assert (
        "differs"
        in play_replay(create_main_with_state(start_headless, lambda _: [wrap(2)]), replay).mismatch
    )


@pytest.mark.parametrize("get_state", [lambda _: object(), lambda _: 1 / 0])
def test_a_state_that_cannot_be_checked_fails_playback_but_not_the_run(
    start_headless, caplog, get_state
):
    game = start_headless(create_main_with_state(start_headless, get_state))
    game.step(250)
    assert caplog.text.count("cannot check the state") == 1
    mismatch = play_replay(
        create_main_with_state(start_headless, get_state), game.replay()
    ).mismatch
    assert "no check of frame 119" in mismatch


def test_a_recording_that_a_large_read_truncates_fails_playback(start_headless):
    async def read_world(host, frame):
        await host.store.write("world.txt", "é" * 2**20)
        await host.store.read("world.txt")

    game = start_headless(start_headless.create_main(read_world))
    game.step(20)
    result = play_replay(start_headless.create_main(read_world), game.replay())
    assert (result.is_truncated, "truncated" in result.mismatch) == (True, True)


def test_a_version_1_replay_at_its_size_limit_counts_as_truncated(start_headless, monkeypatch):
    version_1 = b"IFR\x01" + zlib.compress(zlib.decompress(start_headless().replay()[4:]))
    assert not play_replay(start_headless.create_main(), version_1).is_truncated
    monkeypatch.setattr(codec, "MAX_NOTE_TEXT", 100)
    assert play_replay(start_headless.create_main(), version_1).is_truncated


@pytest.mark.parametrize(
    ("default", "fragment", "expected"),
    [(1, "", 1), (1, "2", 2), (1, "2.0", 2.0), (1, "2.5", 2.5), (1.0, "2", 2.0), (9, "", 9)],
)
def test_a_tunable_has_the_same_type_at_run_time_in_playback_and_from_a_link(
    start_headless, default, fragment, expected
):
    tunables = {"luck": Tunable(default, 0, 5)}
    main = create_main_with_state(
        start_headless, lambda host: repr(host.tunables["luck"]), tunables=tunables
    )
    game = start_headless(main, link=fragment and f"#tune.luck={fragment}")
    assert game.state() == start_headless(main, link=game.link()).state() == repr(expected)
    assert play_replay(main, game.replay())[2:5] == (repr(expected), 1, None)


class HoldControls(InputFrame):
    charge = button("<Keyboard>/space", interactions="hold(duration=1)")


@pytest.mark.parametrize("frame_rate", [2, 5, 60])
def test_a_hold_duration_is_independent_of_the_frame_rate(start_headless, frame_rate):
    main = create_main_with_state(
        start_headless, lambda host: host.controls.frame, actions=HoldControls
    )
    game = start_headless(main)
    game.submit("<Keyboard>/space", 1)
    game.step(frame_rate, dt=1 / frame_rate)
    assert not game.controls.frame.charge.performed
    game.step(dt=1 / frame_rate)
    assert (game.controls.frame.charge.performed, game.host.dt <= 0.1) == (True, True)
    assert play_replay(main, game.replay()).mismatch is None


def test_a_release_during_a_long_frame_completes_no_hold(start_headless):
    game = start_headless(start_headless.create_main(actions=HoldControls))
    game.submit("<Keyboard>/space", 1)
    game.step()
    game.submit("<Keyboard>/space", 0)
    game.step(dt=3)
    assert not game.controls.frame.charge.performed


def create_gold_game(start_headless, amount, on_pickup=lambda host: None):
    """Return a `main` that, on a dash press, adds `amount` gold, calls `on_pickup` and adds 1.

    `start_headless` is the fixture that builds the `main` function.
    """
    state = {}

    def handle_frame(host, frame):
        if frame.frame_index == 1:
            state["gold"] = 0
            host.expose(state=lambda: state)
        if frame.dash.pressed:
            state["gold"] += amount
            on_pickup(host)
            state["gold"] += 1

    return start_headless.create_main(handle_frame)


def test_a_replay_created_during_a_frame_checks_the_state_at_that_point(start_headless):
    replays = []

    def save_replay(host):
        replays.append(host.replay())

    game = start_headless(create_gold_game(start_headless, 1, save_replay))
    game.submit("<Keyboard>/space", 1)
    game.step()

    result = play_replay(create_gold_game(start_headless, 1, save_replay), replays[0])
    assert (result.mismatch, result.checks) == (None, 1)
    assert play_replay(create_gold_game(start_headless, 1, Host.share), replays[0]).mismatch is None
    assert play_replay(create_gold_game(start_headless, 99, save_replay), replays[0]).mismatch


def test_a_game_that_exits_in_the_last_frame_is_still_checked(start_headless):
    game = start_headless(create_gold_game(start_headless, 1))
    game.submit("<Keyboard>/space", 1)
    game.step()
    main = create_gold_game(start_headless, 99, lambda host: sys.exit())
    assert "state differs" in play_replay(main, game.replay()).mismatch


def test_the_exception_of_a_task_that_the_game_references_fails_the_playback(start_headless):
    tasks = []
    main = start_headless.create_main(
        lambda host, frame: frame.dash.pressed and tasks.append(asyncio.create_task(load_level()))
    )
    game = start_headless(main)
    game.submit("<Keyboard>/space", 1)
    game.step(3)
    assert isinstance(tasks[0].exception(), KeyError)
    with pytest.raises(KeyError, match="level"):
        play_replay(main, game.replay())


@pytest.mark.parametrize(
    ("link", "is_accepted"),
    [("#gid=0", False), ("#seed=7", True), ("#tune.luck=2", True), ("#watch=a.replay", True)],
)
def test_only_a_link_with_a_game_field_may_restart_the_game(link, is_accepted):
    assert (find_link_error(link, "game") == "") is is_accepted
