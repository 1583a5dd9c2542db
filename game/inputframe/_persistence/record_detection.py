"""Distinguishes the library's settings files from game files of the same name."""

import re

from inputframe._persistence.records import RecordError, read_record

LIBRARY_FILE_NAMES = ("bindings.json", "preferences.json", "pads.json")
#: How `write_record` starts each file. Later versions must keep this form.
_RECORD_PREFIX = re.compile(r'\{"version":\d+,"(bindings|preferences|pads)":')
_BINDING_KEYS = {"action", "id", "path", "interactions", "processors"}
_KEY_PATTERNS = {
    "preferences": re.compile(
        r"player2:|(player\d+:)?(glyphs|rumble|touch:(portrait|landscape):.+|.+/.+:\w+)"
    ),
    "pads": re.compile(r"[0-9a-f]{4}:.*"),
}


def is_library_record(text: str) -> bool:
    """Return whether `text` has only sections and keys that the library writes."""
    if not _RECORD_PREFIX.match(text):
        return False
    try:
        record = read_record("the file", text)
    except RecordError as error:
        return error.is_newer
    return all(_is_library_section(*item) for item in record.items() if item[0] != "version")


def _is_library_section(name: str, section: object) -> bool:
    if name == "bindings" and isinstance(section, list):
        return all(isinstance(entry, dict) and entry.keys() == _BINDING_KEYS for entry in section)
    if name in _KEY_PATTERNS and isinstance(section, dict):
        return all(map(_KEY_PATTERNS[name].fullmatch, section))
    return False
