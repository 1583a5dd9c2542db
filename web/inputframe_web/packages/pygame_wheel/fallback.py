"""Describes what a game uses that Pyodide's pygame-ce wheel lacks."""

import re
from collections.abc import Mapping
from pathlib import Path

from inputframe_web.packages.pygame_wheel.recipe import WHEEL_NAME

_MAX_LISTED_FILES = 3
_FORMATS_BY_SUFFIX = {
    **{".webp": "WebP images", ".tif": "TIFF images", ".tiff": "TIFF images"},
    **{".flac": "FLAC sounds", ".opus": "Opus sounds", ".wv": "WavPack sounds"},
}
_PATTERNS_BY_FEATURE = {
    "pygame.freetype": rb"(?:pygame|pg)(?:\.| import .*)freetype|pygame_gui",
    "pygame.Window and Renderer": rb"\b(?:pygame|pg)\.Window\b|_sdl2(?:\.| import .*)(?:video|Win)",
    "pygame._sdl2.controller": rb"_sdl2(?:\.| import .*)controller",
    "loading from file objects": rb"\bBytesIO\b",
}


def format_fallback_warnings(wheel: Path, game_files: Mapping[str, Path]) -> list[str]:
    """Return a notice and each missing feature that `game_files` use, if `wheel` is Pyodide's."""
    if wheel.name == WHEEL_NAME:
        return []
    users_by_feature: dict[str, list[str]] = {}
    for name, path in game_files.items():
        if name.endswith(".py"):
            source = path.read_bytes()
            features = [
                feature
                for feature, pattern in _PATTERNS_BY_FEATURE.items()
                if re.search(pattern, source)
            ]
        else:
            features = list(filter(None, [_FORMATS_BY_SUFFIX.get(path.suffix.lower())]))
        for feature in features:
            users_by_feature.setdefault(feature, []).append(name)
    return [
        f"The site has {wheel.name}, which draws more slowly than inputframe's own pygame-ce and "
        "has not been tested with it. To get that one, install a release wheel of inputframe.",
        *(
            f"{', '.join(names[:_MAX_LISTED_FILES])}: this pygame-ce lacks {feature}."
            for feature, names in users_by_feature.items()
        ),
    ]
