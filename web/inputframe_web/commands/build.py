"""Implements `inputframe build`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from rich.filesize import decimal

from inputframe._internal_api import DEFAULT_ENTRY, save_storage_id
from inputframe_web.commands.console import console, run_task_with_progress
from inputframe_web.errors import BuildError
from inputframe_web.progress import ProgressCallback
from inputframe_web.site.assemble import BuiltSite, build_site
from inputframe_web.site.build_history import HISTORY_VARIABLE, save_build
from inputframe_web.site.itch_zip import check_itch_limits, get_zip_path, write_zip
from inputframe_web.site.output_directory import check_output_directory, write_site
from inputframe_web.source.game import GameSource, read_game

_MAX_LISTED_PATHS = 12


def build_game(
    game_path: Path | None,
    output_directory: Path,
    *,
    use_pygame: bool,
    as_zip: bool = False,
    entry: str | None = None,
) -> None:
    """Build `game_path` into `output_directory`, and print the published and omitted files.

    `use_pygame` selects the pygame-ce renderer. If `as_zip`, also write a zip archive of the site.
    `entry` selects the entry script.
    """
    check_output_directory(output_directory)
    archive_path = get_zip_path(output_directory) if as_zip else None
    site = run_task_with_progress(
        lambda on_progress: build_site_and_print_warnings(game_path, use_pygame, on_progress, entry)
    )
    if archive_path:
        check_itch_limits(site.files)
    try:
        write_site(site.files, output_directory)
        if archive_path:
            write_zip(site.files, archive_path)
    except OSError as error:
        raise BuildError(f"The site could not be written to {output_directory}: {error}") from error
    _print_contents(site)
    if save_build_or_warn(site, is_pinned=True):
        console.print(f"Build {site.build_id}, kept on this machine for playing its replays")
    if site.game.uses_library and (id_path := save_storage_id(site.game.directory, site.game.info)):
        console.print(f"Wrote {id_path}. Commit it: players' saves are stored under this id.")
    total_size = decimal(sum(map(len, site.files.values())))
    console.print(
        f"Wrote {output_directory} ({len(site.files)} files, {total_size} including Python)",
        style="bold",
    )
    if archive_path:
        size = decimal(archive_path.stat().st_size)
        console.print(f"Wrote {archive_path} ({size}), to upload to itch.io as HTML", style="bold")


def build_site_and_print_warnings(
    game_path: Path | None,
    use_pygame: bool,
    on_progress: ProgressCallback = lambda step: None,
    entry: str | None = None,
    *,
    force_debugger: bool = False,
) -> BuiltSite:
    """Build `game_path` in memory, print the build warnings and return the site.

    `use_pygame` selects the pygame-ce renderer, and `on_progress` receives progress reports.
    `entry` selects the entry script. `force_debugger` enables the F8 debugger whatever the game's
    setting. Raises `BuildError` if the build fails.
    """
    try:
        game = read_game(game_path, entry, paints_with_pygame=use_pygame)
        site = build_site(enable_debugger(game) if force_debugger else game, on_progress)
    except OSError as error:
        raise BuildError(f"The game could not be built: {error}") from error
    if game.layout.entry != DEFAULT_ENTRY:
        console.print(f"The entry script is {game.layout.script}", style="dim")
    for warning in (*game.warnings, *site.warnings):
        console.print(f"warning: {warning}", style="yellow")
    return site


def save_build_or_warn(site: BuiltSite, *, is_pinned: bool) -> bool:
    """Call `save_build`, and return whether it succeeded. A failure prints a warning."""
    try:
        save_build(site, is_pinned=is_pinned)
    except OSError as error:
        console.print(
            f"warning: Build {site.build_id} could not be kept for its replays: {error}. "
            f"Set {HISTORY_VARIABLE} to a writable directory.",
            style="yellow",
        )
        return False
    return True


def enable_debugger(game: GameSource) -> GameSource:
    """Return `game` as if its `pyproject.toml` had `debugger = true`."""
    return replace(game, info=game.info._replace(has_debugger=True))


def _print_contents(site: BuiltSite) -> None:
    sizes: dict[str, list[int]] = defaultdict(list)
    for name, size in site.published_sizes.items():
        sizes["".join(name.partition("/")[:2])].append(size)
    console.print(f"Published, for anyone to read ({decimal(sum(site.published_sizes.values()))}):")
    for name, file_sizes in sorted(sizes.items()):
        count_suffix = f" ({len(file_sizes)} files)" if len(file_sizes) > 1 else ""
        console.print(f"  {decimal(sum(file_sizes)):>10}  {name}{count_suffix}")
    print_omitted_paths(site.omitted_paths)


def print_omitted_paths(reasons: Mapping[str, str]) -> None:
    """Print the omitted paths, grouped by reason. `reasons` maps each path to a reason."""
    names_by_reason: dict[str, list[str]] = defaultdict(list)
    for name, reason in reasons.items():
        names_by_reason[reason].append(name)
    for reason, names in names_by_reason.items():
        overflow_suffix = (
            f" and {len(names) - _MAX_LISTED_PATHS} more" if len(names) > _MAX_LISTED_PATHS else ""
        )
        console.print(
            f"Left out ({reason}): {', '.join(names[:_MAX_LISTED_PATHS])}{overflow_suffix}"
        )
