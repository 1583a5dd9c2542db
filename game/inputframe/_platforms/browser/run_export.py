"""Gives the page access to the current run, with or without a `BrowserPlatform`."""

import inputframe_bridge as bridge
from pyodide.ffi import create_proxy

from inputframe._replay.game_run import GameRun


def export_run(run: GameRun) -> None:
    # The proxies are never destroyed, so that the page can also create a report after a crash.
    bridge.attachRun(
        run.is_playback, create_proxy(run.get_seconds), create_proxy(run.serialize_events)
    )


def read_launch_link() -> str:
    link: str = bridge.fragment
    return link
