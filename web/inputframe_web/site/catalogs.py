"""Compiles the .po files of the library and of a game to one JSON download per language."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from inputframe._internal_api import (
    LIBRARY_DIRECTORY,
    find_catalog_files,
    read_catalog,
)
from inputframe_web.cache import compute_digest, get_or_create_entry
from inputframe_web.errors import BuildError
from inputframe_web.resources import PACKAGE
from inputframe_web.site.downloads import create_file_entry
from inputframe_web.source.game import GameSource

#: Their contents are part of each cache key, since they determine the cached result.
_READER_SOURCES = (
    *sorted((LIBRARY_DIRECTORY / "_platforms" / "project").glob("[!.]*.py")),
    PACKAGE / "translations" / "extraction.py",
)


class SiteCatalogs(NamedTuple):
    #: The fields of the library's `Catalog`, by language.
    by_language: dict[str, dict[str, Any]]
    #: The .po files that the site does not need, because `by_language` replaces them.
    replaced_paths: set[Path]
    warnings: list[str]


def compile_catalogs(game: GameSource) -> SiteCatalogs:
    """Return the library's catalogs, extended by the published ones of `game`.

    An invalid file raises `BuildError`. In a game that never mentions inputframe, the files may be
    for its own use of gettext, so they stay in the site and an invalid one is only a warning.
    """
    library_paths = find_catalog_files(LIBRARY_DIRECTORY)
    published_paths = set(game.selection.files.values())
    game_paths = {
        language: selected
        for language, paths in find_catalog_files(game.directory).items()
        if (selected := [path for path in paths if path in published_paths])
    }
    merged_paths = {
        language: [*library_paths.get(language, ()), *game_paths.get(language, ())]
        for language in sorted(library_paths | game_paths)
    }
    is_strict = game.contains_code(b"inputframe")
    replaced_paths = set(_flatten_paths(merged_paths if is_strict else library_paths))
    try:
        return SiteCatalogs(_compile_files(merged_paths), replaced_paths, [])
    except ValueError as error:
        if is_strict:
            raise BuildError(str(error)) from None
        warning = f"{error} (so the page does not use the game's catalogs)"
        return SiteCatalogs(_compile_files(library_paths), replaced_paths, [warning])


def create_catalog_downloads(
    catalogs: SiteCatalogs, shell_script: str, template: str, description: str
) -> tuple[dict[str, object], dict[str, bytes]]:
    """Return the manifest's `LanguageConfig` (see page/types.d.ts), and its files by URL.

    The manifest itself has the game's `description` and the messages of `shell_script` and
    `template`, which the page shows before any download and when downloads fail.
    """
    shell_messages = [description, *_extract_shell_messages(shell_script, template)]
    entries, files = {}, {}
    for language, catalog in catalogs.by_language.items():
        data = json.dumps(catalog, separators=(",", ":")).encode()
        url = f"language-{language}-{compute_digest(data)}.json"
        files[url] = data
        entries[language] = {
            "file": create_file_entry(url, data),
            "shellTranslations": [catalog["messages"].get(text, "") for text in shell_messages],
        }
    return {"shellMessages": shell_messages, "catalogs": entries}, files


def _flatten_paths(paths: Mapping[str, list[Path]]) -> Iterable[Path]:
    return (path for language_paths in paths.values() for path in language_paths)


def _compile_files(paths: Mapping[str, list[Path]]) -> dict[str, dict[str, Any]]:
    for path in paths.get("", ()):
        raise ValueError(f"{path}: name a catalog after its language, such as locales/pt-BR.po")

    def read_catalogs() -> bytes:
        catalogs = {language: read_catalog(language, paths)._asdict() for language in paths}
        return json.dumps(catalogs).encode()

    contents = map(Path.read_bytes, (*_READER_SOURCES, *_flatten_paths(paths)))
    key = compute_digest(*(f"{tag}:{len(paths[tag])}" for tag in paths), *contents)
    return dict(json.loads(get_or_create_entry("catalogs", key, read_catalogs)))


def _extract_shell_messages(shell_script: str, template: str) -> list[str]:
    def extract_messages() -> bytes:
        from inputframe_web.translations.extraction import iterate_page_messages

        messages = {
            *iterate_page_messages(shell_script, is_script=True),
            *iterate_page_messages(template, is_script=False),
        }
        return json.dumps(sorted(messages)).encode()

    key = compute_digest(shell_script, template, *map(Path.read_bytes, _READER_SOURCES))
    return list(json.loads(get_or_create_entry("shell-messages", key, extract_messages)))
