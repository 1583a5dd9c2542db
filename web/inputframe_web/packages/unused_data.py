"""Identifies large data files of well-known packages that a game cannot be using."""

import re
from collections.abc import Mapping, Set
from pathlib import Path

#: pygame_gui's Japanese, Korean and Chinese fonts are 29 MB of its 31 MB, compressed.
_CJK_FONT_PREFIXES = tuple(f"pygame_gui/data/NotoSans{script}-" for script in ("JP", "KR", "SC"))
#: pygame_gui opens those fonts only if a game selects a language, or names one of the fonts.
_CJK_FONT_USE_PATTERN = re.compile(
    rb"""set_locale|starting_language|["'](ja|ko|zh)["']|(?i:noto_?sans_?(jp|kr|sc))"""
)


def find_unused_prefixes(game_files: Mapping[str, Path], module_names: Set[str]) -> tuple[str, ...]:
    """Return the prefixes of the installed paths that a site with `game_files` can omit.

    `module_names` contains the top-level modules of the game's dependencies.
    """
    if "pygame_gui" not in module_names:
        return ()
    sources = (path for name, path in game_files.items() if name.endswith((".py", ".json")))
    is_used = any(_CJK_FONT_USE_PATTERN.search(path.read_bytes()) for path in sources)
    return () if is_used else _CJK_FONT_PREFIXES
