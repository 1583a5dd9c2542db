"""`RecordFormat`, the operations that loading, merging and saving a settings file require."""

from collections.abc import Callable
from typing import Any, NamedTuple

from inputframe._persistence.records import LoadReport

Entries = dict[Any, Any]


class RecordFormat(NamedTuple):
    """A settings file as a table of independent entries, so that concurrent changes can merge."""

    file_name: str
    parse: Callable[[str], Entries]
    format: Callable[[Entries], str]
    read: Callable[[], Entries]
    #: Replaces the current entries with those parsed from a text. Raises `RecordError`.
    load: Callable[[str], LoadReport]
    #: Returns a number for each key that has been reset, which changes with each reset.
    get_resets: Callable[[], Entries] = dict
    #: Returns the labels of each pair of conflicting entries.
    list_conflicts: Callable[[], set[tuple[str, ...]]] = set
