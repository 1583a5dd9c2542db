"""Tests for the choice of a language, a game's own catalogs, control names and replays."""

import subprocess
import sys

import pytest

import inputframe
from inputframe import Headless, Input, InputFrame, PadFamily, button, play_replay
from inputframe._model.controls import CATALOG, InputControl
from inputframe._model.labels import get_control_label
from inputframe._platform_api.drawing.null_painter import NullPainter
from inputframe._ui.text_fitting import wrap_text

GAME = """
    import asyncio
    import inputframe
    from inputframe import get_language, translate, translate_plural

    class Controls(inputframe.InputFrame):
        jump = inputframe.button("<Keyboard>/space")

    async def main():
        async with inputframe.connect(Controls, language=LANGUAGE) as host:
            host.expose(state=lambda: {
                "language": get_language(),
                "prompt": host.controls.prompt("jump").text,
                "greeting": translate("Hello, {name}", name="Ada"),
                "stars": [translate_plural("One star", "{count} stars", n) for n in (1, 2, 5)],
            })
            while True:
                await host.next_frame()

    asyncio.run(main())
"""
GREETING = 'msgid "Hello, {name}"\nmsgstr "%s, {name}"\n'
POLISH_STARS = """
    msgid "One star"
    msgid_plural "{count} stars"
    msgstr[0] "Jedna gwiazda"
    msgstr[1] "{count} gwiazdy"
    msgstr[2] "{count} gwiazd"
"""


class Controls(InputFrame):
    jump = button("<Keyboard>/space")


@pytest.fixture
def write_game(create_game):
    def write_game(files=(), language=None):
        return create_game({"main.py": GAME.replace("LANGUAGE", repr(language)), **dict(files)})

    return write_game


def get_state(game_directory, link=""):
    with Headless(game_directory, link=link) as game:
        return game.state()


@pytest.mark.parametrize(
    ("link", "language", "prompt"),
    [
        ("lang=fr", "fr", "Espace"),
        ("seed=1&lang=pt-BR", "pt", "Espaço"),
        ("lang=DE_at", "de", "Leertaste"),
        ("lang=ja", "ja", "スペース"),
        ("lang=xx", "en", "Space"),
        ("lang=../fr", "en", "Space"),
    ],
)
def test_a_link_selects_the_closest_language(write_game, link, language, prompt):
    state = get_state(write_game(), link)

    assert (state["language"], state["prompt"]) == (language, prompt)


