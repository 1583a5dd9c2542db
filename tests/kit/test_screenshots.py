"""Tests for the comparison of screenshots with baselines."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from inputframe_web.testing import GameError

GAME = Path(__file__).parent / "games/catcher"
PAINTER_SOURCE = """
    import asyncio
    import inputframe

    class Controls(inputframe.InputFrame):
        go = inputframe.button("<Keyboard>/space")

    async def main():
        async with inputframe.connect(Controls) as host:
            while True:
                await host.next_frame()
                host.painter.rect(0, 0, 20, 20, "#ff0000")

    asyncio.run(main())
"""


@pytest.fixture
def game(open_headless, tmp_path):
    game = open_headless(GAME)
    game.artifact_settings = game.artifact_settings._replace(
        baseline_directory=tmp_path, output_directory=tmp_path / "results"
    )
    (tmp_path / "start.png").write_bytes(game.screenshot())
    return game


def test_a_missing_baseline_fails_until_the_option_writes_it_beside_the_test(create_game):
    test_source = "def test_title(headless):\n    headless.assert_screenshot('title')"
    directory = create_game(
        {"main.py": (GAME / "main.py").read_text(), "tests/test_title.py": test_source}
    )

    def run_pytest(*arguments):
        command = [sys.executable, "-m", "pytest", "-p", "no:playwright", *arguments]
        return subprocess.run(command, cwd=directory, capture_output=True, text=True).stdout

    assert "1 passed" in run_pytest("--update-screenshots")
    assert not (directory / "test-results").exists()
    (directory / "tests/screenshots/title.png").unlink()
    output = run_pytest()
    assert "'title' has no baseline" in output
    assert "run pytest with --update-screenshots" in output


def test_a_difference_fails_and_leaves_the_actual_image_and_a_diff(game, tmp_path):
    game.assert_screenshot("start")
    game.evaluate("screen.fill('red', (100, 110, 4, 3))")

    with pytest.raises(AssertionError, match="in 12 pixels"):
        game.assert_screenshot("start")

    actual, diff = (
        Image.open(tmp_path / f"results/start-{kind}.png") for kind in ("actual", "diff")
    )
    assert actual.getpixel((100, 110)) == (255, 0, 0)
    assert (12, (255, 0, 255)) in diff.convert("RGB").getcolors()
    game.assert_screenshot("start", tolerance=12 / (160 * 120))


def test_the_threshold_applies_to_each_channel(game):
    game.evaluate("screen.fill((0, 0, 9), special_flags=pygame.BLEND_RGB_SUB)")

    game.assert_screenshot("start", threshold=9)
    with pytest.raises(AssertionError, match="differs"):
        game.assert_screenshot("start", threshold=8)


def test_an_unusable_baseline_or_name_is_explained(game, tmp_path):
    Image.new("P", (8, 6)).save(tmp_path / "small.png")
    (tmp_path / "text.png").write_text("version https://git-lfs")

    with pytest.raises(AssertionError, match="is 160x120, but its baseline is 8x6"):
        game.assert_screenshot("small")
    with pytest.raises(AssertionError, match="not an image"):
        game.assert_screenshot("text")
    with pytest.raises(ValueError, match="name must"):
        game.assert_screenshot("../start")


def test_a_painter_game_has_pixels_only_in_a_browser(
    open_game, open_headless, create_game, tmp_path
):
    directory = create_game({"main.py": PAINTER_SOURCE})
    (tmp_path / "canvas.png").write_bytes(open_game(directory).screenshot())

    assert Image.open(tmp_path / "canvas.png").getpixel((5, 5))[:3] == (255, 0, 0)
    with pytest.raises(GameError, match="use the `game` fixture"):
        open_headless(directory).screenshot()


def test_the_documented_tests_of_an_unchanged_game_pass(open_headless, tmp_path):
    docs = (Path(__file__).parents[2] / "docs/testing.md").read_text("utf-8")
    examples = re.findall(r"```python\n(def (test_\w+).*?)```", docs, re.DOTALL)
    game = open_headless(GAME)
    game.artifact_settings = game.artifact_settings._replace(
        baseline_directory=tmp_path, should_update_baselines=True
    )

    assert len(examples) == 3
    for source, name in examples:
        exec(f"{source}\n{name}(game)", {"game": game})
    assert (tmp_path / "title.png").exists()
