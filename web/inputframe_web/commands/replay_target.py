"""`ReplayTarget`, the build of a game on which a replay is played."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from inputframe_web.commands.build import build_site_and_print_warnings
from inputframe_web.errors import BuildError
from inputframe_web.site.build_history import find_build, get_history_directory, restore_game
from inputframe_web.source.game import resolve_game_layout


@dataclass(frozen=True)
class ReplayTarget:
    """The game at `game_path` as it is now, or else its build `saved_build_id` in the history."""

    game_path: Path
    saved_build_id: str | None = None

    @contextmanager
    def open_game(self) -> Iterator[Path]:
        """Yield the path of the game's files, which are temporary for a saved build."""
        if self.saved_build_id is None:
            yield self.game_path
            return
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary_directory:
            directory = Path(temporary_directory, f"build-{self.saved_build_id}").resolve()
            if not restore_game(self._game_directory, self.saved_build_id, directory):
                raise self._create_missing_build_error()
            yield directory

    def load_site(self) -> dict[str, bytes]:
        """Return the files of the site by URL. Raises `BuildError`."""
        if self.saved_build_id is None:
            return build_site_and_print_warnings(self.game_path, False, force_debugger=True).files
        if files := find_build(self._game_directory, self.saved_build_id):
            return files
        raise self._create_missing_build_error()

    @property
    def _game_directory(self) -> Path:
        return resolve_game_layout(self.game_path).directory

    def _create_missing_build_error(self) -> BuildError:
        return BuildError(
            f"Build {self.saved_build_id} is not kept in {get_history_directory()}. Check out the "
            "version of the game that was played, and run `inputframe build`, which prints its "
            "id and keeps it."
        )
