"""Tests for the monkey test, its random input and the minimization of a crash."""

import math
from itertools import pairwise
from pathlib import Path

import pytest

from inputframe import play_replay
from inputframe_web.testing import GameError
from inputframe_web.testing.minimization import InputCase, InputMinimizer
from inputframe_web.testing.random_input import generate_inputs

PYGAME_SOURCE = (Path(__file__).parent / "games/catcher/main.py").read_text()
#: Crashes on a jump while Left is held, and on a jump in a run that began with a save.
CRASHING_SOURCE = PYGAME_SOURCE.replace(
    'state["jumps"] += 1',
    'state["jumps"] += 1; stars[99 * pygame.key.get_pressed()[pygame.K_LEFT]]',
).replace("int(save_path.read_text())", "1 / 0")
LIBRARY_SOURCE = """
    import asyncio
    import inputframe

    class Controls(inputframe.InputFrame):
        fire = inputframe.button("<Gamepad>/buttonWest")
        guard = inputframe.button("<Keyboard>/g")
        noise = inputframe.button("<Keyboard>/shift", "<Pointer>/press", "<Gamepad>/leftStick/up")

    async def main():
        async with inputframe.connect(Controls) as host:
            while True:
                frame = await host.next_frame()
                if frame.fire.pressed and frame.guard.held:
                    raise KeyError("planted")

    asyncio.run(main())
"""
UNUSED_CONTROLS = [
    "<Keyboard>/escape",
    "<Mouse>/leftButton",
    "<Mouse>/rightButton",
    "<Mouse>/position",
]
WEIGHTS = {"<Keyboard>/a": 1, "<Keyboard>/b": 1, "<Mouse>/leftButton": 1}


@pytest.fixture
def find_crash(tmp_path):
    """Return a function that runs a monkey which must fail, and returns its message and steps."""

    def run_failing_monkey(game, **options):
        game.artifact_settings = game.artifact_settings._replace(output_directory=tmp_path)
        with pytest.raises(GameError) as raised:
            game.run_monkey(seed=1, **options)
        return str(raised.value), (tmp_path / "monkey-1.txt").read_text()

    return run_failing_monkey


def test_a_seed_decides_the_inputs_and_a_control_never_overlaps_itself():
    inputs = generate_inputs(WEIGHTS, 1, 3600)

    assert inputs == generate_inputs(WEIGHTS, 1, 3600) != generate_inputs(WEIGHTS, 2, 3600)
    for path in WEIGHTS:
        uses = [timed_input for timed_input in inputs if timed_input.path == path]
        assert len(uses) > 50
        assert all(a.frame + a.duration < b.frame for a, b in pairwise(uses))


def test_the_minimizer_keeps_only_the_inputs_that_a_crash_needs():
    def reproduce_crash(case):
        frames = [
            timed_input.frame for timed_input in case.inputs if timed_input.path == "<Keyboard>/b"
        ]
        return frames[2] + 1 if len(frames) > 2 else None

    minimizer = InputMinimizer(
        InputCase(generate_inputs(WEIGHTS, 1, 3600), 3600), reproduce_crash, math.inf
    )

    assert minimizer.minimize_case()
    assert [timed_input[:3] for timed_input in minimizer.case.inputs] == [
        (frame, 1, "<Keyboard>/b") for frame in (0, 2, 4)
    ]


@pytest.mark.slow
def test_an_unchanged_games_crash_is_minimized_to_steps_that_repeat_it(
    open_headless, create_game, find_crash
):
    game = open_headless(create_game({"main.py": CRASHING_SOURCE}))

    message, steps = find_crash(game, exclude=UNUSED_CONTROLS, minimize_seconds=300)

    assert "IndexError" in message
    assert "It takes 2 of" in message
    game.reset()
    with pytest.raises(IndexError):
        exec(steps, {"game": game})


def test_a_library_games_crash_leaves_a_minimized_replay(
    open_headless, create_game, find_crash, tmp_path
):
    directory = create_game({"main.py": LIBRARY_SOURCE})

    message, steps = find_crash(open_headless(directory))

    assert "It takes 2 of" in message
    assert "game.keyboard.down('KeyG')" in steps
    assert "pad.press('buttonWest')" in steps
    with pytest.raises(KeyError, match="planted"):
        play_replay(directory, tmp_path / "monkey-1.replay")


@pytest.mark.parametrize(
    ("source", "error"),
    [(CRASHING_SOURCE, "IndexError"), (LIBRARY_SOURCE, "KeyError")],
    ids=["unchanged", "library"],
)
@pytest.mark.slow
def test_a_browser_finds_the_same_crash_as_a_headless_run(
    open_game, open_headless, create_game, find_crash, pygame_wheel, tmp_path, source, error
):
    directory = create_game({"main.py": source})
    _, headless_steps = find_crash(open_headless(directory), minimize_seconds=0)
    (tmp_path / "monkey-1.replay").unlink()

    game = open_game(directory, expect_error=True)
    message, steps = find_crash(game, minimize_seconds=0.01)

    assert error in message
    assert "Minimizing stopped" in message
    assert steps.count("step") == headless_steps.count("step")
    assert (tmp_path / "monkey-1.replay").exists()


def test_a_normal_quit_restarts_the_game(open_headless, create_game):
    source = PYGAME_SOURCE.replace("while True:", 'while state["frames"] < 100:')
    game = open_headless(create_game({"main.py": source}))
    starts = []

    result = game.run_monkey(
        frames=250, setup=lambda: starts.append(game.evaluate("state['jumps']"))
    )

    assert (result.frame_count, result.quit_count, starts) == (250, 2, [0, 0, 0])


def test_an_excluded_control_is_never_used(open_headless, create_game):
    game = open_headless(create_game({"main.py": LIBRARY_SOURCE}))

    assert game.run_monkey(exclude=["<Keyboard>/g"]).input_count > 100
    with pytest.raises(ValueError, match=r"exclude has \['g'\].*<Keyboard>/g"):
        game.run_monkey(exclude=["g"])


def test_a_mouse_button_that_drivers_lack_is_not_reported_as_a_crash(open_headless, create_game):
    settings = '[tool.inputframe.controls]\nundo = { mouse = ["back", "forward"] }'
    game = open_headless(create_game({"main.py": PYGAME_SOURCE, "pyproject.toml": settings}))

    assert game.run_monkey(frames=300, exclude=UNUSED_CONTROLS, minimize_seconds=0).input_count
