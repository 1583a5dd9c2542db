"""Lists the library and launcher files that a site includes."""

from pathlib import Path

from inputframe_web.resources import PACKAGE, list_package_files
from inputframe_web.source.game import GameSource

LAUNCHER = "inputframe_launcher.py"
_PLATFORMS = "inputframe/_platforms/"
# Only a site with pygame-ce has these modules.
_PYGAME_ONLY_PATHS = (
    f"{_PLATFORMS}browser/overlay_platform.py",
    f"{_PLATFORMS}browser/pygame_platform.py",
    f"{_PLATFORMS}pygame_compat/game_display.py",
    f"{_PLATFORMS}pygame_rendering/",
)
# Only a pygame game that does not take its input from the library has these.
_UNCHANGED_GAME_PATHS = (
    "inputframe/_unchanged_game_api.py",
    "inputframe/_app/game_playback.py",
    "inputframe/_app/game_recording.py",
    "inputframe/_app/remapping_session.py",
    "inputframe/_assets/remap_layout.py",
    f"{_PLATFORMS}browser/remapping_platform.py",
    f"{_PLATFORMS}recording/",
    f"{_PLATFORMS}remapping/",
)
_DESKTOP_ONLY_PATHS = (
    "inputframe/_internal_api.py",
    "inputframe/_app/desktop_remapping.py",
    "inputframe/_app/headless_remapping.py",
    f"{_PLATFORMS}desktop/",
    f"{_PLATFORMS}project/",
    f"{_PLATFORMS}pygame_compat/event_tap.py",
    f"{_PLATFORMS}pygame_compat/sdl_input.py",
)
_EXCLUDED_BY_DEFAULT = (*_DESKTOP_ONLY_PATHS, *_PYGAME_ONLY_PATHS, *_UNCHANGED_GAME_PATHS)


def list_library_files(game: GameSource) -> dict[str, Path]:
    """Return the library and launcher files that `game` needs, by path in the page."""
    has_library = not game.is_unchanged_pygame_game and game.contains_code(b"inputframe")
    library = list_package_files("inputframe") if has_library else {}
    files = {
        name: path for name, path in library.items() if not name.startswith(_EXCLUDED_BY_DEFAULT)
    }
    if any(name.lower().endswith(".vxinput") for name in game.selection.files):
        files |= {
            name: path for name, path in list_package_files("yaml").items() if name.endswith(".py")
        }
    return files | {path.name: path for path in (PACKAGE / "launcher").glob("*.py")}


def list_pygame_support_files(*, has_controls: bool) -> dict[str, Path]:
    """Return the additional library and launcher files for a site with pygame-ce.

    If `has_controls`, they include every module of the library that runs in a page.
    """
    library = list_package_files("inputframe")
    modules = {
        name: path
        for name, path in library.items()
        if name.startswith(_PYGAME_ONLY_PATHS)
        or (has_controls and name.endswith(".py") and not name.startswith(_DESKTOP_ONLY_PATHS))
    }
    patches = sorted(PACKAGE.glob("launcher/inputframe_pygame/[!.]*.py"))
    return {
        **{f"{path.parent.name}/{path.name}": path for path in patches},
        **modules,
        "inputframe_clock.py": library[f"{_PLATFORMS}pygame_compat/clock.py"],
        "inputframe_frame_future.py": library[f"{_PLATFORMS}browser/frame_future.py"],
        "inputframe_held_keys.py": library[f"{_PLATFORMS}browser/held_keys.py"],
    }
