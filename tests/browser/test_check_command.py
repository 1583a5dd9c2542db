"""Tests for `inputframe check` on a game."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error as PlaywrightError

from inputframe_web.testing.game_monitor import GameMonitor, GameStoppedError

pytestmark = [pytest.mark.usefixtures("pygame_wheel"), pytest.mark.only_browser("chromium")]

INPUTFRAME = Path(sys.executable).with_name("inputframe")
SCRIPT = """
import pygame

pygame.init()
pygame.display.set_mode((64, 48))
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            pygame.image.load("art/missing.png")
        while event.type == pygame.KEYDOWN:
            pass
    pygame.display.flip()
"""
#: The page's own listener hangs, so that the browser never acknowledges the key.
HANGING_LISTENER = """
import js
js.eval("addEventListener('keydown', () => { while (true); })")
"""
FAILING_CALLBACK = """
import asyncio
asyncio.get_event_loop().call_soon(divmod, 1, 0)
"""


def run_check(path, screenshot_path, input_text="5"):
    command = [INPUTFRAME, "check", path, "--input", input_text]
    command += ["--seconds", "0.1", "--timeout", "8", "--screenshot", screenshot_path]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=90)


@pytest.mark.parametrize(
    ("prelude", "input_text", "expected_status", "expected_texts"),
    [
        ("", "5", 0, ["OK: ", "Frame cost: median"]),
        ("", "0.5,0.5", 1, ["FileNotFoundError", "Missing file: art/missing.png"]),
        ("", "Enter", 1, ["the game hangs"]),
        (HANGING_LISTENER, "Enter", 1, ["the game hangs"]),
        (FAILING_CALLBACK, "5", 0, ["OK: ", "ZeroDivisionError"]),
    ],
    ids=["success", "exception", "hang-in-frame", "hang-in-input", "logged-exception"],
)
@pytest.mark.slow
def test_check_reports_the_outcome_of_the_input_with_a_screenshot(
    create_game, tmp_path, prelude, input_text, expected_status, expected_texts
):
    screenshot_path = tmp_path / "shot.png"
    directory = create_game({"snake.py": prelude + SCRIPT})

    result = run_check(directory, screenshot_path, input_text)

    assert result.returncode == expected_status, result.stderr
    assert [text for text in expected_texts if text not in result.stdout] == []
    assert screenshot_path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_check_plays_the_game_at_a_pyw_path(create_game, tmp_path):
    result = run_check(create_game({"snake.pyw": SCRIPT}) / "snake.pyw", tmp_path / "shot.png")

    assert result.returncode == 0, result.stderr
    assert "frames ran with no exception" in result.stdout


@pytest.mark.slow
def test_the_built_in_font_is_not_reported_as_missing(create_game, tmp_path):
    prelude = "import pygame\npygame.font.init()\npygame.font.Font('freesansbold.ttf', 12)"

    result = run_check(create_game({"main.py": prelude + SCRIPT}), tmp_path / "shot.png", "0.5,0.5")

    missing_lines = [line for line in result.stdout.splitlines() if line.startswith("Missing")]
    assert missing_lines == ["Missing file: art/missing.png"]


def test_a_renderer_crash_during_startup_is_recorded_as_an_error(game_browser):
    def crash_renderer(page):
        with suppress(PlaywrightError):
            page.goto("chrome://crash")

    with game_browser.new_page() as page:
        monitor = GameMonitor(page, timeout_seconds=30)
        page.once("load", crash_renderer)

        with pytest.raises(GameStoppedError):
            monitor.start_game("data:text/html,", timeout_seconds=30)

    assert monitor.errors == ["The browser's renderer crashed."]
