"""The private names that the packager, `inputframe_web`, uses. It imports no other private module.

They may change in any release. Sites do not include this module.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from inputframe._assets.diagnostics import escape_unprintable
from inputframe._assets.remap_layout import MENU_BUTTON, RemapLayout, RemappedAction
from inputframe._bindings.rules import RebindRules
from inputframe._model.action_names import derive_action_name, derive_attribute_names, derive_label
from inputframe._model.asset import ActionSpec, CompositeBinding
from inputframe._model.controls import STANDARD_PAD_BUTTONS, ControlType, expand_control, get_traits
from inputframe._model.keys import KEYS
from inputframe._model.language_tags import normalize_language
from inputframe._model.paths import parse_path
from inputframe._model.spelling import format_value, suggest_name
from inputframe._model.text_decoding import decode_text, read_optional_text
from inputframe._model.translation import CONTROL_CONTEXT, SOURCE_LANGUAGE, get_message_key
from inputframe._persistence.atomic_file import remove_partial_files, write_file_atomically
from inputframe._platform_api.platform import DEBUGGER_VARIABLE
from inputframe._platforms.browser.devices import BridgeEvent, BrowserDevices, PageState
from inputframe._platforms.browser.frame_future import FrameFuture
from inputframe._platforms.browser.held_keys import HeldKeys
from inputframe._platforms.browser.wire import KEYS_BY_INDEX, MODIFIERS, EventFlag, EventKind
from inputframe._platforms.project.catalog_files import (
    LIBRARY_DIRECTORY,
    LOCALES_DIRECTORY_NAME,
    find_catalog_files,
    parse_catalog_file,
    read_catalog,
)
from inputframe._platforms.project.entry_discovery import read_source
from inputframe._platforms.project.environment import (
    DIRECTORY_VARIABLE,
    LINK_VARIABLE,
    NEXT_LINK_VARIABLE,
    WATCH_VARIABLE,
)
from inputframe._platforms.project.game_info import GameInfo, read_game_info
from inputframe._platforms.project.game_layout import (
    DEFAULT_ENTRY,
    GameLayout,
    find_game_layout,
    has_entry_script,
)
from inputframe._platforms.project.storage_id import get_storage_ids, save_storage_id
from inputframe._platforms.pygame_compat.clock import FPS_WINDOW_FRAMES, Clock
from inputframe._replay.build_id import BUILD_ID_LENGTH, BUILD_VARIABLE, is_build_id
from inputframe._replay.call_chunks import CALLS
from inputframe._replay.codec import MAGIC, MAX_FILE_BYTES, SUFFIX, decode_replay
from inputframe._replay.links import MAX_SHORT_LINK_LENGTH, format_replay_link, parse_fragment
from inputframe._replay.loading import check_game_id, read_replay
from inputframe._replay.packing import encode_base64url
from inputframe._replay.recorded_files import RecordedFile
from inputframe._replay.report_file import (
    MAX_REPORT_BYTES,
    REPORT_FORMAT,
    REPORT_SUFFIX,
    REPORT_VERSION,
)

if TYPE_CHECKING:
    from inputframe._app.headless_remapping import HeadlessControls

__all__ = [
    "BUILD_ID_LENGTH",
    "BUILD_VARIABLE",
    "CALLS",
    "CONTROL_CONTEXT",
    "DEBUGGER_VARIABLE",
    "DEFAULT_ENTRY",
    "DIRECTORY_VARIABLE",
    "FPS_WINDOW_FRAMES",
    "KEYS",
    "KEYS_BY_INDEX",
    "LIBRARY_DIRECTORY",
    "LINK_VARIABLE",
    "LOCALES_DIRECTORY_NAME",
    "MAGIC",
    "MAX_FILE_BYTES",
    "MAX_REPORT_BYTES",
    "MAX_SHORT_LINK_LENGTH",
    "MENU_BUTTON",
    "MODIFIERS",
    "NEXT_LINK_VARIABLE",
    "REPORT_FORMAT",
    "REPORT_SUFFIX",
    "REPORT_VERSION",
    "SOURCE_LANGUAGE",
    "STANDARD_PAD_BUTTONS",
    "SUFFIX",
    "WATCH_VARIABLE",
    "ActionSpec",
    "BridgeEvent",
    "BrowserDevices",
    "Clock",
    "CompositeBinding",
    "ControlType",
    "EventFlag",
    "EventKind",
    "FrameFuture",
    "GameInfo",
    "GameLayout",
    "HeldKeys",
    "PageState",
    "RebindRules",
    "RecordedFile",
    "RemapLayout",
    "RemappedAction",
    "check_game_id",
    "create_headless_controls",
    "decode_replay",
    "decode_text",
    "derive_action_name",
    "derive_attribute_names",
    "derive_label",
    "encode_base64url",
    "escape_unprintable",
    "expand_control",
    "find_catalog_files",
    "find_game_layout",
    "format_replay_link",
    "format_value",
    "get_message_key",
    "get_storage_ids",
    "get_traits",
    "has_entry_script",
    "is_build_id",
    "normalize_language",
    "parse_catalog_file",
    "parse_fragment",
    "parse_path",
    "read_catalog",
    "read_game_info",
    "read_optional_text",
    "read_replay",
    "read_source",
    "remove_partial_files",
    "save_storage_id",
    "start_desktop_controls",
    "suggest_name",
    "write_file_atomically",
]


def start_desktop_controls(layout: RemapLayout, game_directory: Path) -> Callable[[], None]:
    """Patch pygame to give the game `layout`, and return the function that ends the session."""
    from inputframe._app.desktop_remapping import DesktopControls  # It imports pygame.

    return DesktopControls(layout, game_directory).close


def create_headless_controls(
    layout: RemapLayout, link: str, size: Sequence[float], game_id: str
) -> "HeadlessControls":
    """Patch pygame's input for a headless run, with the arguments of `HeadlessControls`."""
    from inputframe._app.headless_remapping import HeadlessControls  # It imports pygame.

    return HeadlessControls(layout, link, size, game_id)
