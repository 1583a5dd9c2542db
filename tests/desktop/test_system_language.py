"""Tests for the language of a desktop window, from the locale and the installed fonts."""

import os
import subprocess
import sys

import pytest

GAME = """
    import asyncio, sys
    import inputframe
    from inputframe._platforms.pygame_rendering import text_rendering

    if "--no-fallback-fonts" in sys.argv:
        text_rendering._FALLBACK_FAMILIES = ()

    class Controls(inputframe.InputFrame):
        jump = inputframe.button("<Keyboard>/space")

    async def main():
        async with inputframe.connect(Controls):
            print(inputframe.get_language())

    asyncio.run(main())
"""


@pytest.fixture
def get_window_language(create_game, tmp_path):
    def run_game(*arguments, **variables):
        environment = os.environ | dict.fromkeys(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"), "")
        environment |= {"SDL_VIDEODRIVER": "dummy", "XDG_CONFIG_HOME": str(tmp_path), **variables}
        command = [sys.executable, create_game({"main.py": GAME}) / "main.py", *arguments]
        return subprocess.check_output(command, env=environment, text=True).split()[-1]

    return run_game


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANGUAGE": "sv:de:fr"}, "de"),
        ({"LANGUAGE": "en_GB:fr"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "INPUTFRAME_LANGUAGE": "es"}, "es"),
    ],
)
def test_a_window_uses_the_first_locale_with_a_catalog(get_window_language, variables, expected):
    assert get_window_language(**variables) == expected


@pytest.mark.parametrize(("locales", "expected"), [("ja", "en"), ("ja:fr", "fr")])
def test_a_language_without_a_font_is_skipped(get_window_language, locales, expected):
    assert get_window_language("--no-fallback-fonts", LANGUAGE=locales) == expected
