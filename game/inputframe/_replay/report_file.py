"""The report file's constants, and the reader of its replay. `schemas` has the whole format."""

import re
from base64 import b64decode

from inputframe._model.json_parsing import parse_json
from inputframe._model.spelling import format_value
from inputframe._model.text_decoding import decode_text
from inputframe._replay.packing import UPDATE_ADVICE, ReplayError

REPORT_FORMAT = "inputframe-report"
REPORT_VERSION = 1
REPORT_SUFFIX = ".report.json"
MAX_REPORT_BYTES = 32 << 20
_RESEND_ADVICE = "Ask the sender for the file again."


def is_json_object(data: bytes) -> bool:
    """Return whether `data` starts as a report does."""
    return re.match(rb"(\xef\xbb\xbf)?\s*\{", data) is not None


def read_report_replay(data: bytes) -> bytes:
    """Return the replay in the report file `data`. Raises `ReplayError`."""
    if len(data) > MAX_REPORT_BYTES:
        message = f"this report is over the limit of {MAX_REPORT_BYTES >> 20} MB"
        raise ReplayError(message, _RESEND_ADVICE)
    try:
        report = parse_json(decode_text(data, "replace"))
    except ValueError as error:
        raise ReplayError(f"this report is not valid JSON: {error}", _RESEND_ADVICE) from None
    if report.get("format") != REPORT_FORMAT:
        raise ReplayError("this JSON file is not a replay or a report", _RESEND_ADVICE)
    if (version := report.get("version")) != REPORT_VERSION:
        message = f"this report has version {format_value(version)}; expected {REPORT_VERSION}"
        raise ReplayError(message, UPDATE_ADVICE)
    if not report.get("replay"):
        raise ReplayError("this report has no replay", "Read its traceback and comment instead.")
    try:
        return b64decode(report["replay"], validate=True)
    except (TypeError, ValueError):
        raise ReplayError("this report's replay is not Base64", _RESEND_ADVICE) from None
