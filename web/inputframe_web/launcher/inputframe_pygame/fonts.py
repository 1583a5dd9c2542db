"""Gives `SysFont` the faces that the build has shipped in place of the system's fonts."""

import json
from pathlib import Path
from typing import Any

import pygame.sysfont

#: Written by packages/system_fonts.py, if the game uses system fonts.
_INDEX_PATH = Path(__file__).with_name("system_fonts") / "index.json"


def patch_system_fonts() -> None:
    """Register each shipped face under the names of the families that it replaces."""
    if not _INDEX_PATH.exists():
        return
    installed_families = vars(pygame.sysfont)["Sysfonts"]
    for face in json.loads(_INDEX_PATH.read_bytes()):
        styles = {
            (is_bold, False): str(_INDEX_PATH.with_name(face[key]))
            for key, is_bold in (("regular", False), ("bold", True))
        }
        installed_families.update(dict.fromkeys(face["families"], styles))
    original_sys_font = vars(pygame.sysfont)["SysFont"]

    def create_system_font(name: Any, *arguments: Any, **options: Any) -> Any:
        """Fall back to the sans-serif face, since the author's system had one of `name`."""
        names = name.split(",") if isinstance(name, str) else name
        if name and isinstance(names, list | tuple) and not _is_default_font(str(names[-1])):
            name = [*names, "sans"]
        return original_sys_font(name, *arguments, **options)

    vars(pygame.sysfont).update(SysFont=create_system_font)
    vars(pygame.font).update(SysFont=create_system_font)


def _is_default_font(name: str) -> bool:
    """Return whether `name` is no family on any desktop, so that it gives pygame's default font."""
    return name.lower().endswith((".ttf", ".otf", ".ttc")) or name.lower() in ("none", "default")
