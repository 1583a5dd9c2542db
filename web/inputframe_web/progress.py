"""The callback type for progress reports."""

from collections.abc import Callable

#: Called at the start of each step with its description, which has no trailing period.
ProgressCallback = Callable[[str], object]
