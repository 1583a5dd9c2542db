"""Converts the arguments of `log_event` to JSON data of bounded size, without raising.

`convert_to_plain_data` does not apply: it has no limits, and it does not end on a cycle.
"""

import math
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

MAX_NAME_LENGTH = 80
MAX_STRING_LENGTH = 200
#: The limits of one event. The counts include nested values, and the characters of keys.
MAX_VALUE_COUNT = 64
MAX_CHARACTER_COUNT = 600
MAX_DEPTH = 4
_MAX_SAFE_INTEGER = 2**53


def convert_event_name(name: object) -> str:
    return _FieldConverter().convert_key(name) or "unnamed"


def convert_event_fields(fields: Mapping[str, object]) -> dict[str, Any]:
    """Return `fields` within the limits. An unsupported value becomes its type, as in `<Enemy>`."""
    return _FieldConverter().convert_items(fields.items(), depth=0)


class _FieldConverter:
    def __init__(self) -> None:
        self._value_count = self._character_count = 0

    @property
    def _is_full(self) -> bool:
        return self._value_count >= MAX_VALUE_COUNT or self._character_count >= MAX_CHARACTER_COUNT

    def convert_key(self, key: object) -> str:
        text = key if type(key) is str else str(self._convert_value(key, MAX_DEPTH))
        return self._truncate_text(text, MAX_NAME_LENGTH)

    def convert_items(self, items: Iterable[tuple[object, object]], depth: int) -> dict[str, Any]:
        converted = {}
        for key, value in items:
            if self._is_full:
                break
            converted[self.convert_key(key)] = self._convert_value(value, depth + 1)
        return converted

    def _convert_value(self, value: object, depth: int) -> Any:
        self._value_count += 1
        try:
            return self._convert_supported_value(value, depth)
        except Exception:  # The game's own methods, such as `__iter__`, may raise anything.
            return self._truncate_text(f"<{type(value).__name__}>", MAX_NAME_LENGTH)

    def _convert_supported_value(self, value: Any, depth: int) -> Any:
        if isinstance(value, Enum):
            value = value.value
        if getattr(value, "shape", None) == ():  # a NumPy scalar
            value = value.item()
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, str):
            return self._truncate_text(value, MAX_STRING_LENGTH)
        if isinstance(value, int) and abs(value) <= _MAX_SAFE_INTEGER:
            return int(value)
        if isinstance(value, int | float):
            return float(value) if math.isfinite(value) else None
        if depth >= MAX_DEPTH:
            raise ValueError(f"the value is nested over {MAX_DEPTH} deep")
        if isinstance(value, Mapping):
            return self.convert_items(value.items(), depth)
        if names := getattr(value, "__dataclass_fields__", None):
            return self.convert_items(((name, getattr(value, name)) for name in names), depth)
        # Reading an iterator would consume it, and only in the live run.
        if not hasattr(value, "__len__") or hasattr(value, "__next__"):
            raise TypeError("the value is not a collection")
        items = []
        for item in value:
            if self._is_full:
                break
            items.append(self._convert_value(item, depth + 1))
        return items

    def _truncate_text(self, text: str, max_length: int) -> str:
        text = text[:max_length].encode(errors="replace").decode()  # Replaces lone surrogates.
        self._character_count += len(text)
        return text
