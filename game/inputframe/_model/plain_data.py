"""Functions that convert frames and game state to JSON-serializable data for tests and replays."""

import json
from collections.abc import Mapping, Set
from enum import Enum
from typing import Any

from inputframe._model.states import BUTTON_FIELDS, ButtonState
from inputframe._model.vec2 import Vec2

_SCALAR_TYPES = frozenset((str, int, float, bool, type(None)))
_SEQUENCE_TYPES = frozenset((list, tuple, Vec2))


def convert_to_plain_data(value: Any) -> Any:
    """Recursively convert `value` (a frame, button, vector, enum or collection) to JSON data."""
    value_type = type(value)
    if value_type in _SCALAR_TYPES:
        return value
    if value_type in _SEQUENCE_TYPES:
        return [convert_to_plain_data(item) for item in value]
    if value_type is dict:
        return {
            key if type(key) is str else str(convert_to_plain_data(key)): convert_to_plain_data(
                item
            )
            for key, item in value.items()
        }
    converted = _convert_to_builtin(value)
    return value if converted is value else convert_to_plain_data(converted)


def _convert_to_builtin(value: Any) -> Any:
    if isinstance(value, Enum):
        return value._value_
    if isinstance(value, ButtonState):
        return {name: getattr(value, name) for name in BUTTON_FIELDS}
    if hasattr(type(value), "__asset_options__"):  # a frame, whose module imports this one
        return value.to_data()
    if hasattr(value, "_asdict"):
        return value._asdict()
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        # Sorted, because set iteration order differs between runs.
        return sorted(
            map(convert_to_plain_data, value), key=lambda item: json.dumps(item, sort_keys=True)
        )
    if isinstance(value, str | int | float):
        return value
    if hasattr(value, "tolist"):  # `array.array`, and NumPy's arrays and scalars
        return value.tolist()
    # Such as `deque`, `bytes`, and pygame's `Vector2` and `Rect`.
    return list(value) if hasattr(value, "__len__") and hasattr(value, "__getitem__") else value
