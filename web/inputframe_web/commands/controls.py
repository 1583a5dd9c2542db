"""The `controls` command, which drafts `[tool.inputframe.controls]` from a game's source."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from inputframe._internal_api import read_optional_text
from inputframe_web.commands.project_files import append_section
from inputframe_web.errors import BuildError
from inputframe_web.source.controls_draft import draft_entries, suggest_action_name
from inputframe_web.source.controls_table import assign_pad_controls
from inputframe_web.source.game import GameSource, read_game
from inputframe_web.source.game_controls import read_controls_setting
from inputframe_web.source.input_usage import find_input_usage

_MAX_EFFECT_LENGTH = 50


def draft_controls(path: Path, entry: str | None, *, should_write: bool) -> str:
    """Return the drafted table for the game at `path`, or append it to the game's settings."""
    game = read_game(path, entry)
    text = _format_table(game)
    if not should_write:
        return text
    file = game.directory / "pyproject.toml"
    if read_controls_setting(game) is not None:
        raise BuildError(f"{file} already has `controls`. Remove it, or run without --write.")
    try:
        tomllib.loads(f"{read_optional_text(file)}\n{text}")
    except tomllib.TOMLDecodeError as error:
        raise BuildError(
            f"{file} cannot be extended with the table: {error}. "
            "Run without --write, and add the entries to `tool.inputframe.controls` by hand."
        ) from None
    append_section(file, text)
    return f"Added the table to {file}. Players see its names, so check them."


def _format_table(game: GameSource) -> str:
    if game.uses_library:
        raise BuildError(
            f"{game.directory} takes its input from inputframe, so it declares its own actions."
        )
    usage = find_input_usage(game.selection.files, game.layout.entry)
    drafts = draft_entries(usage)
    if not drafts:
        raise BuildError(
            f"{game.layout.script} and its imports name no key such as K_SPACE, and read no mouse. "
            'Write the table by hand, with lines such as: jump = "K_SPACE"'
        )
    entries = assign_pad_controls({draft.name: draft.fields for draft in drafts}, usage)
    names = {draft.name for draft in drafts}
    lines = ["[tool.inputframe.controls]"]
    for (name, fields, use), entry in zip(drafts, entries, strict=True):
        suggestion = suggest_action_name(use) if use and "key" in fields else None
        if suggestion and not any(re.fullmatch(f"{other}(_.*)?", suggestion) for other in names):
            names.add(name := suggestion)
        if entry.gamepad:
            fields["gamepad"] = entry.gamepad if len(entry.gamepad) > 1 else entry.gamepad[0]
        comment = f"  # {use.location} {use.effect[:_MAX_EFFECT_LENGTH]}".rstrip() if use else ""
        lines.append(f"{name} = {_format_inline_table(fields)}{_make_printable(comment)}")
    return "\n".join(lines)


def _format_inline_table(fields: dict[str, Any]) -> str:
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in fields.items()) + " }"


def _make_printable(comment: str) -> str:
    """Return `comment` as ASCII on one line, which is valid TOML in a file of any encoding."""
    return re.sub(r"[^ -~]", "?", comment)
