"""The `play_replay` function, which plays a replay without a window or a frame rate limit."""

from contextlib import closing
from os import PathLike
from typing import Any, NamedTuple

from inputframe._app.game_runner import GameRunner
from inputframe._platforms.playback import PlaybackPlatform, ReplayEnded
from inputframe._platforms.pygame_compat.entry_point import Main
from inputframe._replay.codec import decode_replay
from inputframe._replay.loading import read_replay


class ReplayResult(NamedTuple):
    """The result of a playback: the game's final exposed `state`, and how many checksums matched.

    `mismatch` is None if the playback reached the recording's end in the same state, and otherwise
    describes the difference. `crash` names the exception type of the recorded crash, if there was a
    crash.
    """

    frames: int
    seconds: float
    state: Any
    checks: int
    mismatch: str | None
    crash: str | None = None
    is_truncated: bool = False


def play_replay(
    main: Main, replay: bytes | str | PathLike[str], *, crash_fixed: bool = False
) -> ReplayResult:
    """Play `replay`, which is bytes, a link or a file path, and return a `ReplayResult`.

    `main` is the game's `async def main`, or the path of the game's `main.py` or directory. Raises
    the exceptions of the game and of its background tasks. A recorded crash that does not recur is
    a mismatch, unless `crash_fixed`. Raises `ReplayError` for an unreadable replay.
    """
    playback = PlaybackPlatform(decode_replay(read_replay(replay)), crash_fixed=crash_fixed)
    with closing(GameRunner(main, playback)) as runner, runner.use_game_directory():
        try:
            runner.run_event_loop()
        except ReplayEnded:
            pass
        except SystemExit as error:
            if error.code:
                raise
            playback.finish_playback()
        else:
            playback.finish_playback()
        runner.collect_task_errors()
    runner.raise_background_error()
    return ReplayResult(
        playback.frames,
        playback.seconds,
        playback.final_state,
        playback.checks,
        playback.mismatch,
        playback.crash,
        playback.is_truncated,
    )
