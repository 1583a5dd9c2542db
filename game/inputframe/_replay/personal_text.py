"""Functions that list potentially personal text in a replay, for review before sharing."""

import json
import re

from inputframe._model.translation import translate_plural
from inputframe._persistence.record_detection import LIBRARY_FILE_NAMES, is_library_record
from inputframe._replay.event_log import EventLog


def describe_personal_text(event_log: EventLog) -> str:
    """Return the saved and imported texts in `event_log`, each labeled with a file name.

    Return an empty string if there are no such texts. Any saved file may contain typed text, so
    only the library's settings files are excluded.
    """
    results = [note[1:] for note in event_log.notes if note[0] == "result"]
    has_typed_text = any(key == "text" and text for key, text, _ in results)
    sections: dict[str, str] = {}
    for key, text, error in results:
        operation, _, name = key.partition(" ")
        is_library_name = name in LIBRARY_FILE_NAMES
        if operation == "text" or (is_library_name and text and is_library_record(text)):
            continue
        if content := text or error:
            sections[f"{name}:\n{_decode_json_escapes(content)}"] = name
        elif has_typed_text and not is_library_name:
            sections[name] = name  # A game may name a file after what the player typed.
    names = dict.fromkeys(sections.values())
    # The dialog scrolls, so its first line says what follows.
    summary = translate_plural(
        "{count} file: {names}", "{count} files: {names}", len(names), names=", ".join(names)
    )
    return "\n\n".join((summary, *sections) if len(names) > 1 else sections)


def _decode_json_escapes(text: str) -> str:
    """Return `text` with JSON Unicode escapes decoded, so that non-ASCII names are legible."""

    def decode_escape_sequence(match: re.Match[str]) -> str:
        characters: str = json.loads(f'"{match[0]}"')
        return characters if characters.isprintable() else match[0]

    return re.sub(r"(\\u[0-9a-fA-F]{4})+", decode_escape_sequence, text)
