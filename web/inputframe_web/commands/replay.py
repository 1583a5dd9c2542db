"""Implements `inputframe replay`."""

import json
import pdb
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from inputframe import ReplayError, ReplayResult, play_replay
from inputframe._internal_api import (
    CALLS,
    check_game_id,
    decode_replay,
    format_replay_link,
    parse_fragment,
    read_replay,
)
from inputframe_web.commands.pytest_file import (
    BROWSER_TEMPLATE,
    HEADLESS_TEMPLATE,
    PytestTemplate,
    write_test,
)
from inputframe_web.commands.replay_server import serve_replay_until_interrupted
from inputframe_web.commands.replay_target import ReplayTarget
from inputframe_web.commands.replay_window import play_link_in_window
from inputframe_web.errors import BuildError, print_game_traceback
from inputframe_web.site.build_history import find_build
from inputframe_web.site.build_id import find_build_id
from inputframe_web.source.discovery import is_game_directory
from inputframe_web.source.game import load_game_info, resolve_game_layout


class _PlayFunction(Protocol):
    def __call__(
        self, data: bytes, target: ReplayTarget, *, debug: bool, crash_fixed: bool
    ) -> ReplayResult | None:
        """Play `data` on `target`. If the game raises, print the traceback and return None."""


class SitePlayer(Protocol):
    """Plays a replay in a headless browser. Raises `AssertionError` for the game's exception."""

    def __call__(
        self, site_files: Mapping[str, bytes], replay: bytes, *, crash_fixed: bool
    ) -> ReplayResult: ...


class _PlaybackKind(NamedTuple):
    """How one kind of replay is played, by this command and by a generated test."""

    play: _PlayFunction
    template: PytestTemplate


def run_replay(
    source: str,
    game_directory: Path | None,
    *,
    print_state: bool,
    debug: bool,
    test_path: Path | None,
    desktop: bool,
    crash_fixed: bool = False,
    use_recorded_build: bool = False,
    browser: bool = False,
    play_on_site: SitePlayer,
) -> int:
    """Play the replay file or link `source` against `game_directory`, and return the exit status.

    If `print_state` is true, stdout contains only the game state. `debug` starts pdb after an
    exception, `test_path` is the pytest file to write, and `desktop` plays in a window.
    `crash_fixed` accepts a recorded crash that does not recur. `use_recorded_build` plays on the
    build that recorded the replay, and `browser` serves that build's site. `play_on_site` plays
    the replay of an unchanged pygame game.
    """
    if desktop and (print_state or debug or test_path):
        raise BuildError("--desktop cannot be combined with --state, --pdb or --test.")
    if browser and (desktop or print_state or debug or test_path or crash_fixed):
        raise BuildError(
            "--browser cannot be combined with --desktop, --state, --pdb, --test or --fixed."
        )
    if game_directory is None and is_game_directory(Path.cwd()):
        game_directory = Path.cwd()
    layout = resolve_game_layout(game_directory)
    game_path = layout.script if game_directory and game_directory.is_file() else layout.directory
    data, header = _load_replay(source, load_game_info(layout.directory).id)
    if CALLS in header and (desktop or debug or print_state):
        raise BuildError(
            "This replay is of an unchanged pygame game, and plays only on a site's own runtime, "
            "so --desktop, --pdb and --state do not apply. To watch it, use --browser."
        )
    if use_recorded_build and "build" not in header:
        raise BuildError("This replay names no build. Play it without --recorded-build.")
    with redirect_stdout(sys.stderr if print_state else sys.stdout):
        target = _select_target(game_path, header.get("build"), use_recorded_build or browser)
        if browser:
            serve_replay_until_interrupted(target.load_site(), data)
            return 0
        if desktop:
            link = f"{format_replay_link('', data)}&t={parse_fragment(source).get('t', '0')}"
            with target.open_game() as path:
                return play_link_in_window(link, resolve_game_layout(path))
        kind = _select_playback_kind(header, play_on_site)
        result = kind.play(data, target, debug=debug, crash_fixed=crash_fixed)
        if result:
            print(result.mismatch or _format_result(result))
        is_unreproduced = result and result.crash and not crash_fixed
        if is_unreproduced:
            print("If you have fixed the crash, add --fixed. Otherwise it is browser-specific.")
        if test_path and result and (is_unreproduced or result.is_truncated):
            print(
                f"{test_path} was not written, since this playback does not reach the recorded end."
            )
        elif test_path:
            has_crashed = not result or bool(result.crash)
            write_test(test_path, data, game_path, kind.template, has_crashed=has_crashed)
            print(f"Wrote {test_path}")
    if print_state and result:
        print(json.dumps(result.state, indent=2))
    return 0 if result and not result.mismatch else 1


