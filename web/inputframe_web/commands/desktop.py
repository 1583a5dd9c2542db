"""Runs a game in a window, for `play --desktop` and `replay --desktop`."""

import os
import runpy
import sys
from importlib.util import find_spec

from inputframe._internal_api import (
    BUILD_VARIABLE,
    DIRECTORY_VARIABLE,
    WATCH_VARIABLE,
    GameLayout,
    RemapLayout,
    start_desktop_controls,
)
from inputframe_web.errors import BuildError, print_game_traceback
from inputframe_web.site.build_id import find_build_id


def run_game_on_desktop(layout: GameLayout, controls: RemapLayout | None = None) -> None:
    """Run the entry script of `layout` in this process, from the game's working directory.

    With `controls`, the game's pygame input is remapped.
    """
    needs_runner = layout.needs_pygame_zero_runner()
    if needs_runner and not find_spec("pgzero"):
        raise BuildError(
            f"{layout.script} is a Pygame Zero game. Run: pip install --no-deps pgzero"
        )
    os.environ[WATCH_VARIABLE] = "1"
    entry = layout.script.relative_to(layout.directory).as_posix()
    os.environ[BUILD_VARIABLE] = find_build_id(layout.directory, entry) or ""
    os.environ[DIRECTORY_VARIABLE] = str(layout.directory)
    os.chdir(layout.select_working_directory())
    sys.path[:0] = map(str, layout.import_directories)
    sys.argv = [str(layout.script)]
    end_session = None
    if controls and find_spec("pygame"):
        print(f"Press {controls.menu[0].rpartition('/')[2].upper()} in the game for its controls.")
        end_session = start_desktop_controls(controls, layout.directory)
    try:
        if needs_runner:
            sys.argv.insert(0, "pgzrun")
            runpy.run_module("pgzero", run_name="__main__")
        elif module_name := layout.module_name:
            runpy.run_module(module_name, run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(sys.argv[0], run_name="__main__")
    except Exception as error:
        print_game_traceback(error, layout.script)
        raise SystemExit(1) from None
    finally:
        if end_session:
            end_session()
