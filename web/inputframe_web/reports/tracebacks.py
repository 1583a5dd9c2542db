"""Derives from the text of a traceback a fingerprint that identifies the bug."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from inputframe_web.cache import compute_digest
from inputframe_web.layout import GAME_ROOT

_GAME_PREFIX = f"{GAME_ROOT}/"
#: Of a longer traceback, only the end is used.
MAX_TRACEBACK_LENGTH = 100_000
_EXCEPTION_GROUP_MARGIN = re.compile(r"^ +[|+] ?", re.MULTILINE)
#: Starts the rule between the members of an exception group, and the rule after the last one.
_EXCEPTION_GROUP_RULE = "+----------------"
_HEADER = re.compile(r"^(?:Exception Group )?Traceback \(most recent call last\):$", re.MULTILINE)
_FRAME = re.compile(r'  File "([^"\n]*)", line (\d+)(?:, in (.*))?')
_LIBRARY_PATH = re.compile(r"^<|(^|/)(site-packages|inputframe\w*|lib/python[^/]*|Lib)/")
_MESSAGE_VALUE = re.compile(r"""'[^']*'|"[^"]*"|0x[0-9a-f]+|-?\d[\d.]*""")


class _Frame(NamedTuple):
    file: str
    line_number: str
    function: str
    source: str = ""


class _ParsedException(NamedTuple):
    frames: list[_Frame]
    #: The type and the first line of the message.
    message: str


@dataclass(frozen=True)
class CrashSignature:
    """A crash's `fingerprint`, and the `message`, `location` and `source` line to display."""

    fingerprint: str
    message: str
    location: str
    source: str


def compute_crash_signature(traceback: str) -> CrashSignature:
    """Return the signature of `traceback`, which may be any text.

    The fingerprint covers each exception in a chain. It omits line numbers and messages, which
    differ between builds and between players.
    """
    text = "\n".join(traceback[-MAX_TRACEBACK_LENGTH:].splitlines())
    if _EXCEPTION_GROUP_RULE in text:  # Otherwise a leading + or | is an operator in a source line.
        text = _EXCEPTION_GROUP_MARGIN.sub("", text)
    sections = _HEADER.split(text)
    exceptions = [_parse_exception(section) for section in sections if section.strip()]
    fingerprint = compute_digest(ascii(list(map(_get_identity, exceptions))))
    frames, message = exceptions[-1] if exceptions else ([], "")
    if not frames:
        return CrashSignature(fingerprint, message, "", "")
    frame = _select_game_frames(frames)[-1]
    location = f"{frame.file.removeprefix(_GAME_PREFIX)}:{frame.line_number}"
    if frame.function:
        location += f" in {frame.function}"
    return CrashSignature(fingerprint, message, location, frame.source)


def _parse_exception(section: str) -> _ParsedException:
    frames: list[_Frame] = []
    # A traceback that was truncated to its end can start in the middle of a line.
    first_frame = _FRAME.search(section)
    for line in filter(None, section[first_frame.start() if first_frame else 0 :].splitlines()):
        if match := _FRAME.fullmatch(line):
            file, line_number, function = match.groups("")
            frames.append(_Frame(file.replace("\\", "/"), line_number, function))
        elif not line.startswith(" "):
            return _ParsedException(frames, line)
        elif frames and not frames[-1].source and line.startswith("    "):
            frames[-1] = frames[-1]._replace(source=line.strip())
    return _ParsedException(frames, "")


def _select_game_frames(frames: list[_Frame]) -> list[_Frame]:
    """Return the `frames` in the game's own files, or all `frames` if there are none."""
    browser_frames = [frame for frame in frames if frame.file.startswith(_GAME_PREFIX)]
    desktop_frames = [frame for frame in frames if not _LIBRARY_PATH.search(frame.file)]
    return browser_frames or desktop_frames or frames


def _get_identity(exception: _ParsedException) -> tuple[object, ...]:
    type_name = exception.message.partition(":")[0]
    message_pattern = _MESSAGE_VALUE.sub("_", exception.message[:500])
    frames = _select_game_frames(exception.frames)
    if not frames:
        return (message_pattern,)
    # On the desktop, the directory differs between players.
    calls = [(frame.file.rpartition("/")[2], frame.function) for frame in frames]
    functions = Counter(calls)
    if type_name == "RecursionError":  # Any call in the cycle can be the one that overflows.
        return type_name, sorted(function for function, count in functions.items() if count > 1)
    frame, function = frames[-1], calls[-1]
    # The caller separates two bugs that fail in one helper function.
    caller = next((other for other in reversed(calls) if other != function), None)
    statement = "".join(frame.source.split()) or message_pattern
    return type_name, function, statement, caller
