"""Parses and validates a report file. Every value in one is untrusted."""

import json
from base64 import b64decode
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
)

from inputframe._internal_api import (
    MAX_REPORT_BYTES,
    REPORT_FORMAT,
    REPORT_VERSION,
    escape_unprintable,
    format_value,
)

MEGABYTE = 1 << 20
# A parsed value takes up to 30 times the memory of its text, so size alone is not a safe limit.
_MAX_VALUE_COUNT = 1_000_000


class ReportError(Exception):
    """Raised for an invalid report. The message is the reason, and is safe to print."""

    def __init__(self, reason: str) -> None:
        super().__init__(escape_unprintable(reason))


def _decode_base64(text: object) -> bytes | None:
    if text is None:
        return None
    if not isinstance(text, str):
        raise ValueError("expected Base64 text or null")
    return b64decode(text, validate=True)


def _convert_to_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC)
    except OverflowError as error:
        raise ValueError(str(error)) from None


_Identifier = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
_Duration = Annotated[float, Field(ge=0, le=1e12, strict=True, allow_inf_nan=False)]
_Count = Annotated[int, Field(ge=0, le=10**12)]
_Base64Data = Annotated[bytes | None, BeforeValidator(_decode_base64)]


class Browser(BaseModel, frozen=True):
    """The browser that sent a report."""

    user_agent: str = ""


class FrameTimes(BaseModel, frozen=True):
    """Statistics of a run's frame durations. `slowest_at` is in seconds of replay time."""

    count: _Count = 0
    p95_ms: _Duration = 0
    max_ms: _Duration = 0
    slow_count: _Count = 0
    slowest_at: _Duration = 0


class GameEvent(BaseModel, frozen=True):
    """One call of `host.log_event`, at `seconds` of replay time."""

    name: str
    seconds: _Duration
    fields: dict[str, Any] = Field(default_factory=dict)


class Report(BaseModel, frozen=True):
    """The fields of a report that the receiver and the summary use. Other fields are ignored."""

    id: _Identifier
    run: _Identifier
    game: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9._-]{0,63}$")]
    build: str
    created: Annotated[AwareDatetime, AfterValidator(_convert_to_utc)]
    seconds: _Duration
    name: str = ""
    comment: str = ""
    traceback: str | None = None
    browser: Browser = Browser()
    frame_times: FrameTimes = FrameTimes()
    events: Annotated[tuple[GameEvent, ...], Field(fail_fast=True)] = ()
    replay: _Base64Data = None
    screenshot: _Base64Data = None


def parse_report(data: bytes) -> Report:
    """Return the report in `data`. Raises `ReportError`."""
    if sum(map(data.count, (b",", b"[", b"{"))) > _MAX_VALUE_COUNT:
        raise ReportError(f"it has more than {_MAX_VALUE_COUNT:,} JSON values")
    try:
        record = json.loads(data)
    except RecursionError:
        raise ReportError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise ReportError(f"it is truncated or is not UTF-8 JSON: {error}") from None
    if not isinstance(record, dict) or record.get("format") != REPORT_FORMAT:
        raise ReportError(f"it is not a report: its format is not {REPORT_FORMAT!r}")
    if (version := record.get("version")) != REPORT_VERSION:
        is_newer = isinstance(version, int) and version > REPORT_VERSION
        advice = ", so upgrade inputframe" if is_newer else ""
        raise ReportError(
            f"it has version {format_value(version)}; expected {REPORT_VERSION}{advice}"
        )
    try:
        return Report.model_validate(record)
    except ValidationError as error:
        first_error = error.errors()[0]
        location = ".".join(map(str, first_error["loc"]))
        raise ReportError(f"its field {location[:80]} is invalid: {first_error['msg']}") from None


def read_report(path: Path) -> Report:
    """Return the report in the file at `path`. Raises `ReportError`."""
    try:
        if path.stat().st_size > MAX_REPORT_BYTES:
            raise ReportError(f"it is over the limit of {MAX_REPORT_BYTES // MEGABYTE} MB")
        return parse_report(path.read_bytes())
    except OSError as error:
        raise ReportError(f"it could not be read: {error.strerror}") from None


def check_report_game(report: Report, game_id: str) -> None:
    """Raise `ReportError` if `report` is not from the game `game_id`."""
    if report.game != game_id:
        raise ReportError(f"it has the game id {report.game!r}; expected {game_id!r}")
