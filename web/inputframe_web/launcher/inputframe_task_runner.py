"""Replaces `asyncio.run`, since the page's event loop is always running."""

import asyncio
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager, suppress
from contextvars import ContextVar
from typing import Any

from pyodide.ffi import can_run_sync, run_sync

#: True in the tasks that run beside the game, which neither keep it running nor end with it.
is_service_task = ContextVar("is_service_task", default=False)


class TaskRunner:
    """Runs a game's script, and raises `SystemExit` in `report_outcome` when the game has ended.

    `asyncio.run` blocks if the stack can be suspended. Otherwise it starts a task and returns.
    """

    def __init__(
        self,
        report_outcome: Callable[[], AbstractContextManager[None]],
        on_started: Callable[[], None],
    ) -> None:
        self._report_outcome = report_outcome
        self._on_started = on_started
        self._is_script_running = False
        self._background_tasks: list[asyncio.Task[None]] = []

    @property
    def is_main_running(self) -> bool:
        """Whether the script, or a coroutine that it passed to `asyncio.run`, has yet to end."""
        return self._is_script_running or not all(task.done() for task in self._background_tasks)

    def run_script(self, script: Callable[[], None]) -> None:
        """Patch `asyncio.run`, and call `script`, the body of the entry module."""
        vars(asyncio)["run"] = self._run_coroutine
        self._is_script_running = True
        try:
            script()
        except SystemExit:
            if not self._background_tasks:  # Otherwise it was meant to follow their end.
                raise
        finally:
            self._is_script_running = False
        self._on_started()
        if _list_game_tasks():
            return
        # As the interpreter does on exit. These callbacks stop the workers of thread pools.
        for callback in reversed(vars(threading)["_threading_atexits"]):
            callback()
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
        sys.exit()

    def _run_coroutine(self, main: Coroutine[Any, Any, object], **options: object) -> object:
        self._on_started()
        if can_run_sync():
            return _block_on_coroutine(main)
        task = asyncio.get_event_loop().create_task(self._run_in_background(main))
        self._background_tasks.append(task)
        _defer_pygame_quit()
        return None

    async def _run_in_background(self, main: Coroutine[Any, Any, object]) -> None:
        with self._report_outcome():
            await main
            sys.exit()


def _list_game_tasks() -> set[asyncio.Task[Any]]:
    tasks: set[Any] = asyncio.all_tasks()
    return {task for task in tasks if not task.get_context().get(is_service_task)}


def _block_on_coroutine(main: Coroutine[Any, Any, object]) -> object:
    """Return the result of `main` or raise its exception, and cancel the tasks that it left."""
    earlier_tasks = _list_game_tasks()

    async def capture_outcome() -> tuple[object, BaseException | None]:
        # A task that raises SystemExit would pass it to the page's event loop.
        try:
            return await main, None
        except BaseException as error:
            return None, error

    result, error = run_sync(capture_outcome())
    if remaining_tasks := _list_game_tasks() - earlier_tasks:
        for task in remaining_tasks:
            task.cancel()
        run_sync(asyncio.wait(remaining_tasks))
    if error:
        raise error
    return result


def _defer_pygame_quit() -> None:
    """Ignore `pygame.quit` until the script ends, since the game has not run yet."""
    with suppress(KeyError):
        namespace = vars(sys.modules["pygame"])
        asyncio.get_event_loop().call_soon(namespace.update, {"quit": namespace["quit"]})
        namespace["quit"] = lambda: None
