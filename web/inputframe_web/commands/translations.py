"""The `translations` command, which lists in a game's .po file what remains to be translated."""

from pathlib import Path

from babel.messages import Catalog

from inputframe._internal_api import (
    LIBRARY_DIRECTORY,
    LOCALES_DIRECTORY_NAME,
    find_catalog_files,
    format_value,
    normalize_language,
    parse_catalog_file,
    read_catalog,
)
from inputframe_web.commands.project_files import append_section
from inputframe_web.errors import BuildError
from inputframe_web.source.game import GameSource
from inputframe_web.source.game_controls import resolve_controls
from inputframe_web.translations.extraction import extract_library_messages, extract_messages
from inputframe_web.translations.game_labels import list_labels
from inputframe_web.translations.po_format import format_entries, format_header, get_entry_key

_HEADER_COMMENT = "Fill in each msgstr, and keep its {fields}. An empty one stays in English."


def update_game_catalog(game: GameSource, language_name: str) -> str:
    """Append the untranslated messages to a catalog of `game`, and return a summary.

    The existing text of the file is unchanged. Raises `BuildError`.
    """
    language = normalize_language(language_name)
    if language is None:
        raise BuildError(
            f"LANG must be a tag such as it or pt-BR, not {format_value(language_name)}."
        )
    default_path = game.directory / LOCALES_DIRECTORY_NAME / f"{language}.po"
    game_paths = find_catalog_files(game.directory).get(language, [])
    try:
        known_keys = _collect_known_keys(game, language, game_paths)
    except ValueError as error:
        raise BuildError(str(error)) from None
    additions = Catalog(locale=language.replace("-", "_"))
    for template in (_extract_game_messages(game), extract_library_messages()):
        for entry in template:
            if entry.id and get_entry_key(entry) not in known_keys:
                additions.add(entry.id, locations=entry.locations, context=entry.context)

    path = game_paths[-1] if game_paths else default_path
    header = "" if game_paths else format_header(language, _HEADER_COMMENT)
    if header or len(additions):
        append_section(path, header + format_entries(additions))
    return f"{path}: added {len(additions)} to translate."


def _collect_known_keys(game: GameSource, language: str, game_paths: list[Path]) -> set[str]:
    """Return the keys of the messages that are translated, or already in `game_paths`."""
    translated = read_catalog(language, find_catalog_files(LIBRARY_DIRECTORY, game.directory))
    entries = (entry for path in game_paths for entry in parse_catalog_file(path, language))
    return {*translated.messages, *translated.plurals, *map(get_entry_key, entries)}


def _extract_game_messages(game: GameSource) -> Catalog:
    files = game.selection.files
    template = extract_messages({name: files[name] for name in files if name.endswith(".py")})
    if game.info.description:
        template.add(game.info.description, locations=[("pyproject.toml", 0)])
    controls = resolve_controls(game)
    for action in controls.actions if controls else ():
        if action.label:
            template.add(action.label, locations=[("pyproject.toml", 0)])
    for name, path in files.items():
        for label in filter(None, list_labels(path)):
            template.add(label, locations=[(name, 0)])
    return template
