"""Vixen's override format: lines of `Map/Action[index]=path` or `Map/Action[index][part]=path`."""

import re
from collections.abc import Iterator

from inputframe._bindings.config import ALL_KEYS, BindingConfig
from inputframe._model.asset import CompositeBinding, InputBinding
from inputframe._persistence.bindings_file import apply_entries, create_entry
from inputframe._persistence.records import (
    LoadReport,
    SkippedEntry,
    check_record_size,
    create_load_report,
)

_LINE_KEY = re.compile(r"(.+?)\s*((?:\[\d{1,6}\]){1,2})")
_SOURCE_NAME = "the overrides"


def format_binding_lines(config: BindingConfig) -> str:
    """Return the overridden paths of `config` in Vixen's line format."""
    return "".join(
        f"{binding.action}{indices}={config.overrides[binding.id] or ''}\n"
        for indices, binding in _iterate_indexed_bindings(config)
        if binding.id in config.overrides
    )


def apply_binding_lines(config: BindingConfig, text: str) -> LoadReport:
    """Replace the overrides of `config` with those in `text`, in Vixen's line format."""
    check_record_size(_SOURCE_NAME, text)
    bindings_by_key = {
        (binding.action, indices): binding for indices, binding in _iterate_indexed_bindings(config)
    }
    entries, skipped = [], []
    for line_number, line in enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        key, separator, path = line.partition("=")
        match = _LINE_KEY.fullmatch(key.strip()[:500]) if separator else None
        action = match and config.asset.find_action(match[1])
        if match and action and (binding := bindings_by_key.get((action.name, match[2]))):
            entries.append(create_entry(action.name, binding.id, path.strip()))
        else:
            reason = "this game has no such binding" if match else "expected Map/Action[0]=path"
            skipped.append(SkippedEntry(key.strip(), f"line {line_number}: {reason}"))
    parse_report = create_load_report(_SOURCE_NAME, 0, skipped)
    apply_report = apply_entries(config, entries)
    config.mark_bindings_reset([ALL_KEYS])
    return LoadReport(apply_report.applied, parse_report.skipped + apply_report.skipped)


def _iterate_indexed_bindings(config: BindingConfig) -> Iterator[tuple[str, InputBinding]]:
    for action in config.asset.actions.values():
        for index, entry in enumerate(action.entries):
            if isinstance(entry, CompositeBinding):
                yield from (
                    (f"[{index}][{part_index}]", part)
                    for part_index, part in enumerate(entry.parts)
                )
            else:
                yield f"[{index}]", entry
