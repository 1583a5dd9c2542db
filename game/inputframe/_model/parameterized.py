"""The base class of the built-in processors and interactions."""

from collections.abc import Callable
from typing import Any

#: A function that takes a control's value, a float or a `Vec2`, and returns a new value.
Processor = Callable[[Any], Any]


class ParameterEqualityMixin:
    """A base class that derives equality and `repr` from the instance's public attributes."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _get_parameters(other) == _get_parameters(self)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        parameters = _get_parameters(self).items()
        arguments = (f"{name}={value!r}" for name, value in parameters if value is not None)
        return f"{type(self).__name__}({', '.join(arguments)})"


def _get_parameters(instance: object) -> dict[str, object]:
    return {name: value for name, value in vars(instance).items() if not name.startswith("_")}


def check_range(name: str, value: float, low: float = -1e9, high: float = 1e9) -> float:
    """Return `value` if `low <= value <= high`, or else raise `ValueError` for parameter `name`."""
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:g} to {high:g}, not {value!r}")
    return value
