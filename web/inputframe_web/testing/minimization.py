"""Shrinks the input that crashes a game, by delta debugging."""

import time
from collections.abc import Callable
from typing import NamedTuple

from inputframe_web.testing.random_input import TimedInput

#: A candidate runs this many more frames, since a change of input may delay the crash.
_MARGIN_FRAMES = 30


class InputCase(NamedTuple):
    """`inputs`, played for `frames` frames."""

    inputs: list[TimedInput]
    frames: int


class InputMinimizer:
    """Shrinks `case` until `time.monotonic` passes `deadline`.

    `reproduce_crash` returns the frame count at which a case gives the same crash, or else None.
    """

    def __init__(
        self, case: InputCase, reproduce_crash: Callable[[InputCase], int | None], deadline: float
    ) -> None:
        self.case = case
        self._reproduce_crash = reproduce_crash
        self._deadline = deadline
        self._rejected_inputs: set[tuple[TimedInput, ...]] = set()

    def minimize_case(self) -> bool:
        """Shrink `case`, and return whether that finished before the deadline."""
        try:
            self._try_inputs([])
            self._remove_controls()
            previous_case = None
            while self.case != previous_case:
                previous_case = self.case
                self._remove_chunks()
                self._shorten_inputs()
        except TimeoutError:
            return False
        return True

    def _remove_controls(self) -> None:
        """Try without each control, which removes much of a long case in few runs."""
        for path in sorted({timed_input.path for timed_input in self.case.inputs}):
            self._try_inputs(
                [timed_input for timed_input in self.case.inputs if timed_input.path != path]
            )

    def _remove_chunks(self) -> None:
        """Try without each half, then each quarter, and so on down to each input."""
        size = len(self.case.inputs)
        while size > 1:
            size = (min(size, len(self.case.inputs)) + 1) // 2
            start = 0
            while start < len(inputs := self.case.inputs):
                before, after = inputs[:start], inputs[start + size :]
                # Closing the gap too makes every later run shorter.
                gap = after[0].frame - inputs[start].frame if after else 0
                candidates = (before + _shift_inputs(after, gap), before + after)
                if not any(map(self._try_inputs, candidates)):
                    start += size

    def _shorten_inputs(self) -> None:
        """Try to turn each hold into a tap, and to remove the wait before each input."""
        index = 0
        while index < len(inputs := self.case.inputs):
            if inputs[index].duration > 1:
                tap = inputs[index]._replace(duration=1)
                self._try_inputs([*inputs[:index], tap, *inputs[index + 1 :]])
            before, after = self.case.inputs[:index], self.case.inputs[index:]
            free_frame = max(
                (timed_input.frame + timed_input.duration + 1 for timed_input in before), default=0
            )
            if after and after[0].frame > free_frame:
                self._try_inputs(before + _shift_inputs(after, after[0].frame - free_frame))
            index += 1

    def _try_inputs(self, inputs: list[TimedInput]) -> bool:
        """Make `inputs` the case if they reproduce the crash. Raises `TimeoutError`."""
        if inputs == self.case.inputs or tuple(inputs) in self._rejected_inputs:
            return False
        if time.monotonic() > self._deadline:
            raise TimeoutError
        frames = self._reproduce_crash(InputCase(inputs, self.case.frames + _MARGIN_FRAMES))
        if frames is None:
            self._rejected_inputs.add(tuple(inputs))
            return False
        self.case = InputCase(
            [timed_input for timed_input in inputs if timed_input.frame < frames], frames
        )
        return True


def _shift_inputs(inputs: list[TimedInput], frame_count: int) -> list[TimedInput]:
    return [timed_input._replace(frame=timed_input.frame - frame_count) for timed_input in inputs]
