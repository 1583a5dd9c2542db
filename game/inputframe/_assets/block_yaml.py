"""A parser for the YAML subset in `.vxinput`: block mappings, block sequences and strings."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from inputframe._assets.diagnostics import DiagnosticCollector
from inputframe._assets.fields import LocatedMapping
from inputframe._model.json_parsing import MAX_DEPTH
from inputframe._model.spelling import format_value

_TAB_INDENT = re.compile(r"^ *\t[ \t]*[^\s#]", re.MULTILINE)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def parse_block_yaml(text: str, diagnostics: DiagnosticCollector) -> Any:
    if tab := _TAB_INDENT.search(text):
        line = text.count("\n", 0, tab.start()) + 1
        diagnostics.raise_fatal_error(f"line {line}", "indent with spaces, not tabs")
    try:
        events = yaml.parse(text, _LOADER)
        documents = [
            _parse_node(next(events), events, diagnostics, 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        if error.context_mark and "scanning" in str(error.context):
            mark = error.context_mark
        message = ": ".join(filter(None, (error.context, error.problem)))
        if "alias" in message:
            message = "a value cannot start with '*' unless it is quoted"
        diagnostics.raise_fatal_error(f"line {mark.line + 1}" if mark else "", message)
    except (yaml.YAMLError, UnicodeError) as error:
        diagnostics.raise_fatal_error("", str(error).splitlines()[0])
    if len(documents) != 1:
        diagnostics.raise_fatal_error("line 1", f"expected one document, found {len(documents)}")
    return documents[0]


def _parse_node(
    event: Any, events: Iterator[Any], diagnostics: DiagnosticCollector, depth: int
) -> Any:
    line = event.start_mark.line + 1
    location = f"line {line}"
    if isinstance(event, yaml.AliasEvent) or event.anchor or event.tag:
        diagnostics.raise_fatal_error(
            location, "a value cannot start with '&', '*' or '!' unless it is quoted"
        )
    if isinstance(event, yaml.ScalarEvent):
        return event.value
    if event.flow_style:
        diagnostics.raise_fatal_error(
            location, "inline [lists] and {mappings} are not allowed: use one item per line"
        )
    if depth >= MAX_DEPTH:
        diagnostics.raise_fatal_error(location, f"nested over {MAX_DEPTH} deep")
    items, lines = [], []
    while not isinstance(child_event := next(events), yaml.CollectionEndEvent):
        items.append(_parse_node(child_event, events, diagnostics, depth + 1))
        lines.append(child_event.start_mark.line + 1)
    if isinstance(event, yaml.SequenceStartEvent):
        return items
    mapping = LocatedMapping()
    mapping.line = line
    seen_keys = set()
    for key, value, key_line in zip(items[::2], items[1::2], lines[::2], strict=True):
        if not isinstance(key, str):
            diagnostics.raise_fatal_error(f"line {key_line}", "a mapping key must be a string")
        if key.casefold() in seen_keys:
            diagnostics.add_error(f"line {key_line}", f"duplicate key {format_value(key)}")
        seen_keys.add(key.casefold())
        mapping[key] = value
    return mapping
