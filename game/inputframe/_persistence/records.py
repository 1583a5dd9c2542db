"""The size limit, version check and load report that all settings files share."""

import json
import logging
from collections.abc import Iterable
from typing import Any, NamedTuple

from inputframe._model.errors import InputFrameError
from inputframe._model.json_parsing import parse_json
from inputframe._model.spelling import format_value
from inputframe._model.translation import translate, translate_plural

VERSION = 1
#: Large enough for an override of every binding in an asset of the maximum size.
MAX_RECORD_SIZE = 4 << 20


class RecordError(InputFrameError, ValueError):
    """Raised for an unreadable settings file.

    `is_newer` is true if the file's version is newer than the supported version.
    """

    def __init__(self, message: str, *, is_newer: bool = False) -> None:
        super().__init__(message)
        self.is_newer = is_newer


class SkippedEntry(NamedTuple):
    """A saved entry that was not applied. If `is_kept`, the next save preserves the entry."""

    name: str
    reason: str
    is_kept: bool = False


class _LoadCounts(NamedTuple):
    applied: int
    skipped: tuple[SkippedEntry, ...] = ()


class LoadReport(_LoadCounts):
    """The result of a load: the count of `applied` entries, and the `skipped` entries.

    `notices` has a message for the player about each override that a game update affected.
    """

    notices: tuple[str, ...] = ()


def create_load_report(
    file_name: str, applied: int, skipped: list[SkippedEntry], notices: Iterable[str] = ()
) -> LoadReport:
    for entry in skipped[:20]:
        logger = logging.getLogger("inputframe")
        logger.warning("%s: skipped %s: %s", file_name, format_value(entry.name), entry.reason)
    load_report = LoadReport(applied, tuple(skipped))
    load_report.notices = tuple(dict.fromkeys(notices))
    return load_report


def summarize_notices(load_report: LoadReport) -> str:
    """Join the first three notices of `load_report`, and append the count of omitted notices."""
    shown_notices = load_report.notices[:3]
    omitted_count = len(load_report.notices) - len(shown_notices)
    remainder = translate_plural(
        "{count} more control is affected.", "{count} more controls are affected.", omitted_count
    )
    return " ".join((*shown_notices, remainder) if omitted_count else shown_notices)


def check_record_size(file_name: str, text: str) -> None:
    if len(text) > MAX_RECORD_SIZE:
        raise RecordError(
            translate(
                "{name} is over the limit of {limit} MB",
                name=file_name,
                limit=MAX_RECORD_SIZE >> 20,
            )
        )


def read_record(file_name: str, text: str) -> dict[str, Any]:
    check_record_size(file_name, text)
    try:
        data = parse_json(text)
    except ValueError as error:
        raise RecordError(f"{file_name}: {error}") from None
    if not isinstance(data, dict):
        raise RecordError(f"{file_name} must contain a JSON object, not {format_value(data)}")
    data = lowercase_keys(data)
    version = data.get("version", VERSION)
    if isinstance(version, str) and len(version) < 6 and version.isdecimal():
        version = int(version)
    if type(version) not in (int, float) or not version >= 1:
        raise RecordError(f"{file_name}: the version must be 1, not {format_value(version)}")
    if version > VERSION:
        message = translate(
            "{name} has version {version}, which is newer than this game can read",
            name=file_name,
            version=version,
        )
        raise RecordError(message, is_newer=True)
    return data


def read_table(file_name: str, text: str, key: str) -> dict[str, Any]:
    table = read_record(file_name, text).get(key)
    if not isinstance(table, dict):
        raise RecordError(f"{file_name}: {key!r} must be an object, not {format_value(table)}")
    return table


def lowercase_keys(data: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in data.items()}


def write_record(**fields: object) -> str:
    return json.dumps({"version": VERSION, **fields}, separators=(",", ":"))
