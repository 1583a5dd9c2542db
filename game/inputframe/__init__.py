"""Provides action-based input for Python games, as one immutable `InputFrame` per update."""

from importlib import import_module
from typing import TYPE_CHECKING

from inputframe._api.bindings import Bindings, load_binding_lines, save_binding_lines
from inputframe._api.connect import connect
from inputframe._api.host import Host
from inputframe._api.input import Input
from inputframe._api.reports import is_playback, log_event
from inputframe._assets.declarations import (
    ARROWS,
    WASD,
    axis,
    bind,
    button,
    chord,
    directions,
    opposites,
    vector,
)
from inputframe._assets.loader import load_asset
from inputframe._bindings.preferences import ActionPreference
from inputframe._bindings.rows import BindingRow
from inputframe._bindings.rules import BindingChange, RebindError, Refusal, Resolution
from inputframe._model.action import Action
from inputframe._model.asset import (
    ActionKind,
    ActionMap,
    ActionSpec,
    AssetDiagnostic,
    AssetError,
    AxisPrecedence,
    CompositeBinding,
    CompositeKind,
    CompositeParameters,
    ControlScheme,
    DirectionMode,
    InputAsset,
    InputBinding,
    ModifiersOrder,
)
from inputframe._model.controls import ControlType, DeviceType, InputControl
from inputframe._model.definitions import BindingDefinition
from inputframe._model.errors import InputFrameError
from inputframe._model.frame import InputFrame
from inputframe._model.labels import PadFamily
from inputframe._model.paths import PathError, parse_path
from inputframe._model.states import ActionEvent, ActionPhase, ActionStatus, ButtonState
from inputframe._model.translation import (
    get_language,
    mark_translatable,
    translate,
    translate_plural,
)
from inputframe._model.vec2 import Vec2
from inputframe._persistence.records import LoadReport, RecordError, SkippedEntry
from inputframe._persistence.store import MemoryStore, Store, StoreError
from inputframe._persistence.synchronizer import SaveState
from inputframe._platform_api.drawing.painter import Color, ImageHandle, Painter
from inputframe._rebind.operation import Rebind, RebindState
from inputframe._rebind.prompts import ControlGlyph, InputPrompt
from inputframe._replay.links import Tunable
from inputframe._replay.packing import ReplayError
from inputframe._runtime.pad_slots import PadInfo
from inputframe._runtime.raw_controls import RawControls
from inputframe._ui.box import BoundingBox
from inputframe._ui.glyphs import draw_prompt, measure_prompt_width
from inputframe._ui.menu_input import MenuInput
from inputframe._ui.theme import Theme
from inputframe._ui.touch_layout import TouchArt, TouchButton, TouchControl, TouchDPad, TouchStick

#: Imported on first use, so that they do not delay a game's first frame.
_LAZY_MODULES = {
    "ControlsScreen": "_api.screens",
    "ControlsTester": "_api.screens",
    "Debugger": "_api.screens",
    "FileStore": "_persistence.file_store",
    "Headless": "_api.headless",
    "Keeper": "_api.keeper",
    "Players": "_api.players",
    "ReplayResult": "_api.replay",
    "StepReader": "_runtime.step_reader",
    "play_replay": "_api.replay",
}

if TYPE_CHECKING:
    from inputframe._api.headless import Headless
    from inputframe._api.keeper import Keeper
    from inputframe._api.players import Players
    from inputframe._api.replay import ReplayResult, play_replay
    from inputframe._api.screens import ControlsScreen, ControlsTester, Debugger
    from inputframe._persistence.file_store import FileStore
    from inputframe._runtime.step_reader import StepReader
else:

    def __getattr__(name):
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY_MODULES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *_LAZY_MODULES})


__all__ = [
    "ARROWS",
    "WASD",
    "Action",
    "ActionEvent",
    "ActionKind",
    "ActionMap",
    "ActionPhase",
    "ActionPreference",
    "ActionSpec",
    "ActionStatus",
    "AssetDiagnostic",
    "AssetError",
    "AxisPrecedence",
    "BindingChange",
    "BindingDefinition",
    "BindingRow",
    "Bindings",
    "BoundingBox",
    "ButtonState",
    "Color",
    "CompositeBinding",
    "CompositeKind",
    "CompositeParameters",
    "ControlGlyph",
    "ControlScheme",
    "ControlType",
    "ControlsScreen",
    "ControlsTester",
    "Debugger",
    "DeviceType",
    "DirectionMode",
    "FileStore",
    "Headless",
    "Host",
    "ImageHandle",
    "Input",
    "InputAsset",
    "InputBinding",
    "InputControl",
    "InputFrame",
    "InputFrameError",
    "InputPrompt",
    "Keeper",
    "LoadReport",
    "MemoryStore",
    "MenuInput",
    "ModifiersOrder",
    "PadFamily",
    "PadInfo",
    "Painter",
    "PathError",
    "Players",
    "RawControls",
    "Rebind",
    "RebindError",
    "RebindState",
    "RecordError",
    "Refusal",
    "ReplayError",
    "ReplayResult",
    "Resolution",
    "SaveState",
    "SkippedEntry",
    "StepReader",
    "Store",
    "StoreError",
    "Theme",
    "TouchArt",
    "TouchButton",
    "TouchControl",
    "TouchDPad",
    "TouchStick",
    "Tunable",
    "Vec2",
    "axis",
    "bind",
    "button",
    "chord",
    "connect",
    "directions",
    "draw_prompt",
    "get_language",
    "is_playback",
    "load_asset",
    "load_binding_lines",
    "log_event",
    "mark_translatable",
    "measure_prompt_width",
    "opposites",
    "parse_path",
    "play_replay",
    "save_binding_lines",
    "translate",
    "translate_plural",
    "vector",
]
