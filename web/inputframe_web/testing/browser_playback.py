"""Plays the replay of an unchanged pygame game on a site's own runtime, in headless Chromium."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from pathlib import Path
from typing import Any

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from inputframe import ReplayResult
from inputframe._internal_api import read_replay
from inputframe_web.commands.replay_server import serve_replay
from inputframe_web.commands.replay_target import ReplayTarget
from inputframe_web.testing.chromium import launch_chromium
from inputframe_web.testing.errors import GameError

#: The seconds for which a playback may run no frame, including while its page loads.
_TIMEOUT_SECONDS = 60
#: A seek target past the end of every replay.
_END_SEEK_SECONDS = 1_000_000_000
_PROGRESS_SCRIPT = """(frames) => {
  const { error, state } = window.inputframe ?? {};
  const result = error ? { error } : state?.();
  return (error || result?.has_ended || result?.frames > frames) && result;
}"""


def play_replay_in_browser(
    game_directory: str | PathLike[str],
    replay: bytes | str | PathLike[str],
    *,
    crash_fixed: bool = False,
) -> ReplayResult:
    """Build the game in `game_directory`, play `replay` on it, and return a `ReplayResult`.

    The display surface is checked instead of a state. Raises `GameError` if the game raises, hangs
    or ends early. A recorded crash that does not recur is a mismatch, unless `crash_fixed`.
    """
    site_files = ReplayTarget(Path(game_directory)).load_site()
    return play_replay_on_site(site_files, read_replay(replay), crash_fixed=crash_fixed)


def play_replay_on_site(
    site_files: Mapping[str, bytes], replay: bytes, *, crash_fixed: bool
) -> ReplayResult:
    """Play `replay` on `site_files`, as `play_replay_in_browser` does."""
    # Playwright's sync API needs a thread without a running loop, and pytest's may have one.
    with serve_replay(site_files, replay) as link, ThreadPoolExecutor(1) as pool:
        fields = pool.submit(_run_to_end, f"{link}&t={_END_SEEK_SECONDS}").result()
    del fields["has_ended"]
    recorded_frames = fields.pop("recorded_frames")
    result = ReplayResult(state=None, **fields)
    if result.frames < recorded_frames:
        raise GameError(
            f"The game left the recording at frame {result.frames} of {recorded_frames}. "
            f"{result.mismatch or ''}".strip()
        )
    if result.mismatch is None and result.crash and not crash_fixed:
        mismatch = f"The recorded run crashed with {result.crash}, and this playback did not."
        return result._replace(mismatch=mismatch)
    if result.mismatch is None and result.is_truncated:
        return result._replace(mismatch="The recording reached its limit before the run ended.")
    return result


def _run_to_end(link: str) -> dict[str, Any]:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        page = browser.new_page()
        page.goto(link)
        fields: dict[str, Any] = {"frames": -1}
        while not fields.get("has_ended"):
            try:
                progress = page.wait_for_function(
                    _PROGRESS_SCRIPT,
                    arg=fields["frames"],
                    polling=200,
                    timeout=_TIMEOUT_SECONDS * 1000,
                )
                fields = progress.json_value()
            except PlaywrightError as error:
                raise GameError(
                    f"The playback stopped after frame {max(fields['frames'], 0)}: "
                    f"{error.message.splitlines()[0]}"
                ) from None
            if "error" in fields:
                raise GameError(fields["error"])
        return fields
