"""`FieldTable`, which lets playback name the field of the exposed state that differs.

A path is a sequence of `.name` for a field, `[]` for all items of a list, and `[*]` for the values
of all keys that are data. The state's own path is the empty string.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from zlib import crc32

#: No field is added after this many paths, and a later path is compared as a whole.
MAX_EXPANDED_PATHS = 256
#: Each expanded path may add a `[]` and a `[*]`.
MAX_PATHS = 3 * MAX_EXPANDED_PATHS
_MAX_EXPANDED_PATH_LENGTH = 160
_MAX_NAME_LENGTH = 64
_ITEMS = "[]"
_DATA = "[*]"
_SEGMENT_PATTERN = r"\.[A-Za-z_][A-Za-z0-9_]*|\[\*?\]"
_ABSENT = 0


class FieldTable:
    """The `paths` that the exposed state has had during a recording, with parents first."""

    def __init__(self, paths: Iterable[str] = ("",)) -> None:
        self.paths = list(paths)
        self._indexes = {path: index for index, path in enumerate(self.paths)}

    def compute_digests(self, state: object, *, add_paths: bool) -> bytes:
        """Return a digest of one byte for each path, which is too short to recover a text from.

        If `add_paths` is true, the new paths of `state` are first appended to `paths`.
        """
        columns: dict[str, list[Any]] = {"": [state]}
        digests = bytearray()
        for path in self.paths:  # `_expand_column` appends to this list.
            column = columns.pop(path, None)
            if column and self._is_expanded(path):
                column = self._expand_column(path, column, columns, add_paths)
            digests.append(compute_json_checksum(column) % 255 + 1 if column else _ABSENT)
        return bytes(digests)

    def remove_added_fields(self, value: Any, path: str = "") -> Any:
        """Return `value`, which is at `path`, without the fields that the recording never had."""
        if not isinstance(value, dict | list) or not self._is_expanded(path):
            return value
        if isinstance(value, list):
            return [self.remove_added_fields(item, path + _ITEMS) for item in value]
        result = {}
        for key, item in value.items():
            if self._has_field(path, key):
                result[key] = self.remove_added_fields(item, f"{path}.{key}")
            elif not self._is_added_field(path, key):
                result[key] = self.remove_added_fields(item, path + _DATA)
        return result

    def find_difference(self, state: object, expected: bytes) -> tuple[str, bool] | None:
        """Return the first field whose digest is not as `expected`, and whether `state` lacks it.

        Return None if that is the state as a whole, or if no digest differs.
        """
        table = FieldTable(self.paths[: len(expected)])
        actual = table.compute_digests(state, add_paths=False)
        differences = [
            (list(table._iterate_ancestor_indexes(path)), path, digest == _ABSENT)
            for path, digest, expected_digest in zip(table.paths, actual, expected, strict=False)
            if digest != expected_digest
        ]
        if not differences:
            return None
        _, path, is_absent = min(differences)
        name = re.sub(r"^\.|(\[\*?\])+$", "", path)
        return (name, is_absent and not path.endswith("]")) if name else None

    def _expand_column(
        self, path: str, column: list[Any], columns: dict[str, list[Any]], add_paths: bool
    ) -> list[Any]:
        """Put the children of the values in `column` into `columns`, and return what remains.

        That is each scalar, each list's length and each dict's data keys.
        """
        if {dict, list}.isdisjoint(map(type, column)):
            return column
        dicts = [value for value in column if type(value) is dict]
        keys = dict.fromkeys(chain.from_iterable(dicts))
        children = {}
        for key in keys:
            if add_paths and len(self.paths) < MAX_EXPANDED_PATHS and _is_source_name(key):
                self._add_path(f"{path}.{key}")
            if self._has_field(path, key):
                children[key] = [value[key] for value in dicts if key in value]
        columns |= {f"{path}.{key}": values for key, values in children.items()}
        items: list[Any] = []
        data_values: list[Any] = []
        remainders = []
        for value in column:
            if type(value) is list:
                items += value
                value = [len(value)]
            elif type(value) is dict:
                data_keys = sorted(value.keys() - children) if len(keys) > len(children) else []
                data_values += [value[key] for key in data_keys]
                value = {"": data_keys} if data_keys else {}
            remainders.append(value)
        for child_path, values in ((path + _ITEMS, items), (path + _DATA, data_values)):
            columns[child_path] = values
            if values and add_paths:
                self._add_path(child_path)
        return remainders

    def _add_path(self, path: str) -> None:
        if path not in self._indexes:
            self._indexes[path] = len(self.paths)
            self.paths.append(path)

    def _is_expanded(self, path: str) -> bool:
        index = self._indexes.get(path, MAX_EXPANDED_PATHS)
        return index < MAX_EXPANDED_PATHS and len(path) < _MAX_EXPANDED_PATH_LENGTH

    def _has_field(self, path: str, key: str) -> bool:
        return key.isidentifier() and f"{path}.{key}" in self._indexes

    def _is_added_field(self, path: str, key: str) -> bool:
        """Return whether `key`, which is not a recorded field of `path`, is a new field."""
        if path + _DATA in self._indexes:
            # In a full table, the recording treated further fields as data.
            return len(self.paths) < MAX_EXPANDED_PATHS and _is_source_name(key)
        return _is_source_name(key) or any(other.startswith(f"{path}.") for other in self.paths)

    def _iterate_ancestor_indexes(self, path: str) -> Iterator[int]:
        for segment in re.finditer(_SEGMENT_PATTERN, path):
            yield self._indexes.get(path[: segment.end()], 0)


def compute_json_checksum(data: object) -> int:
    """Return the CRC-32 of `data` as JSON with sorted keys."""
    return crc32(json.dumps(data, sort_keys=True).encode())


def is_valid_path_list(paths: object) -> bool:
    """Return whether `paths`, from a replay's header, is within the limits and safe to print."""
    return (
        isinstance(paths, list)
        and len(paths) <= MAX_PATHS
        and all(
            len(path) <= _MAX_EXPANDED_PATH_LENGTH + _MAX_NAME_LENGTH
            and re.fullmatch(f"({_SEGMENT_PATTERN})*", path)
            for path in paths
        )
    )


def _is_source_name(key: str) -> bool:
    """Return whether `key` is an identifier that was written in source code.

    CPython interns those, but not a string that was typed, parsed or formatted at run time.
    """
    if not (key.isidentifier() and key.isascii() and len(key) <= _MAX_NAME_LENGTH):
        return False
    return sys.intern(key[:1] + key[1:]) is key  # Interning a copy leaves `key` as it is.
