"""Serialization of `preferences.json`, a flat table of the non-default settings."""

import re
from typing import Any

from inputframe._bindings.preferences import (
    NO_PREFERENCE,
    ActionPreference,
    Orientation,
    PreferenceConfig,
    TouchPlacement,
    check_preference,
)
from inputframe._model.labels import PadFamily
from inputframe._model.spelling import format_value, normalize_name
from inputframe._model.translation import translate
from inputframe._persistence.records import (
    LoadReport,
    SkippedEntry,
    create_load_report,
    read_table,
    write_record,
)

FILE_NAME = "preferences.json"
_GLYPHS_KEY, _RUMBLE_KEY = "glyphs", "rumble"
_TOUCH_KEY = re.compile(r"touch:(portrait|landscape):(.+)")


def get_settings(config: PreferenceConfig) -> dict[str, Any]:
    settings = {
        f"{action}:{name}": value
        for action, preference in config.by_action.items()
        for name, value in preference._asdict().items()
        if value != getattr(NO_PREFERENCE, name)
    }
    if config.glyphs is not None:
        settings[_GLYPHS_KEY] = config.glyphs.value
    if config.rumble != 1:
        settings[_RUMBLE_KEY] = config.rumble
    for (orientation, control_id), placement in config.touch_placements.items():
        settings[f"touch:{orientation}:{control_id}"] = placement._asdict()
    return config.unknown_settings | settings


def omit_touch_settings(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if not _TOUCH_KEY.fullmatch(key)}


def format_settings(settings: dict[str, Any]) -> str:
    return write_record(preferences=dict(sorted(settings.items())))


def parse_settings(text: str) -> dict[str, Any]:
    return read_table(FILE_NAME, text, "preferences")


def apply_settings(config: PreferenceConfig, settings: dict[str, Any]) -> LoadReport:
    actions = config.get_asset().actions.values()
    known_preferences = {
        normalize_name(f"{action_name}:{name}"): (action.name, name)
        for action in actions
        for action_name in (*action.former_names, action.name)
        for name in action.preferences
    }
    preferences: dict[str, ActionPreference] = {}
    unknown_settings = {}
    touch_placements = {}
    skipped = []
    glyphs = None
    rumble = 1.0
    for key, value in settings.items():
        try:
            if normalize_name(key) == _GLYPHS_KEY:
                glyphs = _parse_pad_family(value)
            elif normalize_name(key) == _RUMBLE_KEY:
                check_preference(_RUMBLE_KEY, value)
                rumble = value
            elif match := _TOUCH_KEY.fullmatch(key):
                touch_placements[Orientation(match[1]), match[2]] = _parse_touch_placement(value)
            elif normalize_name(key) in known_preferences:
                action, name = known_preferences[normalize_name(key)]
                check_preference(name, value)
                preferences[action] = preferences.get(action, NO_PREFERENCE)._replace(
                    **{name: value}
                )
            else:
                unknown_settings[key] = value
                skipped.append(
                    SkippedEntry(key, translate("this game has no such preference"), is_kept=True)
                )
        except ValueError as error:
            skipped.append(SkippedEntry(key, str(error)))
    config.by_action = preferences
    config.touch_placements = touch_placements
    config.unknown_settings = unknown_settings
    config.set_glyph_family(glyphs)
    config.set_rumble_strength(rumble)
    return create_load_report(FILE_NAME, len(settings) - len(skipped), skipped)


def _parse_touch_placement(value: object) -> TouchPlacement:
    if not isinstance(value, dict) or value.keys() != set(TouchPlacement._fields):
        raise ValueError(f"a touch control must have x, y and scale, not {format_value(value)}")
    for name, number in value.items():
        check_preference(name, number)
    return TouchPlacement(**value)


def _parse_pad_family(value: object) -> PadFamily:
    try:
        return PadFamily(str(value).strip().lower())
    except ValueError:
        choices = ", ".join(PadFamily)
        raise ValueError(
            f"{_GLYPHS_KEY} must be one of {choices}, not {format_value(value)}"
        ) from None
