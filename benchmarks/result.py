"""`BenchmarkResult`, the data for one row of the results table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BenchmarkResult:
    """One benchmark measurement. The goal is met if `goal` is None or `result <= goal`.

    `result` is a ratio to a peer timed in the same run, unless `unit` is set. `details` holds the
    underlying values, such as "1.2 µs against gamekit's 2.3 µs".
    """

    label: str
    goal: float | None
    result: float
    details: str
    unit: str = ""

    @property
    def is_goal_met(self) -> bool:
        """Whether `goal` is None or `result` is at most `goal`."""
        return self.goal is None or self.result <= self.goal
