"""Serialization of `pads.json`: the mapping of each pad model that has no standard layout."""

from typing import Any

from inputframe._model.controls import CATALOG, STANDARD_PAD_BUTTONS, DeviceType
from inputframe._model.translation import translate
from inputframe._persistence.records import (
    LoadReport,
    SkippedEntry,
    create_load_report,
    read_table,
    write_record,
)
from inputframe._runtime.raw_pad import MappedControl, PadMapping

FILE_NAME = "pads.json"
_STICK_TARGETS = [
    f"{side}Stick/{direction}" for side in ("left", "right") for direction in ("right", "down")
]


def get_entries(mappings: dict[str, PadMapping]) -> dict[str, Any]:
    return {
        model: {target: list(source) for target, source in mapping.items()}
        for model, mapping in mappings.items()
    }


def format_entries(entries: dict[str, Any]) -> str:
    return write_record(pads=entries)


def parse_entries(text: str) -> dict[str, Any]:
    return read_table(FILE_NAME, text, "pads")


def apply_entries(mappings: dict[str, PadMapping], entries: dict[str, Any]) -> LoadReport:
    mappings.clear()
    skipped = []
    for model, entry in entries.items():
        if isinstance(entry, dict) and all(_is_valid_source(*item) for item in entry.items()):
            mappings[model] = {target: MappedControl(*source) for target, source in entry.items()}
        else:
            skipped.append(SkippedEntry(model, translate("a pad's set-up is damaged")))
    return create_load_report(FILE_NAME, len(mappings), skipped)


def _is_valid_source(target: str, source: object) -> bool:
    match source:
        case [str(control), int() | float() as rest, int() | float() as full]:
            is_known = control in CATALOG[DeviceType.JOYSTICK] and target in (
                *STANDARD_PAD_BUTTONS,
                *_STICK_TARGETS,
            )
            return is_known and -1 <= rest <= 1 and -1 <= full <= 1 and abs(full - rest) > 0.1
    return False
