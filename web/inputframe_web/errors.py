"""The build error type, and traceback output for the command line."""

import traceback
from pathlib import Path


class BuildError(Exception):
    """Raised when a command fails. The message names the file, the cause and the fix."""


def print_game_traceback(error: BaseException, script: Path) -> None:
    """Print the traceback of `error`, starting at the frame of the entry `script`."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_filename != str(script):
        entry = entry.tb_next
    traceback.print_exception(type(error), error, entry or error.__traceback__)
