"""Starting an unmodified game inside another program, such as a test."""

import asyncio
import runpy
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, chdir, contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inputframe._platforms.pygame_compat.sdl_stubs import use_dummy_drivers, use_virtual_clocks

if TYPE_CHECKING:
    from inputframe._platforms.project.game_layout import GameLayout

Game = Coroutine[Any, Any, object]
#: A game's `async def main`, or the path of its entry script or of its directory.
Main = Callable[[], Game] | str | PathLike[str]


class EntryPoint:
    """A game's main function or script.

    A script runs with the same working directory and `sys.path` entries as in the browser.
    """

    def __init__(self, main: Main) -> None:
        self._main = main if callable(main) else _find_layout(Path(main))
        self.game_directory = None if callable(self._main) else self._main.directory
        self._working_directory = (
            None if callable(self._main) else self._main.select_working_directory()
        )

    def use_game_directory(self) -> AbstractContextManager[object]:
        """Return a context manager that changes to the working directory of a script, if any."""
        return chdir(self._working_directory) if self._working_directory else nullcontext()

    @contextmanager
    def load_coroutine(self) -> Iterator[Game]:
        """Yield the game's coroutine.

        For a script, the coroutine is obtained by running the script up to its `asyncio.run` call.
        """
        start = nullcontext(self._main()) if callable(self._main) else _start_script(self._main)
        with use_dummy_drivers(), start as game, use_virtual_clocks():
            yield game


def _find_layout(path: Path) -> "GameLayout":
    # A site includes this module, but not the `project` package.
    from inputframe._platforms.project.game_layout import find_game_layout

    try:
        return find_game_layout(path)
    except ValueError as error:
        raise FileNotFoundError(str(error)) from None


@contextmanager
def _start_script(layout: "GameLayout") -> Iterator[Game]:
    script = layout.script
    directories = list(map(str, layout.import_directories))
    preloaded_modules = set(sys.modules)
    coroutines: list[Game] = []
    original_run = asyncio.run
    sys.path[:0] = directories
    try:
        asyncio.run = coroutines.append  # type: ignore[assignment]
        try:
            if module_name := layout.module_name:
                runpy.run_module(module_name, run_name="__main__", alter_sys=True)
            else:
                runpy.run_path(str(script), run_name="__main__")
        finally:
            asyncio.run = original_run
        if not coroutines:
            raise RuntimeError(f"{script} never calls asyncio.run")
        yield coroutines[0]
    finally:
        for directory in directories:
            sys.path.remove(directory)
        # Unload the game's modules, so that the next run starts with fresh module state.
        for name in set(sys.modules) - preloaded_modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            prefixes = tuple(
                f"{Path(directory, name.partition('.')[0])}{separator}"
                for directory in directories
                for separator in "./\\"
            )
            if not name.startswith("inputframe") and file.startswith(prefixes):
                del sys.modules[name]
