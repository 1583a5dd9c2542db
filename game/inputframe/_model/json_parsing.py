"""A parser for untrusted JSON, with limits on nesting depth and value count."""

import json
import re
from typing import Any

MAX_DEPTH = 32
MAX_VALUES = 500_000
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_BRACKET_OR_STRING = re.compile(_STRING + r"|[\[\]{}]", re.DOTALL)


def parse_json(text: str, max_values: int = MAX_VALUES) -> Any:
    """Return the JSON value in `text`, which may contain at most `max_values` values.

    Raises `ValueError`, whose message starts with the error's location.
    """
    text = text.removeprefix("\ufeff")
    # Bound memory use: two bytes of JSON can allocate about 100 bytes.
    if _count_values(text) >= max_values and (
        _count_values(re.sub(_STRING, "", text, flags=re.DOTALL)) >= max_values
    ):
        raise ValueError(f"line 1 onward: over the limit of {max_values:,} values")
    try:
        _check_nesting_depth(text)
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {error.lineno}, column {error.colno}: {_describe_error(text, error)}"
        ) from None


def _count_values(text: str) -> int:
    """Return an estimate of the values in `text`. Nested containers need no commas."""
    return max(text.count(","), text.count("[") + text.count("{"))


def _describe_error(text: str, error: json.JSONDecodeError) -> str:
    excerpt = text[error.pos : error.pos + 40].strip()
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return "the text ends too early"
    if excerpt.startswith(("//", "/*", "#")):
        return "JSON allows no comments"
    if "trailing comma" in error.msg or (
        excerpt[:1] in "]}" and text[: error.pos].rstrip()[-1:] == ","
    ):
        return "JSON allows no comma after the last item"
    return f"{error.msg[0].lower()}{error.msg[1:]}, at {excerpt[:12]!r}"


def _check_nesting_depth(text: str) -> None:
    # In a browser, a stack overflow aborts the runtime instead of raising `RecursionError`.
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for match in _BRACKET_OR_STRING.finditer(text):
        token = match[0]
        if token in "[{":
            depth += 1
            if depth > MAX_DEPTH:
                raise json.JSONDecodeError(f"Nested over {MAX_DEPTH} deep", text, match.start())
        elif token in "]}":
            depth -= 1
