"""Reads the game to build: Driftlands, or a game directory."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from inputframe._internal_api import (
    GameInfo,
    GameLayout,
    find_game_layout,
    get_storage_ids,
    read_game_info,
)
from inputframe_web.errors import BuildError
from inputframe_web.resources import get_bundled_path, list_package_files
from inputframe_web.source.imports import check_omitted_imports
from inputframe_web.source.library_usage import uses_input_api
from inputframe_web.source.limits import check_sizes
from inputframe_web.source.outside_paths import check_outside_paths
from inputframe_web.source.selection import FileSelection, select_files

#: The link preview image, in the game's directory. It is served separately from the game's archive.
PREVIEW_IMAGE_NAME = "link-preview.png"


@dataclass(frozen=True)
class GameSource:
    """A game's metadata and the files currently selected for publishing."""

    info: GameInfo
    #: The id to store files under, then the ids that earlier builds may have used.
    storage_ids: tuple[str, ...]
    selection: FileSelection
    layout: GameLayout
    #: The Open Graph image for links to the game.
    preview_image: Path | None
    #: Whether `host.painter` draws with pygame-ce in the browser too, and not on the canvas.
    paints_with_pygame: bool = False
    #: One for each conditional import of a module that is left out, and for an outside path.
    warnings: tuple[str, ...] = ()

    @property
    def directory(self) -> Path:
        """The resolved directory that the game's files are selected from."""
        return self.layout.directory

    @property
    def uses_library(self) -> bool:
        """Whether any published module uses the library for more than events and translation."""
        sources = (source for source in self._iterate_sources() if b"inputframe" in source)
        return any(map(uses_input_api, sources))

    @property
    def is_unchanged_pygame_game(self) -> bool:
        """Whether the game reads pygame's input, so that the library must run beside it."""
        names = (b"pygame", b"pgz")
        has_pygame = any(name in source for source in self._iterate_sources() for name in names)
        return (has_pygame or self.layout.needs_pygame_zero_runner()) and not self.uses_library

    def _iterate_sources(self) -> Iterator[bytes]:
        files = self.selection.files
        return (path.read_bytes() for name, path in files.items() if name.endswith(".py"))

    def contains_code(self, text: bytes) -> bool:
        """Return whether the source of any published module contains `text`."""
        return any(text in source for source in self._iterate_sources())


def resolve_game_layout(path: Path | None, entry: str | None = None) -> GameLayout:
    """Return the layout of the game at `path`, or of Driftlands if `path` is None.

    `path` is a directory or a script, and `entry` selects a script in a directory. Raises
    `BuildError`.
    """
    try:
        return find_game_layout(path or get_bundled_path("game"), entry)
    except ValueError as error:
        raise BuildError(str(error)) from error


def read_game(
    path: Path | None, entry: str | None = None, *, paints_with_pygame: bool = False
) -> GameSource:
    """Read, validate and return the game that `path` and `entry` select in `resolve_game_layout`.

    Raises `BuildError` if the game is invalid.
    """
    layout = resolve_game_layout(path, entry)
    directory, entry = layout
    info = load_game_info(directory)  # First, since it validates the structure of pyproject.toml.
    selection = select_files(directory, entry)
    preview_image = selection.files.get(PREVIEW_IMAGE_NAME)
    if directory == get_bundled_path("game").resolve():
        # Both packages are next to main.py in a checkout, but not in an installed wheel.
        game_files = {
            name: path
            for name, path in selection.files.items()
            if not name.startswith("inputframe/")
        }
        selection = FileSelection(list_package_files("driftlands") | game_files)
        preview_image = get_bundled_path("docs/images/driftlands.png")
    if entry not in selection.files:
        names = (path.as_posix() for path in (Path(entry), *Path(entry).parents))
        reason = next(filter(None, map(selection.omitted_paths.get, names)), "left out")
        raise BuildError(
            f"{layout.script} cannot be published: {reason}. Remove the cause or, "
            f'if it may be public, add "/{entry}" to `include` under [tool.inputframe] in '
            "pyproject.toml."
        )
    check_sizes(directory, selection.files)
    warnings = (
        *check_omitted_imports(directory, selection, entry),
        *check_outside_paths(layout, selection.files),
    )
    try:
        storage_ids = get_storage_ids(directory, info)
    except ValueError as error:
        raise BuildError(str(error)) from error
    return GameSource(
        info, storage_ids, selection, layout, preview_image, paints_with_pygame, warnings
    )


def read_local_game(layout: GameLayout) -> GameSource:
    """Return the game of `layout` without the checks for publishing. Raises `BuildError`."""
    return GameSource(load_game_info(layout.directory), (), select_files(*layout), layout, None)


def load_game_info(directory: Path) -> GameInfo:
    """Return the metadata of the game in the resolved `directory`. Raises `BuildError`."""
    try:
        return read_game_info(directory)
    except ValueError as error:
        raise BuildError(str(error)) from error
    except RecursionError:
        raise BuildError(f"{directory / 'pyproject.toml'} is nested too deeply.") from None
