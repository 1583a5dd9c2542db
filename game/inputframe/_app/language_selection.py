"""Selects the player's language, and activates its catalog."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module

from inputframe._app.platform_selection import find_game_directory, platform_factory
from inputframe._model.language_tags import match_language
from inputframe._model.spelling import format_value
from inputframe._model.translation import SOURCE_CATALOG, SOURCE_LANGUAGE, Catalog, set_catalog
from inputframe._platform_api.catalog_source import CatalogSource
from inputframe._platform_api.platform import Platform
from inputframe._replay.links import parse_fragment

LANGUAGE_VARIABLE = "INPUTFRAME_LANGUAGE"


def activate_language(platform: Platform, fixed_language: str | None = None) -> None:
    """Make `translate` use the language for `platform`.

    A replay has the language of its recording, since a game's state may include translated text.
    Otherwise `fixed_language` applies, or else the first requested language that the painter can
    draw. Raises `ValueError` if `fixed_language` has no catalog.
    """
    source = _open_catalog_source()
    is_interactive = platform_factory.get() is None
    if platform.replay_header is not None:
        recorded_language = str(platform.replay_header.get("language", SOURCE_LANGUAGE))
        catalog = _load_matching_catalog(source, recorded_language)
    elif fixed_language is not None:
        if not match_language(fixed_language, source.languages):
            raise ValueError(
                f"language must be one of {', '.join(sorted(source.languages))}, not "
                f"{format_value(fixed_language)}: add a catalog to the game's locales directory"
            )
        catalog = _load_matching_catalog(source, fixed_language)
        if catalog and is_interactive:
            source.show_language(catalog.language)
    else:
        requests = _iterate_requested_languages(platform, source, is_interactive)
        catalogs = (_load_matching_catalog(source, language) for language in requests)
        catalog = next(filter(partial(_can_draw, platform), filter(None, catalogs)), None)
    set_catalog(catalog or SOURCE_CATALOG)


def _open_catalog_source() -> CatalogSource:
    if sys.platform == "emscripten":
        from inputframe._platforms.browser.catalogs import PageCatalogs

        return PageCatalogs()
    # Imported by name, so that a site's import analysis does not follow it.
    catalog_files = import_module("inputframe._platforms.project.catalog_files")
    source: CatalogSource = catalog_files.FileCatalogs(find_game_directory())
    return source


def _iterate_requested_languages(
    platform: Platform, source: CatalogSource, is_interactive: bool
) -> Iterator[str]:
    yield parse_fragment(platform.link).get("lang", "")
    yield os.environ.get(LANGUAGE_VARIABLE, "")
    if is_interactive:
        yield from source.list_preferred_languages()
    yield SOURCE_LANGUAGE


def _load_matching_catalog(source: CatalogSource, requested: str) -> Catalog | None:
    language = match_language(requested, source.languages) if requested else None
    return source.load_catalog(language) if language else None


def _can_draw(platform: Platform, catalog: Catalog) -> bool:
    # Only the pygame painter has this method. A browser finds a font for a canvas by itself.
    has_glyphs = getattr(platform.painter, "has_glyphs", None)
    if has_glyphs is None:
        return True
    letters = filter(str.isalpha, set("".join(catalog.messages.values())))
    return bool(has_glyphs("".join(letters)))
