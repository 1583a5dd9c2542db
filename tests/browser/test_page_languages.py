"""Tests for the language of the page, and of the game in it."""

import pytest
from playwright.sync_api import expect

from inputframe_web.site.output_directory import read_site

GAME = """
import asyncio
import inputframe

class Controls(inputframe.InputFrame):
    jump = inputframe.button("<Keyboard>/space")
    crash = inputframe.button("<Keyboard>/c")

async def main():
    async with inputframe.connect(Controls, language=LANGUAGE) as host:
        host.expose(state=lambda: [
            inputframe.get_language(),
            host.controls.prompt("jump").text,
            inputframe.translate_plural("One star", "{count} stars", 2),
        ])
        while not (await host.next_frame()).crash.pressed:
            pass
        raise ValueError("broken")

asyncio.run(main())
"""
MARKUP = "</script><img src=x onerror=alert(1)>"
DUTCH_CATALOG = f"""
msgid "Catch stars."
msgstr "Vang sterren."

msgid "Share"
msgstr "{MARKUP}"

msgid "One star"
msgid_plural "{{count}} stars"
msgstr[0] "Een ster"
msgstr[1] "{{count}} sterren"
"""
LIST_DOWNLOADS = "performance.getEntriesByType('resource').map(({name}) => name.split('/').at(-1))"


@pytest.fixture(scope="module")
def game_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("languages")
    (directory / "main.py").write_text(GAME.replace("LANGUAGE", "None"))
    (directory / "pyproject.toml").write_text('[project]\ndescription = "Catch stars."')
    (directory / "locales").mkdir()
    (directory / "locales" / "nl.po").write_text(DUTCH_CATALOG)
    return directory


@pytest.mark.parametrize(
    ("preferred", "fragment", "language", "prompt", "title"),
    [
        (["sv", "pt-BR", "en"], "", "pt", "Espaço", "Compartilhar"),
        (["en-GB", "fr"], "", "en", "Space", "Share"),
        (["fr"], "lang=ja", "ja", "スペース", "共有"),
    ],
)
def test_the_page_and_the_game_download_and_use_one_language(
    open_game, game_directory, preferred, fragment, language, prompt, title
):
    script = f"Object.defineProperty(navigator, 'languages', {{ value: {preferred} }})"

    game = open_game(game_directory, fragment=fragment, init_scripts=[script])

    downloads = [name for name in game.page.evaluate(LIST_DOWNLOADS) if "language-" in name]
    assert game.state()[:2] == [language, prompt]
    assert [name.split("-")[1] for name in downloads] == [language] * (language != "en")
    expect(game.page.locator("html")).to_have_attribute("lang", language)
    expect(game.page.locator("#share")).to_have_attribute("title", title)


def test_a_fixed_language_also_switches_the_page(open_game, create_game):
    game = open_game(create_game({"main.py": GAME.replace("LANGUAGE", "'fr'")}), locale="de")

    assert game.state()[:2] == ["fr", "Espace"]
    expect(game.page.locator("#fullscreen")).to_have_attribute("title", "Plein écran")


def test_a_games_own_language_needs_no_download_of_the_stock_library(open_game, game_directory):
    game = open_game(game_directory, locale="nl")

    assert game.state() == ["nl", "Space", "2 sterren"]
    assert "python_stdlib.zip" not in game.page.evaluate(LIST_DOWNLOADS)


def test_the_games_description_comes_from_its_catalog(open_game, game_directory):
    game = open_game(game_directory, locale="nl")

    expect(game.page.locator("#description")).to_have_text("Vang sterren.")


@pytest.mark.usefixtures("pygame_wheel")
def test_a_pygame_window_skips_a_language_that_its_font_lacks(open_game, create_game):
    source = "import pygame; pygame.display.set_mode((200, 100))" + GAME.replace("LANGUAGE", "None")

    game = open_game(create_game({"main.py": source}), locale="fr", fragment="lang=ja")

    assert game.state()[:2] == ["fr", "Espace"]


def test_markup_in_a_translation_stays_text(open_game, game_directory):
    game = open_game(game_directory, locale="nl")

    game.page.click("#share")

    expect(game.page.locator("#sharing-title")).to_have_text(MARKUP)
    expect(game.page.locator("img")).to_have_count(0)


def test_a_crash_is_translated_for_the_player_but_not_for_the_author(open_game, game_directory):
    game = open_game(game_directory, locale="de", paused=False, expect_error=True)

    game.page.keyboard.press("c")

    expect(game.page.locator("#heading")).to_have_text(
        "Das Spiel wurde wegen eines Fehlers beendet"
    )
    assert game.error.startswith("The game stopped with an error\nTraceback")


def test_a_replay_link_plays_in_its_recorded_language(open_game, game_directory):
    recording = open_game(game_directory, locale="fr")
    recording.step(5)

    viewer = open_game(url=recording.page.evaluate("inputframe.replayLink()"), locale="de")

    assert viewer.state()[:2] == ["fr", "Espace"]
    expect(viewer.page.locator("html")).to_have_attribute("lang", "de")


def test_a_load_error_is_translated_without_any_download(
    game_site, game_directory, serve_files, open_game
):
    url = serve_files({"index.html": read_site(game_site(game_directory))["index.html"]})

    game = open_game(url=url, locale="es", expect_error=True)

    expect(game.page.locator("#heading")).to_have_text("No se pudo cargar el juego")
    expect(game.page.locator("#reload")).to_have_text("Recargar")


def test_a_missing_catalog_starts_the_game_in_english(
    game_site, game_directory, serve_files, open_game
):
    files = read_site(game_site(game_directory))
    url = serve_files({name: data for name, data in files.items() if "language-" not in name})

    assert open_game(url=url, locale="fr").state()[:2] == ["en", "Space"]
