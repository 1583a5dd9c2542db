"""Drafts the entries of `[tool.inputframe.controls]` from what a game's source reads."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from inputframe_web.source.controls_table import DIRECTIONS
from inputframe_web.source.input_usage import InputUsage, KeyUse
from inputframe_web.source.key_names import CONSTANTS_BY_PATH

_KEY_GROUPS = [
    {direction: f"<Keyboard>/{name}" for direction, name in zip(DIRECTIONS, names, strict=True)}
    for names in ("wsad", [f"{direction}Arrow" for direction in DIRECTIONS])
]
#: The keys that games most often give to their main actions, in that order.
_MAIN_KEYS = [
    f"<Keyboard>/{name}"
    for name in ("space", *"zxcjkl", "upArrow", *"wasd", "leftCtrl", "leftShift", *"ef", "enter")
]
_START_KEYS = [f"<Keyboard>/{name}" for name in ("enter", "p", "escape")]
_MAX_LARGE_BUTTONS = 4
_MAX_TOUCH_BUTTONS = 8
_GENERIC_WORDS = {"print", "append", "post", "play", "update", "state", "x", "y", "set", "draw"}


class DraftEntry(NamedTuple):
    """One line of the table. `use` is where the source names its key, or first reads it."""

    name: str
    fields: dict[str, Any]
    use: KeyUse | None = None


def draft_entries(usage: InputUsage) -> list[DraftEntry]:
    """Return an entry for each movement, key and use of the mouse in `usage`, main ones first."""
    uses_by_path: dict[str, list[KeyUse]] = {}
    for use in usage.key_uses:
        uses_by_path.setdefault(use.path, []).append(use)
    movements = _find_movements(uses_by_path)
    _add_direction_aliases(movements, uses_by_path)
    moved_paths = {path for movement in movements for paths in movement.values() for path in paths}
    entries = [
        DraftEntry(
            f"move_{index + 1}" if index else "move",
            {direction: _get_key_constants(paths) for direction, paths in movement.items()},
            uses_by_path[next(iter(movement.values()))[0]][0],
        )
        for index, movement in enumerate(movements)
    ]
    buttons = {path: uses for path, uses in uses_by_path.items() if path not in moved_paths}
    entries += _draft_buttons(buttons)
    if not entries and not usage.reads_clicks and usage.names & {"KEYDOWN", "KEYUP"}:
        entries.append(DraftEntry("space", {"key": "K_SPACE"}))  # It accepts any key.
    if usage.reads_clicks:
        entries.append(DraftEntry("click", {"mouse": "left"}))
    if usage.reads_pointer:
        entries.append(DraftEntry("pointer", {"mouse": "position"}))
    return entries


def suggest_action_name(use: KeyUse) -> str | None:
    """Return `use.name`, or the name of the function that it calls or the flag that it sets."""
    if re.fullmatch("[a-z][a-z_]+", use.name):
        return use.name
    match = re.fullmatch(r"(?:\w+\.)*_*([a-z][a-z_]+)(?:\(.*\)| = (?:True|not .*))", use.effect)
    return match[1] if match and match[1] not in _GENERIC_WORDS else None


def _find_movements(uses_by_path: dict[str, list[KeyUse]]) -> list[dict[str, list[str]]]:
    """Return the keys of each direction, for WASD and the arrows if they have two opposites.

    The two are one movement if the game never reads one of them without the other.
    """
    key_groups = [
        {direction: path for direction, path in key_group.items() if path in uses_by_path}
        for key_group in _KEY_GROUPS
    ]
    key_groups = [
        key_group
        for key_group in key_groups
        if key_group.keys() >= {"up", "down"} or key_group.keys() >= {"left", "right"}
    ]
    for first, second in (key_groups, key_groups[::-1]) if len(key_groups) == 2 else ():
        if all(
            direction in first and _is_alias(uses_by_path[path], first[direction])
            for direction, path in second.items()
        ):
            return [
                {
                    direction: [path, *([second[direction]] if direction in second else [])]
                    for direction, path in first.items()
                }
            ]
    return [
        {direction: [path] for direction, path in key_group.items()} for key_group in key_groups
    ]


def _add_direction_aliases(
    movements: list[dict[str, list[str]]], uses_by_path: dict[str, list[KeyUse]]
) -> None:
    """Add each letter that only ever duplicates a direction to that direction in `movements`.

    The first of `_MAIN_KEYS` that the game reads stays a button, as for a jump that is also Up.
    """
    directions = [paths for movement in movements for paths in movement.values()]
    excluded_paths = {path for paths in directions for path in paths}
    excluded_paths.update([path for path in _MAIN_KEYS if path in uses_by_path][:1])
    for path, uses in uses_by_path.items():
        matches = [paths for paths in directions if _is_alias(uses, paths[0])]
        if len(matches) == 1 and path not in excluded_paths and re.search("/[a-z]$", path):
            matches[0].append(path)


def _is_alias(uses: Sequence[KeyUse], other_path: str) -> bool:
    return all(other_path in use.alternatives for use in uses)


def _draft_buttons(uses_by_path: dict[str, list[KeyUse]]) -> Iterator[DraftEntry]:
    def get_rank(path: str) -> tuple[int, bool, int]:
        index = _MAIN_KEYS.index(path) if path in _MAIN_KEYS else len(_MAIN_KEYS)
        return index, not path[-1].isalpha(), -len(uses_by_path[path])

    groups: dict[str, list[str]] = {}
    for path in sorted(uses_by_path, key=get_rank):
        aliased = (other for other in groups if _is_alias(uses_by_path[path], other))
        groups.setdefault(path if path[-1].isdigit() else next(aliased, path), []).append(path)
    # An accidental press must not quit the game, and function keys are rarely gameplay actions.
    playable = [
        path
        for path in groups
        if not re.search(r"/f\d+$", path)
        and (path in _MAIN_KEYS or not any(use.is_quit for use in uses_by_path[path]))
    ]
    start_path = next((path for path in _START_KEYS if path in playable[1:]), None)
    for path, paths in groups.items():
        fields: dict[str, Any] = {"key": _get_key_constants(paths)}
        if path == start_path:
            fields |= {"gamepad": "start", "touch": "small"}
        elif path not in playable:
            fields |= {"gamepad": False, "touch": False}
        elif playable.index(path) >= _MAX_TOUCH_BUTTONS:
            fields["touch"] = False
        elif playable.index(path) >= _MAX_LARGE_BUTTONS or (
            path not in _MAIN_KEYS and path != playable[0]
        ):
            fields["touch"] = "small"
        name = CONSTANTS_BY_PATH[path].removeprefix("K_").lower()
        use = next((use for use in uses_by_path[path] if use.name), uses_by_path[path][0])
        yield DraftEntry(name if len(name) > 1 else f"key_{name}", fields, use)


def _get_key_constants(paths: Sequence[str]) -> str | list[str]:
    constants = [CONSTANTS_BY_PATH[path] for path in paths]
    return constants[0] if len(constants) == 1 else constants
