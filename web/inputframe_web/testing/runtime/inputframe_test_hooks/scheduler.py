"""`SteppedScheduler`, with which a game's run does not depend on real time."""

import asyncio
from collections.abc import Callable
from typing import Any, ClassVar

from inputframe_pygame.scheduler import FrameScheduler

from inputframe_test_hooks.inspection import GameInspector
from inputframe_test_hooks.virtual_time import install_virtual_clocks

#: The duration that each flip, poll or tick of the game counts for, in place of its real one.
_CALL_SECONDS = 1e-4


class SteppedScheduler(FrameScheduler):
    """Replaces the clocks and `asyncio.sleep` on construction, before the page's own patches."""

    inspector: ClassVar[GameInspector]

    def __init__(self, page: Any, on_first_wait: Callable[[], None]) -> None:
        install_virtual_clocks(lambda: self.now)
        vars(asyncio).update(sleep=self._sleep_for_frames)
        self._call_count = 0
        super().__init__(page, on_first_wait)

    def get_busy_seconds(self) -> float:
        self._call_count += 1
        return self._call_count * _CALL_SECONDS

    def get_current_time(self) -> float:
        return self.now

    def record_resumption(self) -> None:
        self._call_count = 0

    def report_waiting(self) -> None:
        if self.thread_id is None:
            self.inspector.capture_stack()
        super().report_waiting()

    def _advance_time(self, seconds: float, is_stepping: bool) -> float:
        # A page runs the first frame by itself, and that frame must follow the same rules.
        return super()._advance_time(seconds, True)

    async def _sleep_for_frames(self, delay: float) -> None:
        deadline = self.now + delay
        await self.wait_for_task_frame()
        while not self.is_due(deadline):
            await self.wait_for_task_frame()
