"""Regenerate driftlands.png. Run `python -m docs.images.make_picture` from the repository root."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from benchmarks.browser import serve_game
from PIL import Image

import driftlands
from inputframe_web.testing import GamePage

IMAGE_DIRECTORY = Path(__file__).parent


def capture_screenshot() -> bytes:
    """Run the game in docs/images/scene in Chromium, and return a PNG screenshot of a strike."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        game_directory = shutil.copytree(
            IMAGE_DIRECTORY / "scene", Path(temporary_directory, "game")
        )
        shutil.copytree(Path(driftlands.__file__).parent, game_directory / "driftlands")
        with serve_game(game_directory) as served_game:
            game = GamePage(served_game.browser.new_page(viewport={"width": 1200, "height": 630}))
            game.goto(f"{served_game.url}#seed=7")
            game.tap("Enter")
            game.mouse.click(680, 335)
            game.step(8)
            return game.page.screenshot(style="#toolbar { display: none }")


def main() -> None:
    """Write driftlands.png, dithered to 256 colours to reduce the file size."""
    image = Image.open(BytesIO(capture_screenshot())).convert("RGB")
    palette = image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    image.quantize(palette=palette).save(IMAGE_DIRECTORY / "driftlands.png", optimize=True)


if __name__ == "__main__":
    main()
