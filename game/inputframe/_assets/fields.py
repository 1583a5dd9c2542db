"""`FieldReader`, which reads typed fields from a parsed Unity or Vixen asset file."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._model.asset import ActionKind, ActionMap
from inputframe._model.spelling import (
    BOOLEAN_SPELLINGS,
    find_closest_name,
    format_value,
    is_likely_typo,
    normalize_name,
    suggest_name,
)

T = TypeVar("T")
ACTION_OPTION_KEYS = (
    "label protected linkedTo formerNames preferences secondary needsHold sideLabels"
    " processors interactions"
)
MAP_KEYS = "name actions priority consumes rebindable exclusiveGroup"


class LocatedMapping(dict[str, Any]):
    """A parsed mapping. `line` is the source line number at which the mapping starts."""

    line = 0


class FieldReader:
    """Reads typed fields from one object of an asset file. `keys` are case-insensitive.

    Type errors are added to `diagnostics`.
    """

    def __init__(
        self, data: object, location: str, diagnostics: DiagnosticCollector, keys: str
    ) -> None:
        self.location = f"line {data.line}" if isinstance(data, LocatedMapping) else location
        self._diagnostics = diagnostics
        if not isinstance(data, dict):
            diagnostics.add_error(location, f"expected an object, not {_describe_value(data)}")
            data = {}
        self._data = {key.casefold(): value for key, value in data.items()}
        known_keys = keys.casefold().split()
        for key in data:
            if key.casefold() not in known_keys:
                self._report_unknown_key(key, keys.split())

    def _report_unknown_key(self, key: str, known_keys: list[str]) -> None:
        diagnostics = self._diagnostics
        diagnostics.record_unknown_name(self.location, key)
        closest_name = find_closest_name(key, known_keys)
        # Both editors ignore unknown keys, so only a likely typo is an error.
        if (
            is_likely_typo(key, closest_name)
            and normalize_name(str(closest_name)) not in self._data
        ):
            diagnostics.add_error(
                self.location, f"unknown key {format_value(key)}; did you mean {closest_name!r}?"
            )
        elif not diagnostics.is_lenient:
            diagnostics.add_warning(self.location, f"ignored: unknown key {format_value(key)}")

    def has_key(self, key: str) -> bool:
        return key.casefold() in self._data

    def get_string(self, key: str) -> str:
        return self._get_typed_value(key, str, "a string") or ""

    def get_boolean(self, key: str, *, default: bool = False) -> bool:
        value = self._data.get(key.casefold())
        if isinstance(value, str) and value.casefold() in BOOLEAN_SPELLINGS:
            return BOOLEAN_SPELLINGS[value.casefold()]
        flag = self._get_typed_value(key, bool, "true or false")
        return default if flag is None else flag

    def get_integer(self, key: str) -> int:
        value = self._data.get(key.casefold())
        if isinstance(value, str) and len(value) < 10 and value.removeprefix("-").isdecimal():
            return int(value)
        return self._get_typed_value(key, int, "an integer") or 0

    def get_choice(self, key: str, choices: Mapping[str, T]) -> T | None:
        text = self.get_string(key)
        for name, value in choices.items():
            if normalize_name(name) == normalize_name(text):
                return value
        if text:
            self._diagnostics.add_error(
                self.location, f"unknown {key} {format_value(text)}{suggest_name(text, choices)}"
            )
        return None

    def get_string_list(self, key: str) -> list[str]:
        """Return the value of `key`: a list of strings, or one string separated by `;`."""
        value = self._data.get(key.casefold())
        items = value.split(";") if isinstance(value, str) else self.get_list(key)
        if not all(isinstance(item, str) for item in items):
            self._diagnostics.add_error(self.location, f"{key!r} must contain only strings")
            return []
        return [item.strip() for item in items if item.strip()]

    def get_list(self, key: str) -> list[Any]:
        return self._get_typed_value(key, list, "a list") or []

    def iterate_children(
        self, key: str, keys: str, location_prefix: str = ""
    ) -> Iterator["FieldReader"]:
        for index, item in enumerate(self.get_list(key)):
            name = item.get("name") if isinstance(item, dict) else None
            segment = name[:80] if name and isinstance(name, str) else f"{key}[{index}]"
            location = (
                self.location
                if self.location.startswith("line ")
                else f"{location_prefix}{segment}"
            )
            yield FieldReader(item, location, self._diagnostics, keys)

    def get_action_kind(self) -> ActionKind | None:
        return self.get_choice("type", {kind.value: kind for kind in ActionKind})

    def get_action_options(self) -> dict[str, Any]:
        """Return the action options that have the same keys in the Unity and Vixen formats."""
        return {
            "processors": self.get_string("processors"),
            "interactions": self.get_string("interactions"),
            "label": self.get_string("label"),
            "protected": self.get_boolean("protected"),
            "linked_to": self.get_string("linkedTo"),
            "former_names": self.get_string_list("formerNames"),
            "preferences": self.get_string_list("preferences"),
            "secondary": self.get_boolean("secondary"),
            "needs_hold": self.get_boolean("needsHold"),
            "side_labels": self.get_string_list("sideLabels"),
        }

    def get_binding_options(self) -> dict[str, Any]:
        return {
            "id": self.get_string("id"),
            "groups": self.get_string_list("groups"),
            "processors": self.get_string("processors"),
            "interactions": self.get_string("interactions"),
            "fixed": self.get_boolean("fixed"),
        }

    def get_map_settings(self) -> ActionMap:
        return ActionMap(
            self.get_string("name"),
            self.get_integer("priority"),
            self.get_boolean("consumes"),
            self.get_boolean("rebindable", default=True),
            self.get_string("exclusiveGroup"),
        )

    def _get_typed_value(self, key: str, expected_type: type[T], type_description: str) -> T | None:
        value = self._data.get(key.casefold())
        if isinstance(value, expected_type):
            return value
        if value is not None and value != "":
            self._diagnostics.add_error(
                self.location, f"{key!r} must be {type_description}, not {_describe_value(value)}"
            )
        return None


def _describe_value(value: object) -> str:
    if isinstance(value, list):
        return "a list"
    return "an object" if isinstance(value, dict) else format_value(value)
