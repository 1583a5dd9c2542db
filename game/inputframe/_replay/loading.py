"""Functions that read and validate a replay or settings from a file or a link."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from inputframe._model.text_decoding import decode_text
from inputframe._model.translation import DeferredMessage, mark_translatable, translate
from inputframe._persistence import bindings_file, preferences_file
from inputframe._persistence.records import RecordError
from inputframe._replay.codec import MAGIC, MAX_FILE_BYTES, decode_replay
from inputframe._replay.event_log import EventLog
from inputframe._replay.links import has_game_fields, parse_fragment, read_settings
from inputframe._replay.packing import ReplayError, decode_base64url
from inputframe._replay.report_file import is_json_object, read_report_replay

_SHARED_FILE_PARSERS = {
    bindings_file.FILE_NAME: bindings_file.parse_entries,
    preferences_file.FILE_NAME: preferences_file.parse_settings,
}


def read_replay(source: bytes | str | PathLike[str]) -> bytes:
    """Return the replay bytes from `source`: a link, or a file with a replay, report or link."""
    if not isinstance(source, bytes) and "replay=" not in str(source):
        source = _read_replay_file(source)
    if isinstance(source, bytes):
        if is_json_object(source):
            return read_report_replay(source)
        if source.startswith(MAGIC) or b"replay=" not in source:
            return source
        source = decode_text(source, "replace")
    return decode_base64url(parse_fragment(str(source)).get("replay", ""), "this replay")


def _read_replay_file(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(2 * MAX_FILE_BYTES)
    except OSError as error:
        is_link = "#" in str(path) or "://" in str(path)
        cause = "this link holds no replay" if is_link else f"{error.filename}: {error.strerror}"
        raise ReplayError(cause) from None


def check_game_id(event_log: EventLog, game_id: str) -> None:
    """Raise `ReplayError` if `event_log` was recorded by a game other than `game_id`."""
    recorded_id = event_log.header["game"]
    if game_id and recorded_id and recorded_id != game_id:
        raise ReplayError(
            DeferredMessage(
                "this replay has the game id {recorded}; expected {expected}",
                recorded=repr(recorded_id[:64]),
                expected=repr(game_id),
            ),
            mark_translatable("Open it in that game."),
        )


def decode_replay_field(text: str, game_id: str) -> EventLog:
    """Return the event log in `text`, the value of a link's `replay=` field.

    Raises `ReplayError` if `text` is invalid or was not recorded by the game `game_id`.
    """
    event_log = decode_replay(decode_base64url(text, "this replay"))
    check_game_id(event_log, game_id)
    return event_log


def validate_shared_settings(texts: Mapping[str, str]) -> dict[str, str]:
    """Return the files in `texts` that are allowed in a link.

    Raises `RecordError` if one of those files is invalid.
    """
    shared_texts = {name: texts[name] for name in _SHARED_FILE_PARSERS if name in texts}
    for name, text in shared_texts.items():
        _SHARED_FILE_PARSERS[name](text)
    return shared_texts


def find_link_error(link: str, game_id: str) -> str:
    """Return the message for the player if the game `game_id` cannot open `link`.

    Return an empty string if `link` is valid.
    """
    fields = parse_fragment(link)
    if not has_game_fields(fields):
        return translate("That is not a game's link: it has no seed, settings or replay.")
    try:
        if "replay" in fields:
            decode_replay_field(fields["replay"], game_id)
    except ReplayError as error:
        return describe_replay_error(error)
    try:
        validate_shared_settings(read_settings(fields))
    except (RecordError, ReplayError) as error:
        return describe_settings_error(error)
    return ""


def describe_replay_error(error: ReplayError) -> str:
    return translate(
        "The replay cannot be shown: {reason}. {advice}",
        reason=error.format_translation(),
        advice=translate(error.advice),
    )


def describe_settings_error(error: RecordError | ReplayError) -> str:
    if not isinstance(error, ReplayError):
        error = ReplayError(str(error))
    return translate(
        "The link's controls were not used: {reason}. {advice}",
        reason=error.format_translation(),
        advice=translate(error.advice),
    )
