"""The formats of the players' saved settings files."""

from functools import partial

from inputframe._bindings.config import ALL_KEYS, BindingConfig
from inputframe._model.controls import MAX_PADS, PAD_DEVICES, expand_control
from inputframe._model.paths import PathError, parse_path
from inputframe._persistence import bindings_file, pads_file, preferences_file
from inputframe._persistence.profiles_file import ProfileSections
from inputframe._persistence.record_format import Entries, RecordFormat
from inputframe._runtime.raw_pad import PadMapping


def get_binding_formats(config: BindingConfig) -> tuple[RecordFormat, RecordFormat]:
    """Return the formats of the bindings and of the preferences, for `config` and its profiles."""
    bindings, preferences = _create_sections(config)
    return bindings.create_record_format(), preferences.create_record_format()


def create_profiles(config: BindingConfig, player_count: int) -> None:
    """Create the profiles of `player_count` players.

    Until a second profile exists, the settings in `config` are everyone's, so they are copied.
    """
    indexes = range(1, min(player_count, MAX_PADS))
    if not config.profiles:
        for sections in _create_sections(config):
            sections.copy_shared_entries(indexes)
    for index in indexes:
        config.get_profile(index)


def _create_sections(config: BindingConfig) -> tuple[ProfileSections, ProfileSections]:
    return (
        ProfileSections(config, _create_bindings_format, partial(_select_pad_entries, config)),
        ProfileSections(config, _create_preferences_format, preferences_file.omit_touch_settings),
    )


def get_pads_format(mappings: dict[str, PadMapping]) -> RecordFormat:
    return RecordFormat(
        pads_file.FILE_NAME,
        pads_file.parse_entries,
        pads_file.format_entries,
        partial(pads_file.get_entries, mappings),
        lambda text: pads_file.apply_entries(mappings, pads_file.parse_entries(text)),
    )


def _create_bindings_format(config: BindingConfig) -> RecordFormat:
    def list_conflicts() -> set[tuple[str, ...]]:
        rules, overrides = config.rules, config.overrides
        return {
            tuple(sorted(map(rules.get_row_label, (binding, other))))
            for binding in map(config.asset.bindings.__getitem__, overrides)
            for other in rules.find_conflicts(overrides, binding, overrides[binding.id])
        }

    return RecordFormat(
        bindings_file.FILE_NAME,
        bindings_file.parse_entries,
        partial(bindings_file.format_entries, config),
        partial(bindings_file.get_entries, config),
        partial(bindings_file.load_bindings, config),
        config.binding_resets.copy,
        list_conflicts,
    )


def _create_preferences_format(config: BindingConfig) -> RecordFormat:
    preferences = config.preferences
    return RecordFormat(
        preferences_file.FILE_NAME,
        preferences_file.parse_settings,
        preferences_file.format_settings,
        partial(preferences_file.get_settings, preferences),
        lambda text: preferences_file.apply_settings(
            preferences, preferences_file.parse_settings(text)
        ),
        lambda: {ALL_KEYS: preferences.reset_count} if preferences.reset_count else {},
    )


def _select_pad_entries(config: BindingConfig, entries: Entries) -> Entries:
    """Return those of `entries` that can affect a player who has only a pad."""
    bindings = config.asset.bindings
    return {
        key: entry
        for key, entry in entries.items()
        if key not in bindings or _is_pad_path(bindings[key].path) or _is_pad_path(entry["path"])
    }


def _is_pad_path(path: str) -> bool:
    try:
        return any(member.device in PAD_DEVICES for member in expand_control(parse_path(path)))
    except PathError:
        return False
