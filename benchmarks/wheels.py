"""Opens a pygame game with the scalar and the tuned wheel, side by side in one browser."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.browser import ServedGame, serve_directory
from inputframe_web.packages.pygame_wheel.provider import WHEEL_VARIABLE, build_wheel_from_source
from inputframe_web.packages.pygame_wheel.recipe import SCALAR, TUNED
from inputframe_web.site.assemble import build_site
from inputframe_web.site.output_directory import write_site
from inputframe_web.source.game import read_game

BROWSER_NAMES = ("chromium", "firefox")
VARIANT_NAMES = (SCALAR.name, TUNED.name)


@contextmanager
def serve_variants(game_directory: Path, browser_name: str) -> Iterator[ServedGame]:
    """Serve `game_directory` under each of `VARIANT_NAMES`, and start `browser_name`."""
    with tempfile.TemporaryDirectory() as site_directory:
        for variant in (SCALAR, TUNED):
            wheel = build_wheel_from_source(print, variant)
            with patch.dict(os.environ, {WHEEL_VARIABLE: str(wheel)}):
                site = build_site(read_game(game_directory))
            write_site(site.files, Path(site_directory, variant.name))
        with serve_directory(Path(site_directory), browser_name, is_isolated=True) as served_game:
            yield served_game
