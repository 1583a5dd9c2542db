"""The private names with which the page's launcher serves an unchanged pygame game."""

from importlib import import_module
from typing import TYPE_CHECKING

from inputframe._app.game_recording import GameRecording
from inputframe._app.remapping_session import RemappingSession
from inputframe._assets.remap_layout import RemapLayout
from inputframe._model.translation import translate
from inputframe._platforms.browser.overlay_platform import OverlayBrowserPlatform
from inputframe._platforms.browser.remapping_platform import RemappingBrowserPlatform
from inputframe._platforms.recording.call_recorder import STORAGE_CALL, CallRecorder
from inputframe._platforms.recording.pygame_calls import route_function, route_pygame_calls
from inputframe._platforms.recording.python_calls import route_python_calls
from inputframe._platforms.remapping.event_queue import GameEventQueue
from inputframe._platforms.remapping.game_time import GameTime
from inputframe._replay.links import format_replay_link, parse_fragment, parse_seed
from inputframe._replay.loading import describe_replay_error
from inputframe._replay.packing import ReplayError
from inputframe._replay.recorded_files import RecordedFile

#: Imported on first use, since only a replay needs them.
_LAZY_MODULES = {
    "GamePlayback": "inputframe._app.game_playback",
    "guard_saved_files": "inputframe._platforms.recording.untrusted_files",
}

if TYPE_CHECKING:
    from inputframe._app.game_playback import GamePlayback
    from inputframe._platforms.recording.untrusted_files import guard_saved_files
else:

    def __getattr__(name):
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name]), name)


__all__ = [
    "STORAGE_CALL",
    "CallRecorder",
    "GameEventQueue",
    "GamePlayback",
    "GameRecording",
    "GameTime",
    "OverlayBrowserPlatform",
    "RecordedFile",
    "RemapLayout",
    "RemappingBrowserPlatform",
    "RemappingSession",
    "ReplayError",
    "describe_replay_error",
    "format_replay_link",
    "guard_saved_files",
    "parse_fragment",
    "parse_seed",
    "route_function",
    "route_pygame_calls",
    "route_python_calls",
    "translate",
]
