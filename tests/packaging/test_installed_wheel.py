import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pygame
import pytest

from inputframe_web.packages.pygame_wheel.release import build_release_wheel
from inputframe_web.serving.server import DevServer
from inputframe_web.site.output_directory import read_site

CHECKOUT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
MEDIA_GAME_SOURCE = """
    import asyncio, platform
    import pygame

    async def main():
        pygame.init()
        pygame.display.set_mode((64, 64))
        pixels = pygame.surfarray.array3d(pygame.image.load("chimp.webp"))
        samples = pygame.sndarray.array(pygame.mixer.Sound("house_lo.mp3"))
        platform.window.result = f"{pixels.shape} {pixels.sum()} {len(samples) // 44100} s"
        while True:
            await asyncio.sleep(0)

    asyncio.run(main())
"""


def install_wheel(wheel, directory):
    """Install `wheel` into a new environment in `directory`, and return its `inputframe` script."""
    venv.create(directory)
    python = directory / "bin/python"
    subprocess.check_output([*PIP, "--python", python, "install", "--no-deps", wheel])

    def evaluate_expression(expression):
        command = [python, "-c", f"import site, sys; print({expression})"]
        return subprocess.check_output(command, cwd=directory, text=True).strip()

    # Reuse this environment's dependencies to stay offline. The editable checkout is not included.
    site_packages = Path(evaluate_expression("site.getsitepackages()[0]"))
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert str(CHECKOUT / "game") not in evaluate_expression("sys.path")
    return directory / "bin/inputframe"


@pytest.mark.slow
def test_a_wheel_installed_elsewhere_builds_a_playable_driftlands(tmp_path, open_game):
    command = [*PIP, "wheel", "--no-deps", "--no-build-isolation", CHECKOUT]
    subprocess.check_output(command, cwd=tmp_path)
    inputframe = install_wheel(next(tmp_path.glob("*.whl")), tmp_path / "env")

    subprocess.check_output([inputframe, "build", "--out", "site"], cwd=tmp_path)

    with DevServer(read_site(tmp_path / "site")) as server:
        game = open_game(url=server.url)
        game.tap("Enter")
        assert game.state()["screen"] == "world"
        assert game.console_errors == []


@pytest.mark.slow
def test_the_release_wheel_builds_a_game_with_numpy_webp_and_mp3_from_an_empty_cache(
    pygame_wheel, tmp_path, create_game, open_game
):
    inputframe = install_wheel(build_release_wheel(tmp_path / "dist"), tmp_path / "env")
    game_directory = create_game({"main.py": MEDIA_GAME_SOURCE, "requirements.txt": "numpy"})
    for name in ("chimp.webp", "house_lo.mp3"):
        shutil.copy(Path(pygame.__file__).parent / "examples/data" / name, game_directory)
    image = pygame.image.load(game_directory / "chimp.webp")

    output = subprocess.check_output(
        [inputframe, "build", game_directory, "--out", tmp_path / "site"],
        env=os.environ | {"INPUTFRAME_CACHE": str(tmp_path / "cache")},
        stderr=subprocess.STDOUT,
        text=True,
    )

    assert "Emscripten" not in output
    with DevServer(read_site(tmp_path / "site")) as server:
        game = open_game(url=server.url)
        expected_sum = sum(pygame.image.tobytes(image, "RGB"))
        assert game.page.evaluate("result") == f"{(*image.size, 3)} {expected_sum} 7 s"
