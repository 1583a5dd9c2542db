"""A future that resumes its task synchronously, so that a game runs inside the frame callback."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context
from typing import Any, Self


class FrameFuture(asyncio.Future[float]):
    """Runs its callbacks in `resume_task`, instead of scheduling them for the next loop iteration.

    That iteration runs after the browser has painted, which would add a frame of latency.
    """

    _done_callbacks: tuple[tuple[Callable[[Any], object], Context], ...] = ()

    def add_done_callback(
        self, fn: Callable[[Self], object], /, *, context: Context | None = None
    ) -> None:
        if self.done():
            super().add_done_callback(fn, context=context)
        else:
            self._done_callbacks += ((fn, copy_context() if context is None else context),)

    def remove_done_callback(self, fn: Callable[[Self], object], /) -> int:
        previous_count = len(self._done_callbacks)
        self._done_callbacks = tuple(entry for entry in self._done_callbacks if entry[0] != fn)
        return previous_count - len(self._done_callbacks)

    def cancel(self, msg: Any = None) -> bool:
        if not super().cancel(msg):
            return False
        for callback, context in self._done_callbacks:
            self.get_loop().call_soon(callback, self, context=context)
        return True

    def resume_task(self, seconds: float) -> None:
        """Set the result to `seconds`, and run the waiting task up to its next await.

        This method must be called from outside any task.
        """
        self.set_result(seconds)
        for callback, context in self._done_callbacks:
            context.run(callback, self)
