"""Plays a replay in a window. The game runs in a child process, so that it can start again."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from inputframe._internal_api import LINK_VARIABLE, NEXT_LINK_VARIABLE, GameLayout
from inputframe_web.commands.desktop import run_game_on_desktop
from inputframe_web.errors import BuildError


def play_link_in_window(link: str, layout: GameLayout) -> int:
    """Run the game of `layout` with `link`, and again with each link that the viewer opens.

    Return the last run's exit status.
    """
    command = [sys.executable, "-P", "-m", __name__, str(layout.directory), layout.entry]
    with tempfile.TemporaryDirectory() as directory:
        link_file, next_link_file = Path(directory, "link"), Path(directory, "next-link")
        link_file.write_text(link, encoding="utf-8")
        variables = {LINK_VARIABLE: str(link_file), NEXT_LINK_VARIABLE: str(next_link_file)}
        while True:
            status = subprocess.run(command, env=os.environ | variables, check=False).returncode
            if not next_link_file.exists():
                return status
            next_link_file.replace(link_file)


if __name__ == "__main__":
    try:
        run_game_on_desktop(GameLayout(Path(sys.argv[1]), sys.argv[2]))
    except BuildError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)  # The parent process receives the same signal, and reports it.
