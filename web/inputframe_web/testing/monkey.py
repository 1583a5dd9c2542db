"""The monkey test, which plays random input and minimizes any crash."""

from __future__ import annotations

import re
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from inputframe_web.testing.errors import GameEndedError, GameError
from inputframe_web.testing.input_player import InputDriver, InputPlayer
from inputframe_web.testing.minimization import InputCase, InputMinimizer
from inputframe_web.testing.random_input import generate_inputs

_MAX_QUITS = 20
_MAX_LISTED_STATEMENTS = 60
#: Captures the file and line of a traceback's innermost frame, and the exception's type.
_CRASH_PATTERN = re.compile(r'^  File "(.*)", line (\d+).*\n(?:    .*\n|  \[.*\n)*([\w.]+)', re.M)


class MonkeyResult(NamedTuple):
    """What a monkey test that found no crash has played."""

    frame_count: int
    input_count: int
    #: How often the game quit normally, and was started again.
    quit_count: int


class _Run(NamedTuple):
    frame_count: int
    statements: list[str]
    #: The traceback, or "" if the game did not crash.
    error: str = ""
    has_quit: bool = False


class MonkeyTest:
    """Plays the controls of `weights` on `driver`. Each run starts with a reset and `setup`."""

    def __init__(
        self, driver: InputDriver, weights: Mapping[str, float], setup: Callable[[], object] | None
    ) -> None:
        self._driver = driver
        self._weights = weights
        self._setup = setup

    def run_test(
        self, seed: int, frames: int, minimize_seconds: float, output_directory: Path
    ) -> MonkeyResult:
        """Play `frames` frames of input from `seed`. Raises `GameError` for a crash.

        The crash is minimized for `minimize_seconds`, and its files go to `output_directory`.
        """
        __tracebackhide__ = True
        frame_count = input_count = quit_count = 0
        while frame_count < frames and quit_count < _MAX_QUITS:
            inputs = generate_inputs(self._weights, f"{seed} {quit_count}", frames - frame_count)
            run = self._play_case(InputCase(inputs, frames - frame_count))
            inputs = [timed_input for timed_input in inputs if timed_input.frame < run.frame_count]
            if run.error:
                case = InputCase(inputs, run.frame_count)
                stem = output_directory / f"monkey-{seed}"
                report = self._minimize_crash(case, run, minimize_seconds, stem)
                raise GameError(f"The monkey with seed={seed} crashed the game.\n{report}")
            frame_count += run.frame_count
            input_count += len(inputs)
            quit_count += run.has_quit
        return MonkeyResult(frame_count, input_count, quit_count)

    def _play_case(self, case: InputCase) -> _Run:
        self._driver.reset()
        if self._setup:
            self._setup()
        needs_pad = any(timed_input.path.startswith("<Gamepad>") for timed_input in case.inputs)
        player = InputPlayer(self._driver, needs_pad=needs_pad)
        try:
            player.play_inputs(*case)
        except (Exception, SystemExit) as error:
            is_exit = isinstance(error, SystemExit) and not error.code
            if is_exit or isinstance(error, GameEndedError):
                return _Run(player.frame_count, player.statements, has_quit=True)
            return _Run(player.frame_count, player.statements, _format_error(error))
        return _Run(player.frame_count, player.statements)

    def _minimize_crash(self, case: InputCase, run: _Run, seconds: float, stem: Path) -> str:
        """Return the report of `run`, and write the replay and steps of its smallest case."""
        signature, replay = _identify_crash(run.error), self._read_replay()

        def reproduce_crash(candidate: InputCase) -> int | None:
            nonlocal run, replay
            candidate_run = self._play_case(candidate)
            if _identify_crash(candidate_run.error) != signature:
                return None
            run, replay = candidate_run, self._read_replay()
            return run.frame_count

        minimizer = InputMinimizer(case, reproduce_crash, time.monotonic() + seconds)
        if seconds > 0 and reproduce_crash(case) is None:
            note = " The same input did not crash it again, so it was not minimized."
        elif not minimizer.minimize_case():
            note = f" Minimizing stopped at minimize_seconds={seconds}."
        else:
            note = ""
        stem.parent.mkdir(parents=True, exist_ok=True)
        steps_path, replay_path = stem.with_suffix(".txt"), stem.with_suffix(".replay")
        steps_path.write_text("".join(f"{line}\n" for line in run.statements), "utf-8")
        if replay:
            replay_path.write_bytes(replay)
        steps = run.statements[:_MAX_LISTED_STATEMENTS]
        steps += ["..."] * (len(run.statements) > len(steps))
        return "\n".join(
            [
                run.error.strip(),
                f"\nIt takes {len(minimizer.case.inputs)} of {len(case.inputs)} inputs, and "
                f"{run.frame_count} of {case.frames} frames.{note}",
                *(f"    {line}" for line in steps),
                f"steps:  {steps_path}",
                f"replay: {replay_path if replay else 'none, since the game could not give one'}",
            ]
        )

    def _read_replay(self) -> bytes | None:
        with suppress(GameError):
            return self._driver.replay()
        return None


def _format_error(error: BaseException) -> str:
    """Return the game's traceback, which a page or a child process reports in a `GameError`."""
    for candidate in (error, error.__cause__):
        if isinstance(candidate, GameError):
            return str(candidate)
    summary = traceback.TracebackException.from_exception(error)
    while len(summary.stack) > 1 and _is_driver_file(summary.stack[0].filename):
        del summary.stack[0]
    return "".join(summary.format())


def _is_driver_file(filename: str) -> bool:
    return not {"inputframe", "inputframe_web"}.isdisjoint(Path(filename).parts[-3:-1])


def _identify_crash(error: str) -> object:
    """Return the type and location of the exception in `error`, whose message may vary."""
    matches = _CRASH_PATTERN.findall(error)
    return matches[-1] if matches and "Traceback" in error else error.partition("\n")[0]
