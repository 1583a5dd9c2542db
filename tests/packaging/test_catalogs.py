"""Tests for the shipped catalogs, a game's .po files in a build, and `inputframe translations`."""

import json
import re

import pytest

from inputframe._internal_api import LIBRARY_DIRECTORY, find_catalog_files, read_catalog
from inputframe_web.archives import unpack_archive
from inputframe_web.commands.translations import update_game_catalog
from inputframe_web.errors import BuildError
from inputframe_web.site.assemble import build_site
from inputframe_web.site.catalogs import compile_catalogs
from inputframe_web.site.deferred_files import unpack_files
from inputframe_web.source.game import read_game
from inputframe_web.translations.extraction import extract_library_messages
from inputframe_web.translations.po_format import get_entry_key

SHIPPED_LANGUAGES = ("de", "es", "fr", "ja", "pt")
GAME = """
    from inputframe import InputFrame, button, translate, translate_plural

    class Controls(InputFrame):
        high_jump = button("<Keyboard>/space")
        fire = button("<Keyboard>/f", label="Shoot")

    print(translate("New game"), translate_plural("One star", "{count} stars", 2))
"""
VALID_ENTRIES = '# Menu\nmsgid "Use {action}"\nmsgstr "Déclencher {action}"\n\n'
PLURAL_ENTRY = 'msgid "A"\nmsgid_plural "As"\nmsgstr[0] "B"\n'


@pytest.fixture(scope="module")
def library_keys():
    return {get_entry_key(entry) for entry in extract_library_messages() if entry.id}


@pytest.fixture
def create_source(create_game):
    return lambda files=(): read_game(create_game({"main.py": GAME, **dict(files)}))


@pytest.mark.parametrize("language", SHIPPED_LANGUAGES)
def test_a_shipped_catalog_translates_exactly_the_librarys_messages(language, library_keys):
    # This raises if a translation has other fields than its source.
    catalog = read_catalog(language, find_catalog_files(LIBRARY_DIRECTORY))

    assert {*catalog.messages, *catalog.plurals} == library_keys, "python3 build.py translations"


@pytest.mark.parametrize("language", SHIPPED_LANGUAGES)
def test_a_shipped_catalog_says_that_a_model_translated_it(language):
    text = (LIBRARY_DIRECTORY / "locales" / f"{language}.po").read_text("utf-8")

    assert "Model-translated" in text.partition("msgid")[0]


def test_extraction_covers_python_javascript_and_markup(library_keys):
    assert {"control\x04Left stick up", "Dismiss", "Fullscreen", "Paste a link"} <= library_keys


@pytest.mark.parametrize(
    "data",
    [
        VALID_ENTRIES.encode("utf-8-sig"),
        VALID_ENTRIES.replace("\n", "\r\n").encode(),
        VALID_ENTRIES.strip().encode(),
        (VALID_ENTRIES + '#, fuzzy\nmsgid "Quit"\nmsgstr ""\n').encode(),
    ],
    ids=["bom", "crlf", "no final newline", "empty fuzzy entry"],
)
def test_a_harmless_variation_gives_the_same_catalog(create_source, data):
    catalogs = compile_catalogs(create_source({"locales/it.po": data}))

    assert catalogs.by_language["it"]["messages"] == {"Use {action}": "Déclencher {action}"}


@pytest.mark.parametrize(
    ("entry", "expected_error"),
    [
        (b'msgid "Quit"\nmsgstr "Esci\n', "6: expected a comment"),
        (b'msgid "Quit"\nmsgtxt "Esci"\n', "6: expected a comment"),
        (b'msgid "Quit"\nmsgstr "Pi\xf9"\n', "6: this is not UTF-8"),
        (b'#, fuzzy\nmsgid "Quit"\nmsgstr "Esci"\n', "6: this entry is fuzzy"),
        (b'msgid "{action}!"\nmsgstr "{action.__class__}"\n', "5: msgstr has .{action.__class__}"),
        (b'msgid "{action}!"\nmsgstr "{action:>999999999}"\n', "5: msgstr has .{action:>9"),
        (b'msgid "{action}!"\nmsgstr "{azione}"\n', "5: msgstr has .{azione}., but msgid has {a"),
        (b'msgid "{action}!"\nmsgstr "Via"\n', "5: msgstr lacks the field {action}"),
        (b'msgid "{action}!"\nmsgstr "{action"\n', "5: msgstr has an unmatched"),
        (b'msgctxt "control"\nmsgstr "Spazio"\n', "6: expected msgid, not msgstr"),
        (b'msgid "Use {action}"\nmsgstr "{action}"\n# Next\n', "5: this msgid is also on line 2"),
        (PLURAL_ENTRY.encode(), r"5: msgstr\[\d\] is missing"),
    ],
)
def test_an_invalid_entry_stops_the_build_with_its_line(create_source, entry, expected_error):
    game = create_source({"locales/it.po": VALID_ENTRIES.encode() + entry})

    with pytest.raises(BuildError, match=rf"locales.it\.po:{expected_error}"):
        compile_catalogs(game)


