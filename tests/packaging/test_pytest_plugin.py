import re
import subprocess
import sys
from pathlib import Path

import pytest

from inputframe import play_replay

DOCS_PATH = Path(__file__).parents[2] / "docs" / "testing.md"
EXAMPLE_FILES = dict(
    re.findall(r"```python\n# (\S+)\n(.*?)```", DOCS_PATH.read_text("utf-8"), re.DOTALL)
)


def run_pytest(game_directory, *arguments):
    command = [
        sys.executable,
        "-m",
        "pytest",
        f"--basetemp={game_directory.parent / 'temp'}",
        *arguments,
    ]
    return subprocess.run(command, cwd=game_directory, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_the_documented_example_passes_on_two_workers_that_share_a_build(create_game, tmp_path):
    output = run_pytest(create_game(EXAMPLE_FILES), "-n2")

    assert "3 passed" in output, output
    assert len(list((tmp_path / "temp").rglob("index.html"))) == 1


@pytest.mark.slow
def test_an_unchecked_crash_fails_the_test_and_saves_a_screenshot_and_a_replay(
    create_game,
):
    test_source = """
        def test_ignores_the_crash(open_game):
            game = open_game(paused=False)
            game.keyboard.press("Space")
            game.page.wait_for_selector("#notice")
    """
    main = EXAMPLE_FILES["main.py"].replace("frame.jump.pressed", "frame.jump.pressed and 1 / 0")
    game_directory = create_game({"main.py": main, "test_game.py": test_source})

    output = run_pytest(game_directory)

    assert "1 failed" in output, output
    assert "ZeroDivisionError" in output
    assert len(list(game_directory.glob("test-results/*/game-1.png"))) == 1
    with pytest.raises(ZeroDivisionError):
        play_replay(game_directory, *game_directory.glob("test-results/*/game-1.replay"))


def test_a_headless_test_requires_no_playwright_and_saves_a_replay_on_failure(create_game):
    test_source = """
        def test_wrong(headless):
            headless.tap("Space")
            assert headless.state() == {"jumps": 2}
    """
    game_directory = create_game({"main.py": EXAMPLE_FILES["main.py"], "test_game.py": test_source})

    output = run_pytest(game_directory, "-p", "no:playwright")

    assert "1 failed" in output, output
    assert play_replay(
        game_directory, *game_directory.glob("test-results/*/game-1.replay")
    ).state == {"jumps": 1}


def test_a_suite_that_opens_no_game_does_not_import_the_builder(create_game):
    test_source = """
        import sys

        def test_modules():
            assert "inputframe_web.testing" in sys.modules
            assert not {"aiohttp", "inputframe", "inputframe_web.site", "pygame"} & set(sys.modules)
    """

    assert "1 passed" in run_pytest(create_game({"test_plain.py": test_source}))
