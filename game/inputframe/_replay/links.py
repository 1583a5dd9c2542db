"""Functions that parse and format link fragments, such as `seed=7&tune.speed=2` or `replay=...`."""

import json
import re
import zlib
from collections.abc import Mapping
from math import isfinite
from os import urandom  # By name, since a recording replaces `os.urandom` for the game.
from typing import NamedTuple

from inputframe._model.spelling import format_value
from inputframe._model.translation import translate
from inputframe._persistence.records import RecordError, read_table, write_record
from inputframe._replay.packing import (
    RESEND_ADVICE,
    UPDATE_ADVICE,
    ReplayError,
    decode_base64url,
    decompress_data,
    encode_base64url,
)

#: The maximum length that chat programs transmit without truncation.
MAX_SHORT_LINK_LENGTH = 2000
_MAX_SETTINGS_BYTES = 1 << 20
_TUNABLE_PREFIX = "tune."
_BASE64_FIELDS = ("replay", "settings")
_ASCII_PUNCTUATION = " !\"#%&'()*,-./:;<>?@[\\]^_`{|}~"
_MAX_PUNCTUATION_LENGTH = 256
#: One character, which the browser may have percent-encoded.
_CHARACTER_PATTERN = r"(?is)%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}|."


class Tunable(NamedTuple):
    """A numeric parameter in [`low`, `high`] that a link can set, as `#tune.NAME=2.5`.

    `NAME` must be an ASCII identifier. If `default` is an int, an integer in a link parses as an
    int.
    """

    default: float
    low: float
    high: float


def parse_fragment(link: str) -> dict[str, str]:
    """Return the fragment fields of `link`.

    Whitespace is ignored, and so is the punctuation that a chat program leaves after a link.
    """
    fragment = "".join(link.split()).strip("<>\"'").rpartition("#")[2]
    pairs = (field.partition("=") for field in fragment.split("&", 256))
    fields = {name: value for name, _, value in pairs if name}
    # Text without "=", such as the "quot;" of a trailing "&quot;", is not a field's value.
    if last_name := next((name for name in reversed(fields) if fields[name]), None):
        kept_characters = "-_" if last_name in _BASE64_FIELDS else ""
        value = fields[last_name]
        fields[last_name] = _strip_trailing_punctuation(value, kept_characters) or value
    return fields


def _strip_trailing_punctuation(text: str, kept_characters: str) -> str:
    length = len(text)
    for encoded in reversed(re.findall(_CHARACTER_PATTERN, text[-_MAX_PUNCTUATION_LENGTH:])):
        character = encoded
        if len(encoded) > 1:
            character = bytes.fromhex(encoded.replace("%", "")).decode(errors="replace")[0]
        if character in kept_characters or not _is_trailing_punctuation(character):
            break
        length -= len(encoded)
    return text[:length]


def _is_trailing_punctuation(character: str) -> bool:
    if character.isascii():
        return character in _ASCII_PUNCTUATION
    from unicodedata import category  # Here, so that an ASCII link never loads it.

    return category(character).startswith(("P", "Z", "Cf"))


def format_fragment(fields: Mapping[str, str]) -> str:
    return "&".join(f"{name}={value}" for name, value in fields.items())


def read_start_time(fields: Mapping[str, str]) -> float:
    """Return the replay time in the `t` field, in seconds, or 0 if there is no such field.

    Raises `ReplayError` if the value is not a finite number of at least 0.
    """
    text = fields.get("t", "0")
    seconds = _parse_number(text)
    if not (isfinite(seconds) and seconds >= 0):
        message = translate(
            "this link's t must be a number of seconds, not {value}", value=format_value(text)
        )
        raise ReplayError(message)
    return seconds


def format_start_time(seconds: float) -> str:
    """Return `seconds` as the value of a `t` field."""
    return f"{seconds:.3f}".rstrip("0").rstrip(".")


def _parse_number(text: str) -> float:
    """Return `text` as a float, or NaN if it is not a number."""
    try:
        return float(text)
    except ValueError:
        return float("nan")


def parse_seed(link: str, fallback: str = "") -> int:
    """Return the `seed` field of `link`, or else `fallback`, as an integer.

    Non-numeric text is hashed with CRC-32. If both are empty, return a random seed.
    """
    text = (parse_fragment(link).get("seed") or fallback).strip()
    if not text:
        return int.from_bytes(urandom(4)) % 1_000_000_000
    if text.isdecimal() and len(text) <= 15:
        return int(text)
    return zlib.crc32(text.encode(errors="replace"))


def read_settings(fields: Mapping[str, str]) -> dict[str, str]:
    """Return the settings files encoded in `fields`, by file name.

    Raises `ReplayError` if the `settings` field is invalid.
    """
    if "settings" not in fields:
        return {}
    subject = "this link"
    decompressed = decompress_data(
        decode_base64url(fields["settings"], subject), _MAX_SETTINGS_BYTES, subject
    )
    try:
        records = read_table(subject, decompressed.decode(errors="replace"), "files")
    except RecordError as error:
        raise ReplayError(str(error), UPDATE_ADVICE if error.is_newer else RESEND_ADVICE) from None
    return {name: json.dumps(record) for name, record in records.items()}


def has_game_fields(fields: Mapping[str, str]) -> bool:
    """Return whether `fields` contains any key that the library defines for game links."""
    return bool(
        fields.keys() & {"seed", "settings", "replay", "watch", "lang"} or get_tunable_texts(fields)
    )


def get_tunable_texts(fields: Mapping[str, str]) -> dict[str, str]:
    return {
        name.removeprefix(_TUNABLE_PREFIX): text
        for name, text in fields.items()
        if name.startswith(_TUNABLE_PREFIX)
    }


def read_tunable(text: str, name: str, tunable: Tunable) -> float:
    """Return `text` parsed as the value of `tunable`, which is called `name`.

    Raises `ReplayError` if the value is outside [`tunable.low`, `tunable.high`].
    """
    value = _parse_number(text)
    if not (isfinite(value) and tunable.low <= value <= tunable.high):
        message = translate(
            "this link's {name} must be from {low} to {high}, not {value}",
            name=name,
            low=f"{tunable.low:g}",
            high=f"{tunable.high:g}",
            value=format_value(text),
        )
        raise ReplayError(message)
    if isinstance(tunable.default, int) and "." not in text and value.is_integer():
        return int(value)
    return value


def format_settings_link(
    url: str, seed: int, tunables: Mapping[str, float], settings: Mapping[str, str]
) -> str:
    fields = [
        f"seed={seed}",
        *(f"{_TUNABLE_PREFIX}{name}={value!r}" for name, value in tunables.items()),
    ]
    if settings:
        record = write_record(files={name: json.loads(text) for name, text in settings.items()})
        fields.append(f"settings={encode_base64url(zlib.compress(record.encode(), 9))}")
    return f"{url.partition('#')[0]}#{'&'.join(fields)}"


def format_seed_fragment(playtest_link: str, launch_link: str) -> str:
    """Return the seed and tunables of `playtest_link`, with the language of `launch_link`."""
    fields = parse_fragment(playtest_link)
    fields.pop("settings", None)
    if language := parse_fragment(launch_link).get("lang"):
        fields["lang"] = language
    return format_fragment(fields)


def format_replay_link(url: str, replay: bytes) -> str:
    return f"{url.partition('#')[0]}#replay={encode_base64url(replay)}"
