"""Finds path literals that lead out of a game's directory, to files that are not published."""

import os
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from inputframe._internal_api import GameLayout, read_source

#: Matches `"../graphics` and `"..", "graphics`, and captures the parent segments and the name.
_PARENT_PATH_PATTERN = re.compile(r"""["']((?:\.\.(?:[/\\]+|["']\s*[,/]\s*["']))+)(\w[\w. -]*)""")


def check_outside_paths(layout: GameLayout, files: Mapping[str, Path]) -> list[str]:
    """Return a warning if a module in `files` names an existing path above `layout.directory`."""
    for name, file in files.items():
        source = read_source(file) if name.endswith(".py") else ""
        for match in _PARENT_PATH_PATTERN.finditer(source):
            relative_path = "../" * match[1].count("..") + match[2]
            targets = [
                Path(os.path.normpath(base / relative_path))
                for base in (layout.script.parent, file.parent)
            ]
            targets = [target for target in targets if os.path.lexists(target)]
            if targets and not any(path.is_relative_to(layout.directory) for path in targets):
                root = targets[0].parent
                line_number = source.count("\n", 0, match.start()) + 1
                arguments = [str(root), "--entry", layout.script.relative_to(root).as_posix()]
                return [
                    f"{file}:{line_number}: {relative_path} is outside {layout.directory}, so it "
                    f"is not published. To publish all of {root}, pass: {shlex.join(arguments)}"
                ]
    return []
