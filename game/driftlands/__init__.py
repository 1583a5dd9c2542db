"""Implements Driftlands, an island survival game that demonstrates the inputframe API."""

from inputframe import Tunable

#: Multipliers that a URL fragment can set, as in `#tune.daylight=0.5&tune.creatures=2`.
TUNABLES = {"daylight": Tunable(1, 0.1, 4), "creatures": Tunable(1, 0, 10)}
