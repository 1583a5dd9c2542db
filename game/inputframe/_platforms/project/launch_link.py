"""Reads the link that a game was started with, outside a browser."""

import os
from pathlib import Path

from inputframe._model.text_decoding import read_optional_text
from inputframe._platforms.project.environment import LINK_VARIABLE


def read_launch_link() -> str:
    """Return the link that the game was started with, if any."""
    path = os.environ.get(LINK_VARIABLE)
    return read_optional_text(Path(path), "replace") if path else ""
