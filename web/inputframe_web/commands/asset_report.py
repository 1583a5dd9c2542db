"""Formats the report of `inputframe check`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from inputframe import InputAsset, InputBinding
from inputframe._internal_api import ActionSpec, CompositeBinding, RebindRules, escape_unprintable

_HEADINGS = ("Action", "Type", "Part", "Control", "Schemes", "Steps")
_MAX_CONFLICTS = 200
# Limits the padding, so that one long name does not widen every row.
_MAX_COLUMN_WIDTH = 44


def print_report(file: Path, asset: InputAsset) -> None:
    rows = [_HEADINGS, *(row for action in asset.actions.values() for row in _iter_rows(action))]
    widths = [min(max(map(len, column)), _MAX_COLUMN_WIDTH) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    conflicts = _format_conflicts(asset)
    for title, entries in (("Inert or ignored", asset.notes), ("Conflicts", conflicts)):
        if entries:
            lines += ["", f"{title}:", *(f"  {entry}" for entry in entries)]
    lines += [
        "",
        f"{file}: no errors. Actions: {len(asset.actions)}, bindings: {len(asset.bindings)}, "
        f"inert or ignored: {len(asset.notes)}, conflicts: {len(conflicts)}.",
    ]
    print("\n".join(map(escape_unprintable, lines)))


def _iter_rows(action: ActionSpec) -> Iterator[tuple[str, ...]]:
    action_columns = action.name, action.type.value
    if not action.entries:
        yield *action_columns, "", "(no binding)", "", _format_pipelines(action)
    for entry in action.entries:
        parents = (entry, action) if isinstance(entry, CompositeBinding) else (action,)
        for binding in entry.parts:
            control = _format_control(binding)
            yield (
                *action_columns,
                binding.part,
                control,
                ", ".join(binding.schemes),
                _format_pipelines(binding, *parents),
            )
            action_columns = "", ""


def _format_control(binding: InputBinding) -> str:
    if binding.fixed:
        return f"{binding.path} (fixed)".strip()
    if not binding.control:
        return f"{binding.path} (inert)".strip()
    return binding.path.strip()


def _format_pipelines(*owners: InputBinding | CompositeBinding | ActionSpec) -> str:
    """Return the processors and interactions of `owners`, separated by commas."""
    steps: Sequence[object] = [
        step for owner in owners for step in (*owner.processors, *owner.interactions)
    ]
    return ", ".join("(custom)" if hasattr(step, "__name__") else repr(step) for step in steps)


def _format_conflicts(asset: InputAsset) -> list[str]:
    rules = RebindRules(asset)
    messages: dict[frozenset[object], str] = {}
    for binding in asset.bindings.values():
        for other in rules.find_conflicts({}, binding, binding.control):
            if (other.action, other.part) != (binding.action, binding.part):
                names = [
                    f"{conflicting.action} {conflicting.part}".strip()
                    for conflicting in (binding, other)
                ]
                key = frozenset((*names, binding.control, other.control))
                messages.setdefault(
                    key, f"{binding.control} is bound to both {names[0]} and {names[1]}"
                )
            if len(messages) == _MAX_CONFLICTS:
                return [*messages.values(), "(list truncated)"]
    return list(messages.values())
