"""Applies the page's patches of clocks, sleeps, timers and fonts to desktop pygame."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

import pygame.sysfont
from inputframe_test_hooks.inspection import GameInspector

from inputframe._internal_api import Clock, FrameFuture
from inputframe_headless.event_loop import PageEventLoop

if TYPE_CHECKING:
    from inputframe_pygame.scheduler import FrameScheduler


def create_scheduler(
    loop: PageEventLoop, inspector: GameInspector, launcher_directory: str
) -> tuple["FrameScheduler", Callable[[float, bool], float]]:
    """Return a scheduler that blocks in `loop`, and the function that begins each of its frames."""
    _import_launcher(loop, Path(launcher_directory))
    from inputframe_test_hooks.scheduler import SteppedScheduler

    callbacks: list[Callable[[float, bool], float]] = []
    # With `canSuspend`, the constructor would start a second stack, which this process lacks.
    page = SimpleNamespace(
        canSuspend=False,
        hasAwait=True,
        attachScheduler=callbacks.append,
        reportWaiting=lambda: None,
        expectReport=lambda: None,
    )
    SteppedScheduler.inspector = inspector
    scheduler = SteppedScheduler(page, lambda: None)
    page.canSuspend = scheduler.has_services = True
    return scheduler, callbacks[0]


def patch_pygame(scheduler: "FrameScheduler", font_directory: str) -> None:
    """Pace the game with `scheduler`, and give it only the system fonts in `font_directory`."""
    from inputframe_pygame import fonts, main_loop, timers

    main_loop.patch_main_loop(scheduler)
    timers.patch_timers(scheduler)
    for system in ("unix", "win32", "darwin"):
        vars(pygame.sysfont)[f"initsysfonts_{system}"] = dict
    vars(fonts).update(_INDEX_PATH=Path(font_directory, "index.json"))
    fonts.patch_system_fonts()
    vars(pygame.system).update(get_pref_path=_create_preferences_directory)


def _create_preferences_directory(org: str, app: str) -> str:
    """Replace `get_pref_path`, which ignores the environment on Windows and macOS."""
    directory = Path(os.environ["XDG_DATA_HOME"], org, app)
    directory.mkdir(parents=True, exist_ok=True)
    return f"{directory}{os.sep}"


def _import_launcher(loop: PageEventLoop, launcher_directory: Path) -> None:
    """Import the launcher's pacing, without the package's modules that need a page."""
    modules: dict[str, dict[str, Any]] = {
        "inputframe_pygame": {"__path__": [str(launcher_directory / "inputframe_pygame")]},
        "inputframe_clock": vars(sys.modules[Clock.__module__]),
        "inputframe_frame_future": {"FrameFuture": FrameFuture},
        "pyodide.ffi": {
            "can_run_sync": loop.can_run_sync,
            "run_sync": loop.run_sync,
            "create_proxy": lambda function: function,
        },
    }
    for name, attributes in modules.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(attributes)
    for name in ("main_loop", "timers"):  # Now, while `pygame.event.post` is still SDL's.
        import_module(f"inputframe_pygame.{name}")

    del sys.modules["pyodide.ffi"]  # A game may import it to detect a browser.
