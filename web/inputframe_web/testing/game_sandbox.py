"""`GameSandbox`, the temporary files of a headless pygame game."""

import filecmp
import os
import shutil
import site
import tempfile
from pathlib import Path, PurePosixPath

from inputframe._internal_api import BUILD_VARIABLE, GameLayout, RecordedFile
from inputframe_web.archives import unpack_archive
from inputframe_web.packages.system_fonts import pack_system_fonts
from inputframe_web.site.build_id import compute_build_id
from inputframe_web.source.game import GameSource

_HOME_VARIABLES = (
    *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
    *(f"XDG_{kind}_HOME" for kind in ("CACHE", "CONFIG", "STATE")),
)


class GameSandbox:
    """A copy of the files that `game` publishes, an empty home directory, and the site's fonts."""

    def __init__(self, game: GameSource) -> None:
        self._game = game
        fonts = pack_system_fonts(game.selection.files)
        self._temporary_directory = tempfile.TemporaryDirectory(
            prefix="inputframe-", ignore_cleanup_errors=True
        )
        self.directory = Path(self._temporary_directory.name).resolve()
        self.layout = GameLayout(self.directory / "game", game.layout.entry)
        self.font_directory = self.directory / "fonts"
        self._build_id = compute_build_id(game)
        #: The directories that the game may write to, by their names in a replay.
        self._roots = {name: self.directory / name for name in ("game", "home", "preferences")}
        self.font_directory.mkdir()
        for name, data in unpack_archive(fonts).items() if fonts else ():
            (self.font_directory / PurePosixPath(name).name).write_bytes(data)
        self.reset_files()

    def reset_files(self) -> None:
        """Discard everything that the game has written."""
        for directory in self._roots.values():
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir(exist_ok=True)
        for name, source in self._game.selection.files.items():
            target = self.layout.directory / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)

    def list_saved_files(self) -> list[RecordedFile]:
        """Return the files that the game has created or changed, for its replay."""
        sources = {f"game/{name}": path for name, path in self._game.selection.files.items()}
        files = []
        for path in sorted(path for root in self._roots.values() for path in root.rglob("*")):
            key = path.relative_to(self.directory).as_posix()
            if path.is_file() and not (key in sources and filecmp.cmp(path, sources[key], False)):
                data = path.read_bytes()
                files.append(RecordedFile(key, "file", path.stat().st_mtime, len(data), data))
        return files

    def create_environment(self) -> dict[str, str]:
        """Return the environment of a process that has no display, no audio and this home."""
        return {
            **os.environ,
            **dict.fromkeys(_HOME_VARIABLES, str(self._roots["home"])),
            "XDG_DATA_HOME": str(self._roots["preferences"]),
            BUILD_VARIABLE: self._build_id,
            "PYTHONUSERBASE": site.getuserbase(),  # Its default is under the real home.
            "PYTHONHASHSEED": "0",
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "PYGAME_HIDE_SUPPORT_PROMPT": "1",
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }

    def restore_paths(self, text: str) -> str:
        """Return `text` with the paths of the copied files replaced by those of the originals."""
        return text.replace(str(self.layout.directory), str(self._game.directory))

    def close(self) -> None:
        """Delete the files."""
        self._temporary_directory.cleanup()
