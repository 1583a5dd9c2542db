"""The `GameShell` of a desktop process."""

import logging
import os
from pathlib import Path

from inputframe._platform_api.game_shell import GameShell
from inputframe._platforms.project.environment import NEXT_LINK_VARIABLE


class ProcessShell(GameShell):
    """Writes the next link to a file and exits. The parent process then restarts the game."""

    def open_fragment(self, fragment: str) -> None:
        path = os.environ.get(NEXT_LINK_VARIABLE)
        if not path:
            logging.getLogger("inputframe").warning(
                "The game cannot restart: start it with `inputframe replay FILE --desktop`."
            )
            return
        Path(path).write_text(f"#{fragment}", encoding="utf-8")
        raise SystemExit
