"""Export and import of one file with the player's bindings, preferences and pad mappings."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from inputframe._bindings.config import BindingConfig
from inputframe._model.translation import translate
from inputframe._persistence.formats import get_binding_formats, get_pads_format
from inputframe._persistence.record_format import RecordFormat
from inputframe._persistence.records import LoadReport, RecordError, read_record, write_record
from inputframe._runtime.raw_pad import PadMapping


class ImportPlan(NamedTuple):
    """A validated import file. `reports` has the trial load result of each section in `texts`."""

    texts: dict[str, str]
    reports: list[LoadReport]
    #: How many of the player's current entries the import would change or remove.
    replaced_count: int


def get_formats(config: BindingConfig, mappings: dict[str, PadMapping]) -> list[RecordFormat]:
    return [*get_binding_formats(config), get_pads_format(mappings)]


def export_settings(formats: Sequence[RecordFormat]) -> str:
    """Return the `bindings.json` text, extended with each other non-empty section of `formats`."""
    sections: dict[str, object] = {}
    for index, record_format in enumerate(formats):
        if (entries := record_format.read()) or index == 0:
            sections |= json.loads(record_format.format(entries))
    return write_record(**sections)


def plan_import(config: BindingConfig, mappings: dict[str, PadMapping], text: str) -> ImportPlan:
    """Return the `ImportPlan` for `text`, leaving `config` and `mappings` unchanged.

    Raises `RecordError` if `text` is invalid.
    """
    record = read_record(translate("the file"), text)
    texts = {}
    reports = []
    replaced_count = 0
    trial_config = BindingConfig(config.asset)
    trial_config.rules = config.rules
    for index in config.profiles:
        trial_config.get_profile(index)
    trial_formats = get_formats(trial_config, {})
    for record_format, trial in zip(get_formats(config, mappings), trial_formats, strict=True):
        section = record_format.file_name.removesuffix(".json")
        if section not in record:
            continue
        entries, current = record_format.parse(text), record_format.read()
        reports.append(trial.load(text))
        if section == "bindings" and entries and not reports[-1].applied:
            reason = (
                reports[-1].skipped[0].reason
                if reports[-1].skipped
                else translate("nothing applies")
            )
            raise RecordError(
                translate(
                    "the file has no binding that is valid for this game ({reason})", reason=reason
                )
            )
        # Pad mappings are merged, so that models absent from the file keep their mappings.
        imported = current | trial.read() if section == "pads" else trial.read()
        replaced_count += sum(imported.get(key) != value for key, value in current.items())
        texts[record_format.file_name] = record_format.format(imported)
    if not any(load_report.applied for load_report in reports):
        raise RecordError(translate("the file contains no settings for this game"))
    return ImportPlan(texts, reports, replaced_count)


def apply_import(plan: ImportPlan, formats: Sequence[RecordFormat]) -> None:
    for record_format in formats:
        if record_format.file_name in plan.texts:
            record_format.load(plan.texts[record_format.file_name])
