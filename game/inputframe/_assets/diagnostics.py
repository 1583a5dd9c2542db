"""`DiagnosticCollector`, which collects an asset's errors so that one exception lists them all."""

from collections import Counter
from collections.abc import Iterable
from typing import NoReturn

from inputframe._model.asset import AssetDiagnostic, AssetError
from inputframe._model.spelling import (
    find_closest_name,
    format_suggestion,
    format_value,
    is_likely_typo,
    normalize_name,
)

MAX_ERROR_COUNT = 100
# Finding the closest name is slow, and real files have a few dozen unknown names at most.
MAX_UNKNOWN_NAMES = 500
_MIN_SIMILARITY = 0.7


class DiagnosticCollector:
    """Collects the errors and warnings for `source`. Only errors prevent an asset from loading.

    `is_lenient` is true for files from Unity's editor, where an unknown name is usually an
    unsupported feature and not a typo.
    """

    def __init__(self, source: str, *, is_lenient: bool = False) -> None:
        self.source = source
        self.is_lenient = is_lenient
        self.errors: list[AssetDiagnostic] = []
        self.warnings: list[AssetDiagnostic] = []
        self._unknown_names: set[str] = set()

    def add_error(self, location: str, message: str) -> None:
        if len(self.errors) == MAX_ERROR_COUNT:
            self.raise_fatal_error(location, f"stopped after {MAX_ERROR_COUNT} errors")
        self.errors.append(AssetDiagnostic(location, message))

    def add_warning(self, location: str, message: str) -> None:
        self.warnings.append(AssetDiagnostic(location, message))

    def add_error_or_warning(
        self, location: str, message: str, fallback: str, *, is_typo: bool = False, name: str = ""
    ) -> None:
        """Add `message` at `location`: a warning if `is_lenient` and not `is_typo`, else an error.

        A warning is prefixed by `fallback`, and includes the suggestion in `message` only if the
        suggestion is similar to the unknown `name`.
        """
        if is_typo or not self.is_lenient:
            self.add_error(location, message)
            return
        cause, _, suggestion = message.partition("; did you mean ")
        is_useful = _is_similar_name(name, suggestion.strip("'?"))
        self.add_warning(location, f"{fallback}: {message if is_useful else cause}")

    def report_unknown_name(
        self, location: str, category: str, name: str, known_names: Iterable[str], fallback: str
    ) -> None:
        self.record_unknown_name(location, name)
        closest_name = find_closest_name(name, known_names)
        message = f"unknown {category} {format_value(name)}{format_suggestion(closest_name)}"
        self.add_error_or_warning(
            location, message, fallback, is_typo=is_likely_typo(name, closest_name), name=name
        )

    def record_unknown_name(self, location: str, name: str) -> None:
        self._unknown_names.add(name)
        if len(self._unknown_names) > MAX_UNKNOWN_NAMES:
            self.raise_fatal_error(
                location, f"more than {MAX_UNKNOWN_NAMES} different unknown names"
            )

    def raise_fatal_error(self, location: str, message: str) -> NoReturn:
        raise AssetError(self.source, *self.errors, AssetDiagnostic(location, message)) from None

    def raise_errors(self) -> None:
        if self.errors:
            raise AssetError(self.source, *self.errors)


def _is_similar_name(name: str, suggestion: str) -> bool:
    """Return whether the last path segments of `name` and `suggestion` are similar strings."""
    first, second = (
        Counter(normalize_name(path.rpartition("/")[2])) for path in (name, suggestion)
    )
    return 2 * (first & second).total() > _MIN_SIMILARITY * (first + second).total()


def escape_unprintable(line: str) -> str:
    """Return `line` with control characters escaped, to prevent terminal escape injection."""
    if line.isprintable():
        return line
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)
