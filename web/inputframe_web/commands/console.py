"""Console output and progress display for long-running commands."""

import time
from collections.abc import Callable
from typing import NoReturn, TypeVar

from rich.console import Console

from inputframe_web.progress import ProgressCallback

_Result = TypeVar("_Result")

# File names and error messages are user text, so markup is disabled.
console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def run_task_with_progress(task: Callable[[ProgressCallback], _Result]) -> _Result:
    """Call `task` with a callback that displays progress, and return the result of `task`."""
    if not console.is_terminal:
        return task(lambda step: console.print(f"{step}..."))
    with console.status("Starting", spinner="line") as status:
        return task(status.update)


def wait_for_interrupt() -> NoReturn:
    """Block until Ctrl+C raises `KeyboardInterrupt`."""
    while True:
        time.sleep(3600)  # On Windows, Ctrl+C does not interrupt a wait on a lock.
