"""Lists of gitignore patterns, matched against one directory entry at a time as git does."""

import re
from collections.abc import Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec

# pathspec also matches everything below a match. This last segment, on both sides, prevents that.
_END_SEGMENT = "\0"


class GitignorePattern:
    """One gitignore line, relative to `base_directory`. An invalid line raises `ValueError`."""

    def __init__(self, text: str, base_directory: Path, *, ignore_case: bool = False) -> None:
        self.text = text
        self.is_negated = text.startswith("!")
        self._prefix = f"{base_directory.as_posix().removesuffix('/')}/"
        self._ignore_case = ignore_case
        glob = re.sub(r"(?<!\\) +$", "", self._normalize_case(text.removeprefix("!")))
        self._is_directory_only = glob.endswith("/")
        glob = glob.removesuffix("/")
        if text.startswith("#") or not glob:
            raise ValueError("the pattern is blank or a comment")
        self._is_anchored = "/" in glob
        self._segments = glob.removeprefix("/").split("/")
        # A final `**` matches at least one segment.
        suffix = ["*", _END_SEGMENT] if self._segments[-1] == "**" else [_END_SEGMENT]
        try:
            spec = GitIgnoreSpec.from_lines(["/".join(["", *self._segments, *suffix])])
        except re.error as error:
            raise ValueError(error) from None
        self._compiled = spec.patterns[0]

    @property
    def is_literal(self) -> bool:
        """Whether the pattern has no wildcard."""
        return not re.search(r"(?<!\\)[*?[]", self.text)

    def matches_path(self, path: Path, is_directory: bool) -> bool:
        """Return whether the pattern matches `path`. Parent directories are not tested.

        A pattern with a trailing slash matches only if `is_directory`.
        """
        if self._is_directory_only and not is_directory:
            return False
        name = self._get_relative_name(path) if self._is_anchored else path.name
        return bool(self._compiled.match_file(f"{self._normalize_case(name)}/{_END_SEGMENT}"))

    def has_directory_prefix(self, directory: Path) -> bool:
        """Return whether the literal path of `directory` is a proper prefix of the pattern."""
        segments = self._normalize_case(self._get_relative_name(directory)).split("/")
        return self._segments[:-1][: len(segments)] == segments

    def _get_relative_name(self, path: Path) -> str:
        return path.as_posix().removeprefix(self._prefix)

    def _normalize_case(self, text: str) -> str:
        return text.lower() if self._ignore_case else text


def find_last_match(
    patterns: Sequence[GitignorePattern], path: Path, is_directory: bool
) -> GitignorePattern | None:
    """Return the last of `patterns` that matches `path`, which may be negated, or None.

    `is_directory` is whether `path` is a directory.
    """
    return next(
        (pattern for pattern in reversed(patterns) if pattern.matches_path(path, is_directory)),
        None,
    )


def is_path_matched(patterns: Sequence[GitignorePattern], path: Path, is_directory: bool) -> bool:
    """Return whether the last of `patterns` that matches `path` exists and is not negated.

    `is_directory` is whether `path` is a directory.
    """
    pattern = find_last_match(patterns, path, is_directory)
    return pattern is not None and not pattern.is_negated
