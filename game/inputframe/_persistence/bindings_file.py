"""Serialization of `bindings.json`, which is Unity's override JSON plus a version field.

An entry that overrides nothing is a marker. A marker records that a binding existed, with its
default path, when the file was saved. Loading uses markers to distinguish a game update from the
player's changes.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.expressions import parse_pipelines
from inputframe._assets.placeholders import (
    InvalidInteractionPlaceholder,
    InvalidProcessorPlaceholder,
)
from inputframe._bindings.binding_ids import find_siblings, iterate_targets, match_ids
from inputframe._bindings.config import BindingConfig, PipelineOverride
from inputframe._bindings.default_conflicts import (
    find_default_conflicts,
    format_control,
    resolve_default_conflicts,
)
from inputframe._bindings.retained_bindings import REMOVED_SUFFIX
from inputframe._bindings.rules import RebindError
from inputframe._model.asset import (
    ActionSpec,
    AssetError,
    CompositeBinding,
    InputAsset,
    InputBinding,
)
from inputframe._model.controls import InputControl
from inputframe._model.paths import PathError, parse_path
from inputframe._model.spelling import format_value
from inputframe._model.translation import translate
from inputframe._persistence.records import (
    LoadReport,
    RecordError,
    SkippedEntry,
    create_load_report,
    lowercase_keys,
    read_record,
    write_record,
)

FILE_NAME = "bindings.json"
#: Unity's value for a field that is not overridden.
UNCHANGED = "null"
Entry = dict[str, str]


def create_entry(action: str, entry_id: str, path: str = UNCHANGED, **pipelines: str) -> Entry:
    unchanged = {"interactions": UNCHANGED, "processors": UNCHANGED}
    return {"action": action, "id": entry_id, "path": path, **unchanged, **pipelines}


def save_bindings(config: BindingConfig) -> str:
    return format_entries(config, get_entries(config))


def load_bindings(config: BindingConfig, text: str) -> LoadReport:
    # Unity saves an empty string when there are no overrides.
    record = read_record(FILE_NAME, text) if text.strip("\ufeff \t\r\n") else {"bindings": []}
    # A Unity file has no version and no markers, so each of its conflicts is deliberate.
    return apply_entries(config, _read_entries(record), has_markers="version" in record)


def format_entries(config: BindingConfig, entries: Mapping[str, Entry]) -> str:
    """Return the `bindings.json` text for `entries` and their markers, in `config.asset` order."""
    marked_ids = _find_marked_ids(config, entries)
    ordered = {
        target.id: entries.get(target.id) or create_entry(action.name, target.id)
        for action, target, _ in iterate_targets(config.asset)
        if target.id in entries or target.id in marked_ids
    }
    return write_record(bindings=list({**ordered, **entries}.values()))


def _find_marked_ids(config: BindingConfig, entries: Mapping[str, Entry]) -> set[str]:
    """Return the ids in `config` of the siblings of `entries` and of conflicting defaults."""
    asset = config.asset
    overrides = {}
    for entry_id, entry in entries.items():
        if entry_id in asset.bindings and entry["path"] != UNCHANGED:
            with suppress(PathError):
                overrides[entry_id] = _parse_control(entry["path"])
    conflicts = find_default_conflicts(asset, config.rules, overrides)
    return find_siblings(asset, entries) | {binding.id for binding, _ in conflicts}


def get_entries(config: BindingConfig) -> dict[str, Entry]:
    entries = {}
    for action, target, _ in iterate_targets(config.asset):
        pipeline_override = config.pipeline_overrides.get(target.id)
        if pipeline_override or target.id in config.overrides:
            path = str(config.overrides.get(target.id, UNCHANGED) or "")
            texts = pipeline_override.texts if pipeline_override else {}
            entries[target.id] = create_entry(action.name, target.id, path, **texts)
    return entries | {entry["id"]: entry for entry in config.unknown_bindings}


def parse_entries(text: str) -> dict[str, Entry]:
    """Return the override entries in `text` by id, without markers. Raises `RecordError`."""
    entries = _read_entries(read_record(FILE_NAME, text))
    return {entry["id"]: entry for entry in entries if not _is_marker(entry)}


def _read_entries(record: Mapping[str, Any]) -> list[Entry]:
    items = record.get("bindings")
    if not isinstance(items, list):
        raise RecordError(f"{FILE_NAME}: 'bindings' must be a list, not {format_value(items)}")
    return [_parse_entry(item, index) for index, item in enumerate(items)]


def _is_marker(entry: Entry) -> bool:
    return entry == create_entry(entry["action"], entry["id"])


def _parse_control(path: str) -> InputControl | None:
    return parse_path(path) if path.strip() else None


def _parse_entry(item: Any, index: int) -> Entry:
    location = f"{FILE_NAME}: binding {index + 1}"
    if not isinstance(item, dict):
        raise RecordError(f"{location} must be an object, not {format_value(item)}")
    item = lowercase_keys(item)
    parsed = create_entry("", "")
    for name in parsed:
        value = item.get(name)
        if isinstance(value, str):
            parsed[name] = value
        elif value is not None:
            raise RecordError(f"{location}: {name!r} must be a string, not {format_value(value)}")
    if not parsed["id"]:
        raise RecordError(f"{location} has no 'id'")
    return parsed


def apply_entries(
    config: BindingConfig, entries: Iterable[Entry], *, has_markers: bool = False
) -> LoadReport:
    """Replace the overrides of `config` with the known, valid `entries`, and return a report.

    With `has_markers`, a default that conflicts with an override and has no marker is rebound.
    """
    asset, rules = config.asset, config.rules
    entries_by_id = {entry["id"]: entry for entry in entries}
    targets = match_ids(asset, entries_by_id)
    overrides: dict[str, InputControl | None] = {}
    pipeline_overrides: dict[str, PipelineOverride] = {}
    unknown_entries: dict[str, Entry] = {}
    skipped: list[SkippedEntry] = []
    notices: list[str] = []
    for entry_id, entry in entries_by_id.items():
        if _is_marker(entry):
            continue
        name = entry["action"] or entry_id
        if entry_id not in targets:
            unknown_entries[entry_id] = _preserve_unknown_entry(asset, entry, notices)
            skipped.append(
                SkippedEntry(name, translate("this game has no such binding"), is_kept=True)
            )
            continue
        action, target, _ = targets[entry_id]
        try:
            _collect_overrides(config, action, target, entry, overrides, pipeline_overrides)
        except RebindError as error:
            skipped.append(SkippedEntry(name, str(error)))
        except (PathError, AssetError) as error:
            unknown_entries[target.id] = {**entry, "id": target.id}
            skipped.append(SkippedEntry(name, str(error), is_kept=True))

    notices += (
        translate(
            "Your saved controls use {name}, which this game cannot run, so that binding may not "
            "respond. Reset it in the controls.",
            name=format_value(placeholder.name),
        )
        for pipeline_override in pipeline_overrides.values()
        for pipeline in pipeline_override.fields.values()
        for placeholder in pipeline
        if isinstance(placeholder, InvalidInteractionPlaceholder | InvalidProcessorPlaceholder)
    )
    requested_ids = {*overrides, *pipeline_overrides}
    overrides = _propagate_linked_overrides(config, overrides, skipped)
    valid_overrides, drop_reasons = rules.drop_invalid_overrides(overrides)
    skipped += (
        SkippedEntry(asset.bindings[binding_id].action, reason)
        for binding_id, reason in drop_reasons.items()
        if binding_id in requested_ids
    )
    applied_count = len(requested_ids & {*valid_overrides, *pipeline_overrides})
    notices += (
        translate(
            "{action} now has the default {default}. Your choice, {control}, replaces it.",
            action=rules.get_row_label(target),
            default=format_control(target.control),
            control=format_control(valid_overrides[target.id]),
        )
        for _, target, has_new_default in targets.values()
        if has_new_default
        and isinstance(target, InputBinding)
        and valid_overrides.get(target.id, target.control) != target.control
    )
    if has_markers:
        accepted_ids = {
            target.entry.id for target in targets.values() if not target.has_new_default
        }
        valid_overrides, conflict_notices = resolve_default_conflicts(
            asset, rules, valid_overrides, accepted_ids
        )
        notices += conflict_notices
    config.pipeline_overrides = pipeline_overrides
    config.unknown_bindings = list(unknown_entries.values())
    config.set_overrides(valid_overrides)
    return create_load_report(FILE_NAME, applied_count, skipped, notices)


def _preserve_unknown_entry(asset: InputAsset, entry: Entry, notices: list[str]) -> Entry:
    """Return the unknown override `entry` in the form that the next save writes.

    If `asset` defines the action of `entry`, a message is appended to `notices` once.
    """
    action = asset.find_action(entry["action"])
    if action is None:
        return entry
    notices.append(
        translate(
            "The game has removed a control of {action} that you had changed. "
            "Open the controls to check it.",
            action=translate(action.label),
        )
    )
    return {**entry, "action": entry["action"] + REMOVED_SUFFIX}


def _collect_overrides(
    config: BindingConfig,
    action: ActionSpec,
    target: InputBinding | CompositeBinding,
    entry: Entry,
    overrides: dict[str, InputControl | None],
    pipeline_overrides: dict[str, PipelineOverride],
) -> None:
    for part in target.parts:
        config.rules.check_binding_editable(part)
    texts = {
        entry_id: entry[entry_id]
        for entry_id in ("interactions", "processors")
        if entry[entry_id] != UNCHANGED
    }
    diagnostics = DiagnosticCollector(config.asset.name, is_lenient=True)
    pipelines = parse_pipelines(
        diagnostics, action.name, texts.get("processors"), texts.get("interactions")
    )
    if entry["path"] != UNCHANGED and isinstance(target, InputBinding):
        overrides[target.id] = _parse_control(entry["path"])
    if texts:
        pipeline_overrides[target.id] = PipelineOverride(texts, pipelines)


def _propagate_linked_overrides(
    config: BindingConfig, overrides: dict[str, InputControl | None], skipped: list[SkippedEntry]
) -> dict[str, InputControl | None]:
    """Return `overrides` with each override copied to the linked bindings in `config`.

    A linked group with conflicting overrides is removed and appended to `skipped`.
    """
    for entry_id in tuple(overrides):
        linked_bindings = config.rules.get_linked_bindings(config.asset.bindings[entry_id])
        controls = {overrides[binding.id] for binding in linked_bindings if binding.id in overrides}
        if len(controls) == 1:
            overrides.update(
                dict.fromkeys((binding.id for binding in linked_bindings), controls.pop())
            )
        elif controls:
            reason = f"{config.rules.get_row_label(linked_bindings[0])} must have one control"
            remaining = config.rules.remove_override(overrides, linked_bindings[0])
            removed_bindings = (
                config.asset.bindings[other_id]
                for other_id in overrides
                if other_id not in remaining
            )
            skipped += (SkippedEntry(binding.action, reason) for binding in removed_bindings)
            overrides = remaining
    return overrides
