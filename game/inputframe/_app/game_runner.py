"""Runs an unchanged game on a given platform, inside another program such as a test."""

import asyncio
from collections.abc import Collection
from contextlib import AbstractContextManager, ExitStack
from contextvars import copy_context
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from inputframe._app.platform_selection import platform_factory, runner_game_directory
from inputframe._platform_api.platform import Platform
from inputframe._platforms.pygame_compat.entry_point import EntryPoint, Main
from inputframe._platforms.pygame_compat.nested_loop import suspend_running_loop

P = TypeVar("P", bound=Platform)


class GameRunner(Generic[P]):
    """Runs `main` as a task on a private event loop, with `connect` using `platform`."""

    def __init__(self, main: Main, platform: P) -> None:
        self.platform = platform
        self._entry_point = EntryPoint(main)
        self._background_errors: list[Exception] = []
        self._tasks: WeakSet[asyncio.Task[Any]] = WeakSet()
        context = copy_context()
        context.run(platform_factory.set, lambda: platform)
        context.run(runner_game_directory.set, self._entry_point.game_directory)
        with self._entry_point.use_game_directory(), ExitStack() as cleanup:
            coroutine = cleanup.enter_context(self._entry_point.load_coroutine())
            self._loop = asyncio.new_event_loop()
            cleanup.callback(self._close_loop)
            self._loop.set_exception_handler(self._handle_background_error)
            self._loop.set_task_factory(self._create_task)
            self._task = self._loop.create_task(coroutine, context=context)
            self._task.add_done_callback(self._stop_loop)
            self._cleanup = cleanup.pop_all()

    @property
    def has_ended(self) -> bool:
        return self._task.done()

    def use_game_directory(self) -> AbstractContextManager[object]:
        """Return a context manager that sets the working directory for `run_event_loop`."""
        return self._entry_point.use_game_directory()

    def run_event_loop(self) -> None:
        """Run until the platform stops the loop or the game ends. Raises the game's exception."""
        with suspend_running_loop():
            self._loop.run_forever()
        if self._task.done():
            self._task.result()
        self.raise_background_error()

    def raise_background_error(self) -> None:
        """Raise the oldest unhandled exception of a task or a callback, if there is one."""
        if self._background_errors:
            raise self._background_errors.pop(0)

    def collect_task_errors(self) -> None:
        """Treat each task's exception that the game has not retrieved as a background error."""
        for task in tuple(self._tasks):
            if task.done():
                # asyncio reports such an exception only when it finalizes the task, which a
                # reference to the task would postpone until the end of the process.
                task.__del__()

    def close(self) -> None:
        """Cancel the game's task, wait for pending saves, and revert the startup patches."""
        with self.use_game_directory():
            self._cleanup.close()

    def _create_task(
        self, loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any
    ) -> asyncio.Task[Any]:
        task = asyncio.Task(coroutine, loop=loop, **options)
        self._tasks.add(task)
        return task

    def _stop_loop(self, _: object) -> None:
        self._loop.stop()

    def _handle_background_error(
        self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]
    ) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and not loop.is_closed():
            self._background_errors.append(error)
            loop.stop()
        elif error is None or isinstance(error, Exception):
            loop.default_exception_handler(context)

    def _close_loop(self) -> None:
        with suspend_running_loop():
            # The game is first, since its exit waits for a task that saves the settings.
            self._cancel_tasks({self._task})
            self._loop.call_soon(self._loop.stop)
            self._loop.run_forever()
            while tasks := asyncio.all_tasks(self._loop):
                self._cancel_tasks(tasks)
        self._loop.close()

    def _cancel_tasks(self, tasks: Collection[asyncio.Task[Any]]) -> None:
        for task in tasks:
            task.cancel()
            task.add_done_callback(self._stop_loop)
        while not all(task.done() for task in tasks):
            self._loop.run_forever()