def test_a_plural_expression_cannot_contain_python(create_source):
    header = 'msgid ""\nmsgstr "Plural-Forms: nplurals=1; plural=print(n);\\n"\n\n'

    with pytest.raises(BuildError, match="Plural-Forms is invalid"):
        compile_catalogs(create_source({"locales/it.po": header + PLURAL_ENTRY}))


def test_a_catalog_that_is_not_named_after_a_language_stops_the_build(create_source):
    with pytest.raises(BuildError, match=r"Italian\.po: name a catalog after its language"):
        compile_catalogs(create_source({"locales/Italian.po": VALID_ENTRIES}))


def test_an_invalid_catalog_of_a_game_without_inputframe_is_a_warning(create_source):
    catalogs = compile_catalogs(create_source({"main.py": "x = 1", "locales/it.po": "broken"}))

    assert tuple(catalogs.by_language) == SHIPPED_LANGUAGES
    assert "it.po:1: expected a comment" in catalogs.warnings[0]


def test_a_site_has_one_download_per_language_and_no_po_file(create_source):
    files = build_site(create_source({"locales/it.po": VALID_ENTRIES})).files

    languages = [json.loads(files[url])["language"] for url in files if url.startswith("language-")]
    (index_url,) = (url for url in files if url.startswith("index-"))
    archives = [
        unpack_archive(files[url]) for url in files if url.startswith(("game-", "library-"))
    ]
    archives.append(unpack_files(files[index_url], files))
    assert sorted(languages) == sorted([*SHIPPED_LANGUAGES, "it"])
    assert [name for archive in archives for name in archive if name.endswith(".po")] == []


def read_message_ids(game, language):
    text = (game.directory / "locales" / f"{language}.po").read_text("utf-8")
    return re.findall(r'^msgid "(.+)"', text, re.MULTILINE)


def test_the_command_lists_only_the_games_text_for_a_shipped_language(create_source):
    update_game_catalog(game := create_source(), "fr")

    assert read_message_ids(game, "fr") == ["New game", "One star", "High jump", "Shoot"]


def test_the_command_lists_the_librarys_text_for_a_new_language(create_source, library_keys):
    update_game_catalog(game := create_source(), "it")

    assert len(read_message_ids(game, "it")) == len(library_keys) + 4
    assert compile_catalogs(read_game(game.directory)).by_language["it"]["messages"] == {}


def test_the_command_keeps_existing_text_and_adds_each_message_once(create_source):
    game = create_source({"locales/fr.po": VALID_ENTRIES})

    summaries = [update_game_catalog(game, "fr") for _ in range(2)]

    assert (game.directory / "locales/fr.po").read_text("utf-8").startswith(VALID_ENTRIES)
    assert [summary.split()[-3] for summary in summaries] == ["4", "0"]


def test_the_command_rejects_a_language_that_is_not_a_tag(create_source):
    with pytest.raises(BuildError, match="LANG must be a tag"):
        update_game_catalog(create_source(), "../fr")


def test_the_command_lists_the_labels_of_a_controls_table(create_source):
    table = 'high_jump = "K_SPACE"\nfire = { key = "K_x", label = "Throw" }'
    settings = f"[tool.inputframe.controls]\n{table}"
    game = create_source({"main.py": "import pygame", "pyproject.toml": settings})
    update_game_catalog(game, "fr")

    assert read_message_ids(game, "fr") == ["High jump", "Throw"]


def test_the_command_reports_a_catalog_that_cannot_be_written(create_source):
    with pytest.raises(BuildError, match=r"fr\.po could not be written"):
        update_game_catalog(create_source({"locales": "A file, not a directory."}), "fr")
