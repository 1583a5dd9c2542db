"""Writes a replay as a pytest file. The replay is embedded as Base64, never as code."""

from pathlib import Path
from typing import NamedTuple

from inputframe._internal_api import format_replay_link
from inputframe_web.commands.paths import get_relative_path
from inputframe_web.errors import BuildError

_LINE_WIDTH = 88
_TEMPLATE = '''\
"""A recorded run, written by `inputframe replay --test`."""

from pathlib import Path

{imports}

GAME = (Path(__file__).resolve().parent / {game}).resolve()
REPLAY = """
{replay}
"""


{test}'''


class PytestTemplate(NamedTuple):
    """The source that plays one kind of replay. Each test may use `GAME` and `REPLAY`."""

    imports: str
    crash_test: str
    playback_test: str


HEADLESS_TEMPLATE = PytestTemplate(
    imports="from inputframe import play_replay",
    crash_test="""\
def test_the_recorded_crash_does_not_recur():
    # An exception in the game propagates from this call.
    result = play_replay(GAME, REPLAY, crash_fixed=True)

    # If the game diverged from the recording, it may not have reached the bug.
    assert result.mismatch is None
""",
    playback_test="""\
def test_playback_matches_the_recording():
    result = play_replay(GAME, REPLAY)

    assert result.mismatch is None
""",
)
BROWSER_TEMPLATE = PytestTemplate(
    imports="from inputframe_web.testing.browser_playback import play_replay_in_browser",
    crash_test="""\
def test_the_recorded_crash_does_not_recur():
    import warnings

    # This call raises if the game does, or if it ends before the frame of the crash.
    result = play_replay_in_browser(GAME, REPLAY, crash_fixed=True)

    if result.mismatch:
        warnings.warn(f"The game may not have reached the bug. {result.mismatch}", stacklevel=1)
""",
    playback_test="""\
def test_playback_matches_the_recording():
    result = play_replay_in_browser(GAME, REPLAY)

    assert result.mismatch is None
""",
)


def write_test(
    path: Path, replay: bytes, game_directory: Path, template: PytestTemplate, *, has_crashed: bool
) -> None:
    """Write a pytest file to `path` that plays `replay` against the game in `game_directory`.

    `has_crashed` selects the crash test of `template`. Raises `BuildError` if `path` exists or is
    unwritable.
    """
    link = format_replay_link("", replay)
    source = _TEMPLATE.format(
        imports=template.imports,
        game=repr(get_relative_path(path, game_directory)),
        replay="\n".join(
            link[start : start + _LINE_WIDTH] for start in range(0, len(link), _LINE_WIDTH)
        ),
        test=template.crash_test if has_crashed else template.playback_test,
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except FileExistsError as error:
        raise BuildError(f"{error.filename} already exists. Pass a different --test.") from None
    except OSError as error:
        raise BuildError(f"{path} could not be written: {error.strerror}.") from None
