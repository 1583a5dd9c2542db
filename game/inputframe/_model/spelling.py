"""Functions that normalize names and suggest spelling corrections for unknown names."""

from collections.abc import Iterable

BOOLEAN_SPELLINGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_MAX_COMPARED_LENGTH = 64
_MIN_SIMILARITY = 0.5
_MAX_VALUE_LENGTH = 80


def normalize_name(name: str) -> str:
    """Return `name` case-folded, with underscores and spaces removed."""
    return name.replace("_", "").replace(" ", "").casefold()


def find_closest_name(name: str, known_names: Iterable[str]) -> str | None:
    """Return the item of `known_names` most similar to `name`, or None if none is similar.

    An unqualified `name` is also compared with the last segment of each "Map/Name".
    """
    from difflib import get_close_matches  # Keeps it off the path to the first frame.

    full_names = {normalize_name(known): known for known in known_names}
    bare_names = {key.rpartition("/")[2]: known for key, known in reversed(full_names.items())}
    candidates = bare_names | full_names
    key = normalize_name(name[:_MAX_COMPARED_LENGTH])
    matches = get_close_matches(key, candidates, n=1, cutoff=_MIN_SIMILARITY)
    return candidates[matches[0]] if matches else None


def is_likely_typo(name: str, known_name: str | None) -> bool:
    """Return whether `name` is within 2 edits of `known_name`.

    The limit is 1 edit for a name shorter than 5 characters.
    """
    from difflib import SequenceMatcher

    if known_name is None:
        return False
    actual, expected = (normalize_name(text[:_MAX_COMPARED_LENGTH]) for text in (name, known_name))
    opcodes = SequenceMatcher(None, actual, expected).get_opcodes()
    edit_count = sum(max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in opcodes if tag != "equal")
    # difflib reports two transposed letters as two edits.
    is_transposition = sorted(actual) == sorted(expected)
    return edit_count <= (2 if len(known_name) > 4 or is_transposition else 1)


def suggest_name(name: str, known_names: Iterable[str]) -> str:
    """Return "; did you mean 'x'?", where x is the closest match of `name` in `known_names`.

    Return an empty string if no name is similar.
    """
    return format_suggestion(find_closest_name(name, known_names))


def format_suggestion(closest_name: str | None) -> str:
    return "" if closest_name is None else f"; did you mean {closest_name!r}?"


def format_value(value: object) -> str:
    """Return `repr(value)` for an error message, truncated to `_MAX_VALUE_LENGTH` characters."""
    text = repr(value)
    return text if len(text) <= _MAX_VALUE_LENGTH else f"{text[: _MAX_VALUE_LENGTH - 3]}..."
