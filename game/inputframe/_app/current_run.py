"""Tracks the current `GameRun`, for the functions that a game calls without a `Host`."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module

from inputframe._app.platform_selection import platform_factory
from inputframe._replay.game_run import GameRun
from inputframe._replay.links import parse_fragment

#: The run of a game that owns its process. Every task and thread of the game shares it.
_process_run: GameRun | None = None
#: The run of a game under a `GameRunner`, of which a process may have several at once.
_runner_run: ContextVar[GameRun | None] = ContextVar("runner_run", default=None)


def begin_run(get_seconds: Callable[[], float], *, is_playback: bool) -> GameRun:
    """Make a new run the current one, and return it. `get_seconds` returns its replay time.

    The run inherits the events that were logged before the first run, unless `is_playback`.
    """
    run = GameRun(get_seconds, is_playback=is_playback)
    previous_run = _find_current_run()
    if previous_run and previous_run.get_seconds is _get_startup_seconds and not is_playback:
        for event in previous_run.list_events():
            run.append_event(event)
    _set_current_run(run)
    return run


def get_current_run() -> GameRun:
    """Return the latest run. Before the first `begin_run`, return a run whose time stays at 0."""
    return _find_current_run() or begin_run(
        _get_startup_seconds, is_playback=_is_playback_requested()
    )


def _get_startup_seconds() -> float:
    return 0.0


def _find_current_run() -> GameRun | None:
    return _runner_run.get() if platform_factory.get() else _process_run


def _set_current_run(run: GameRun) -> None:
    global _process_run
    if platform_factory.get():
        _runner_run.set(run)
        return
    _process_run = run
    if sys.platform == "emscripten":
        from inputframe._platforms.browser.run_export import export_run

        export_run(run)


def _is_playback_requested() -> bool:
    """Return whether the game was started with a replay, before that replay is decoded."""
    if factory := platform_factory.get():
        platform = factory()
        if platform.replay_header is not None:
            return True
        link = platform.link
    elif sys.platform == "emscripten":
        from inputframe._platforms.browser.run_export import read_launch_link

        link = read_launch_link()
    else:
        # Imported by name, so that a site's import analysis does not follow it.
        link = import_module("inputframe._platforms.project.launch_link").read_launch_link()
    return "replay" in parse_fragment(link)