def test_a_headless_run_ignores_the_system_locale(write_game, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr")

    assert get_state(write_game())["language"] == "en"


def test_the_environment_variable_applies_unless_the_link_has_a_language(write_game, monkeypatch):
    monkeypatch.setenv("INPUTFRAME_LANGUAGE", "es")

    assert [get_state(write_game(), link)["language"] for link in ("", "lang=de")] == ["es", "de"]


def test_a_fixed_language_overrides_the_link(write_game):
    assert get_state(write_game(language="fr"), "lang=de")["prompt"] == "Espace"


def test_a_fixed_language_without_a_catalog_is_an_error(write_game):
    with pytest.raises(ValueError, match=r"one of de, en, es, fr, ja, pt, not .it."):
        Headless(write_game(language="it"))


@pytest.mark.parametrize("path", ["locales/fr.po", "locales/fr/LC_MESSAGES/game.po"])
def test_a_games_catalog_extends_and_overrides_the_librarys(write_game, path):
    override = 'msgctxt "control"\nmsgid "Space"\nmsgstr "Barre"\n'

    state = get_state(write_game({path: GREETING % "Salut" + override}), "lang=fr")

    assert (state["greeting"], state["prompt"]) == ("Salut, Ada", "Barre")


def test_a_regional_catalog_extends_its_base_language(write_game):
    state = get_state(write_game({"locales/pt_BR.po": GREETING % "Oi"}), "lang=pt-br")

    assert (state["language"], state["greeting"], state["prompt"]) == ("pt-BR", "Oi, Ada", "Espaço")


def test_a_new_language_uses_its_own_plural_rule(write_game):
    state = get_state(write_game({"locales/pl.po": POLISH_STARS}), "lang=pl")

    assert state["stars"] == ["Jedna gwiazda", "2 gwiazdy", "5 gwiazd"]


def test_an_invalid_catalog_is_logged_and_the_game_runs_in_english(write_game, caplog):
    state = get_state(write_game({"locales/fr.po": GREETING % "{name.__class__}"}), "lang=fr")

    assert state["greeting"] == "Hello, Ada"
    assert "fr.po:1: msgstr has" in caplog.text


@pytest.mark.parametrize(("link", "prompt"), [("lang=fr", "Espace"), ("", "Space")])
def test_a_replay_plays_in_the_language_of_its_recording(write_game, monkeypatch, link, prompt):
    with Headless(write_game(), link=link) as game:
        game.step(130)
        replay = game.replay()
    monkeypatch.setenv("INPUTFRAME_LANGUAGE", "de")

    result = play_replay(write_game(), replay)

    assert (result.mismatch, result.checks, result.state["prompt"]) == (None, 2, prompt)


def test_two_open_games_each_keep_their_language(write_game):
    with Headless(write_game(), link="lang=fr") as first, Headless(write_game()) as second:
        first.step()
        second.step()

        assert [game.state()["prompt"] for game in (first, second)] == ["Espace", "Space"]


def test_the_language_is_english_after_a_game_closes(write_game):
    get_state(write_game(), "lang=fr")

    assert (inputframe.get_language(), Input(Controls).prompt("jump").text) == ("en", "Space")


def test_a_game_in_english_imports_neither_gettext_nor_babel(write_game):
    code = (
        f"import inputframe, sys; inputframe.Headless({str(write_game())!r}).close();"
        "print(sorted(sys.modules.keys() & {'babel', 'gettext', 'inputframe'}))"
    )

    output = subprocess.check_output([sys.executable, "-c", code], text=True)

    assert output.strip() == "['inputframe']"


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("<Gamepad>/leftStick/up", "Stick gauche vers le haut"),
        ("<Gamepad>/leftStick/x", "Stick gauche (axe X)"),
        ("<Joystick>/axis3/negative", "Axe 3 négatif"),
        ("<Keyboard>/numpad4", "Pavé 4"),
        ("<Keyboard>/home", "Début"),
        ("<Gamepad>/systemButton", "Home"),
    ],
)
def test_a_control_name_is_translated_as_a_whole(write_game, path, label):
    with Headless(write_game(), link="lang=fr") as game:
        assert game.controls.label(path).text == label


def test_every_control_has_a_label():
    controls = [InputControl(device, name) for device, names in CATALOG.items() for name in names]

    assert all(get_control_label(control, PadFamily.GENERIC, {}) for control in controls)


def test_the_mismatch_of_a_replay_in_another_language_is_in_english(write_game):
    with Headless(write_game(), link="lang=de") as game:
        game.step(2)
        replay = game.replay()
    changed_game = write_game({"locales/de.po": GREETING % "Hallo"})

    mismatch = play_replay(changed_game, replay).mismatch

    assert mismatch.startswith("The replay no longer matches the game: `greeting` has changed, so")


def test_japanese_wraps_without_losing_text_or_starting_a_line_with_punctuation():
    painter, text = NullPainter(), "ボタンを押して、「Space」キーを離してください。" * 3

    for width in range(90, 200, 7):
        lines = wrap_text(painter, text, width, 16)

        assert "".join(lines) == text
        assert max(painter.text_width(line, size=16) for line in lines) <= width
        assert not any(line[0] in "、。」ー" or line[-1] == "「" for line in lines)


def test_a_line_does_not_break_at_a_no_break_space():
    painter = NullPainter()
    width = painter.text_width("Quitter le jeu", size=16)

    assert wrap_text(painter, "Quitter le jeu\xa0?", width, 16) == ["Quitter le", "jeu\xa0?"]
