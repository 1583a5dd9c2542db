"""Loads a JSON file into a named tuple whose annotations give each field's range."""

import json
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

Table = TypeVar("Table")


class DataError(ValueError):
    """Raised for an invalid data file. The message names the file, key and allowed values."""


class ValueRange(NamedTuple):
    """The interval from `low` to `high`. `low` is excluded if `is_low_exclusive` is true."""

    low: float
    high: float
    is_low_exclusive: bool = False

    def __str__(self) -> str:
        lower_bound = f"above {self.low}, up" if self.is_low_exclusive else f"from {self.low}"
        return f"{lower_bound} to {self.high}"

    def contains_value(self, value: float) -> bool:
        """Return whether `value` is between `low` and `high`."""
        return self.low <= value <= self.high and not (self.is_low_exclusive and value == self.low)


def load_table(table_type: type[Table], file_name: str, overrides_directory: Path | None) -> Table:
    """Return the data file `file_name`, parsed as `table_type`.

    Values in a file of the same name in `overrides_directory` override the default values.
    """
    table: Table = _read_table(table_type, Path(__file__).with_name(file_name), None)
    if overrides_directory and (overrides_directory / file_name).exists():
        table = _read_table(table_type, overrides_directory / file_name, table)
    return table


def _read_table(table_type: type, path: Path, defaults: object) -> Any:
    try:
        data = json.loads(path.read_text("utf-8-sig"), object_pairs_hook=_reject_duplicate_keys)
        return _parse_table(table_type, data, defaults, "")
    except (OSError, RecursionError, ValueError) as error:
        raise DataError(f"{path}: {error}") from None


def _reject_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"duplicate key {key}")
        data[key] = value
    return data


def _parse_table(table_type: type, data: object, defaults: object, prefix: str) -> object:
    fields = {_convert_to_camel_case(field): field for field in table_type.__annotations__}
    if not isinstance(data, dict):
        raise ValueError(f"{prefix.rstrip('.') or 'the top-level value'} must be an object")
    for key in data:
        if key not in fields:
            raise ValueError(f"unknown key {prefix}{key}; expected one of: {', '.join(fields)}")
    values = []
    for key, field in fields.items():
        annotation = table_type.__annotations__[field]
        value = getattr(defaults, field, None)
        if key in data and hasattr(annotation, "_fields"):
            value = _parse_table(annotation, data[key], value, f"{prefix}{key}.")
        elif key in data:
            value = _parse_number(annotation, data[key], prefix + key)
        elif value is None:
            raise ValueError(f"missing key {prefix}{key}")
        values.append(value)
    return table_type(*values)


def _parse_number(annotation: Any, value: Any, key: str) -> Any:
    (allowed_range,) = annotation.__metadata__
    number_type = annotation.__origin__
    if type(value) not in (int, number_type) or not allowed_range.contains_value(value):
        expected_type = "an integer" if number_type is int else "a number"
        raise ValueError(f"{key} must be {expected_type} {allowed_range}, got {json.dumps(value)}")
    return number_type(value)


def _convert_to_camel_case(field: str) -> str:
    first_word, *other_words = field.split("_")
    return first_word + "".join(word.title() for word in other_words)
