"""Finds the library's and a game's .po files, and merges those of one language."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from inputframe._model.language_tags import list_fallback_languages, normalize_language
from inputframe._model.translation import SOURCE_LANGUAGE, Catalog

if TYPE_CHECKING:
    from babel.messages import Catalog as BabelCatalog

LOCALES_DIRECTORY_NAME = "locales"
LIBRARY_DIRECTORY = Path(__file__).parents[2]
#: The paths of .po files by language. A later file overrides an earlier one.
CatalogPaths = Mapping[str, Sequence[Path]]


def find_catalog_files(*directories: Path) -> dict[str, list[Path]]:
    """Return the .po files in the `locales` of each of `directories`, by language.

    Files that are not named after a language have the key "".
    """
    paths: dict[str, list[Path]] = {}
    for directory in directories:
        root = directory / LOCALES_DIRECTORY_NAME
        for pattern in ("*/LC_MESSAGES/[!.]*.po", "[!.]*.po"):
            for path in sorted(root.glob(pattern)):
                language = normalize_language(path.relative_to(root).parts[0])
                paths.setdefault(language or "", []).append(path)
    return paths


def parse_catalog_file(path: Path, language: str) -> "BabelCatalog":
    """Return every entry of `path`, translated or not. Raises `ValueError` for bad syntax."""
    from inputframe._platforms.project.po_file import parse_po_file

    return parse_po_file(path, language)


def read_catalog(language: str, paths: CatalogPaths) -> Catalog:
    """Return the merged `paths` of `language`, where "pt-BR" extends "pt".

    Raises `ValueError`, with the file and line, for an invalid file.
    """
    messages: dict[str, str] = {}
    plurals: dict[str, Sequence[str]] = {}
    for tag in reversed(list_fallback_languages(language)):
        for path in paths.get(tag, ()):
            # Here, so that a player in English never loads Babel.
            from inputframe._platforms.project.po_file import read_translations

            catalog = read_translations(path, tag)
            messages |= catalog.messages
            plurals |= catalog.plurals
    return Catalog(language, messages, plurals)


class FileCatalogs:
    """The `CatalogSource` outside a browser. A `game_directory` of None adds no catalogs."""

    def __init__(self, game_directory: Path | None) -> None:
        self._paths = find_catalog_files(LIBRARY_DIRECTORY, *filter(None, [game_directory]))
        self.languages = {SOURCE_LANGUAGE, *filter(None, self._paths)}

    def list_preferred_languages(self) -> Sequence[str]:
        from inputframe._platforms.desktop.system_languages import list_system_languages

        return list_system_languages()

    def load_catalog(self, language: str) -> Catalog | None:
        try:
            return read_catalog(language, self._paths)
        except ValueError as error:
            logging.getLogger("inputframe").error("%s", error)
            return None

    def show_language(self, language: str) -> None:
        """Ignore `language`, since a window has no text outside the game."""