def _select_playback_kind(header: Mapping[str, Any], play_on_site: SitePlayer) -> _PlaybackKind:
    """Return the kind of playback for a replay with `header`."""

    def play_in_browser(
        data: bytes, target: ReplayTarget, *, debug: bool, crash_fixed: bool
    ) -> ReplayResult | None:
        try:
            return play_on_site(target.load_site(), data, crash_fixed=crash_fixed)
        except AssertionError as error:
            print(error, file=sys.stderr)
            return None

    if CALLS in header:
        return _PlaybackKind(play_in_browser, BROWSER_TEMPLATE)
    return _PlaybackKind(_play_replay_headless, HEADLESS_TEMPLATE)


def _select_target(game_path: Path, recorded_id: str | None, use_recorded: bool) -> ReplayTarget:
    """Return the build to play on, and print a notice if the game is not build `recorded_id`."""
    if recorded_id is None:
        return ReplayTarget(game_path)
    current_id = find_build_id(game_path)
    if current_id == recorded_id:
        # The saved site also has the recorded version of inputframe, and its renderer.
        is_saved = use_recorded and find_build(
            resolve_game_layout(game_path).directory, recorded_id
        )
        return ReplayTarget(game_path, recorded_id if is_saved else None)
    notice = f"This replay is of build {recorded_id}"
    if current_id:
        notice += f", and the game is now build {current_id}"
    if use_recorded:
        print(f"{notice}. Using the recorded build.", flush=True)
        return ReplayTarget(game_path, recorded_id)
    print(f"{notice}. To play it on the recorded build, add --recorded-build.", flush=True)
    return ReplayTarget(game_path)


def _load_replay(source: str, game_id: str) -> tuple[bytes, dict[str, Any]]:
    """Return the bytes and the header of the replay `source`, which must be of `game_id`."""
    try:
        data = read_replay(source)
        event_log = decode_replay(data)
        check_game_id(event_log, game_id)
    except ReplayError as error:
        is_file = "#" not in source and source not in str(error)
        raise BuildError(f"{source[:200]}: {error}." if is_file else f"{error}.") from None
    return data, event_log.header


def _play_replay_headless(
    data: bytes, target: ReplayTarget, *, debug: bool, crash_fixed: bool
) -> ReplayResult | None:
    """Play the replay `data` on `target` in this process, and return the playback result.

    `crash_fixed` is passed to `play_replay`. If the game raises an exception, print the traceback,
    start pdb if `debug` is true, and return None.
    """
    with target.open_game() as game_path:
        try:
            return play_replay(game_path, data, crash_fixed=crash_fixed)
        except (Exception, SystemExit) as error:
            print_game_traceback(error, resolve_game_layout(game_path).script)
            if debug:
                pdb.post_mortem(error.__traceback__)
            return None


def _format_result(result: ReplayResult) -> str:
    summary = f"Played {result.frames} frames ({result.seconds:.1f} s) with no error."
    if result.checks:
        subject = "picture" if result.state is None else "state"
        return f"{summary} The {subject} matched at every check ({result.checks})."
    return f"{summary} The replay contains no state checks."
