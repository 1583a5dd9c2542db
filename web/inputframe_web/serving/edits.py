"""Detects the files changed between builds, for hot reload in a running game."""

from pathlib import Path

from inputframe_web.errors import BuildError
from inputframe_web.layout import GAME_ROOT
from inputframe_web.source.game import read_game

# Above this total size, a page reload is cheaper than sending the files over the WebSocket.
_MAX_EDIT_BYTES = 4 << 20
#: The modification time in nanoseconds, and the size in bytes.
_FileVersion = tuple[int, int]


class EditTracker:
    """Tracks changes to a game's published files. Other files are never sent to a page."""

    def __init__(self, game_path: Path | None, entry: str | None = None) -> None:
        self._game_path = game_path
        self._entry = entry
        self._versions = self._scan_files()

    def collect_edits(self) -> dict[str, bytes | None]:
        """Return the contents of each file changed since the last call, keyed by browser path.

        A value of None requires a page reload: the file was deleted, the edit exceeds the size
        limit, or the file is Python source, which the page runs from the build's bytecode.
        """
        previous_versions = self._versions
        self._versions = self._scan_files()
        changed_names = {name for name, _ in previous_versions.items() ^ self._versions.items()}
        total_bytes = sum(self._versions[name][1] for name in changed_names & self._versions.keys())
        return {
            f"{GAME_ROOT}/{name}": self._read_data_file(name)
            if total_bytes <= _MAX_EDIT_BYTES
            else None
            for name in sorted(changed_names)
        }

    def _scan_files(self) -> dict[str, _FileVersion]:
        try:
            self._files = read_game(self._game_path, self._entry).selection.files
            statuses = {name: path.stat() for name, path in self._files.items()}
        except (BuildError, OSError):
            return {}  # The build reports this error.
        return {name: (status.st_mtime_ns, status.st_size) for name, status in statuses.items()}

    def _read_data_file(self, name: str) -> bytes | None:
        if name not in self._versions or name.endswith(".py"):
            return None
        try:
            return self._files[name].read_bytes()
        except OSError:
            return None
