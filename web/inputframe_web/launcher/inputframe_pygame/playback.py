"""Prepares the page for the replay of an unchanged game, in which only the viewer waits."""

import asyncio
import atexit
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import inputframe_bridge as bridge
from inputframe_saved_files import get_saved_files

from inputframe import mark_translatable
from inputframe._unchanged_game_api import (
    OverlayBrowserPlatform,
    ReplayError,
    describe_replay_error,
    parse_fragment,
)
from inputframe_pygame.scheduler import FrameScheduler

if TYPE_CHECKING:
    from inputframe._unchanged_game_api import GamePlayback

_real_sleep = asyncio.sleep
#: A sleep ends after this many turns of the event loop per second in which the game did not flip.
_IDLE_TURNS_PER_SECOND = 100
_MIN_IDLE_TURNS = 20


def open_playback(
    page: Any, scheduler: FrameScheduler
) -> "tuple[GamePlayback | None, Callable[[], str] | None]":
    """Return the playback of the link's replay, or else a function that describes why not."""
    if "replay" not in parse_fragment(bridge.fragment):
        return None, None
    from inputframe._unchanged_game_api import GamePlayback, guard_saved_files

    try:
        if not page.frames.canSuspend:
            raise ReplayError(
                mark_translatable("this browser lacks stack switching"),
                mark_translatable("Use a newer browser."),
            )
        playback = GamePlayback(bridge.fragment, bridge.gameId, scheduler.block_until_frame)
    except ReplayError as error:
        return None, partial(describe_replay_error, error)
    saved_files = get_saved_files()
    saved_files.restore_recorded_files(playback.files)
    if any(file.contents for file in playback.files):
        guard_saved_files(saved_files.game_root)
    # The recorded timers and resizes arrive as events.
    scheduler.frame_listeners.clear()
    scheduler.is_playback = True
    _patch_async_sleep(playback, scheduler)
    atexit.register(_show_end, playback, scheduler)
    return playback, None


async def run_viewer(page: Any, playback: "GamePlayback") -> None:
    """Show the controls of `playback` on `page`, until the task is cancelled."""
    playback.attach_platform(OverlayBrowserPlatform())
    page.frames.releaseFrames()
    await playback.run_viewer()


def _show_end(playback: "GamePlayback", scheduler: FrameScheduler) -> None:
    """Keep the viewer running after the game's exit, so that it can offer to start again."""
    playback.mark_ended()
    while scheduler.on_wait is None:
        scheduler.block_until_frame()


def _patch_async_sleep(playback: "GamePlayback", scheduler: FrameScheduler) -> None:
    player = playback.player
    last_sleep: tuple[object, int] = (None, 0)

    async def sleep_async(delay: float, result: Any = None) -> Any:
        """Return at once in the task that flips, and otherwise after `delay` of replay time."""
        nonlocal last_sleep
        player.begin_wait()
        if player.frames != last_sleep[1]:
            last_sleep = asyncio.current_task(), player.frames
        deadline, idle_turns = player.seconds + delay, 0
        await _real_sleep(0)
        # The task that flips may itself be waiting for this one.
        while (
            last_sleep[0] is not asyncio.current_task()
            and player.seconds < deadline
            and idle_turns < _MIN_IDLE_TURNS + delay * _IDLE_TURNS_PER_SECOND
        ):
            frames, is_blocked = player.frames, scheduler.is_main_thread_blocked
            await _real_sleep(scheduler.frame_seconds if is_blocked else 0)
            idle_turns = 0 if is_blocked or player.frames != frames else idle_turns + 1
        return result

    vars(asyncio).update(sleep=sleep_async)
