"""Implements the outputs of `inputframe report`: a file, JSON, and a local server."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from inputframe._internal_api import GameInfo, escape_unprintable, write_file_atomically
from inputframe_web.commands.console import console, run_task_with_progress, wait_for_interrupt
from inputframe_web.errors import BuildError
from inputframe_web.reports.directory import (
    SUMMARY_FILE_NAME,
    ReportCollection,
    load_reports,
    prepare_reports_directory,
)
from inputframe_web.reports.playback_links import EmbeddedReplayLinks
from inputframe_web.reports.summary import SummaryOptions, compute_summary, format_summary_json
from inputframe_web.reports.summary_page import render_summary_page
from inputframe_web.site.sharing import resolve_public_url
from inputframe_web.source.game import load_game_info, resolve_game_layout

_MAX_LISTED_FILES = 10


def print_summary_json(options: SummaryOptions) -> None:
    """Print the summary for `options` as JSON."""
    collection = load_reports(options.reports_directory, _load_optional_game_info(options).id)
    print(format_summary_json(compute_summary(collection, options)))


def write_summary_page(options: SummaryOptions, output_path: Path | None) -> None:
    """Write the page for `options` to `output_path`, or else to the reports directory.

    Raises `BuildError`.
    """
    directory = options.reports_directory
    info = _load_optional_game_info(options)
    collection = load_reports(directory, info.id)
    summary = compute_summary(collection, options)
    links = EmbeddedReplayLinks(directory, resolve_public_url(info.url))
    page = render_summary_page(summary, collection, directory, links)
    page_path = output_path or directory / SUMMARY_FILE_NAME
    try:
        if not output_path:
            prepare_reports_directory(directory)
        write_file_atomically(page_path, page)
    except OSError as error:
        raise BuildError(
            f"{page_path} could not be written: {error.strerror}. Pass another --out."
        ) from None
    _print_skipped_files(collection)
    console.print(
        f"Reports: {summary.report_count}. Players: {summary.player_count}. "
        f"Crashed: {summary.crashed_player_count}. Distinct bugs: {len(summary.crashes)}."
    )
    console.print(f"Wrote {page_path}", style="bold")
    console.print(links.get_notice(), style="dim")


def serve_summary(options: SummaryOptions, port: int) -> None:
    """Serve the page for `options` and the game on `port` until interrupted."""
    from inputframe_web.commands.build import build_site_and_print_warnings
    from inputframe_web.serving.summary_server import SummaryServer
    from inputframe_web.site.build_history import find_build

    if (game_path := options.game_path) is None:
        raise BuildError(
            "--serve needs the game, to play replays. "
            f"Pass the game as DIR, with --reports {options.reports_directory}."
        )
    with suppress(OSError):  # Serving does not need a writable directory.
        prepare_reports_directory(options.reports_directory)
    site = run_task_with_progress(
        lambda on_progress: build_site_and_print_warnings(game_path, False, on_progress)
    )

    def find_site(build_id: str) -> Mapping[str, bytes]:
        return find_build(site.game.directory, build_id) or site.files

    with (
        SummaryServer(options, site.game.info.id, find_site, port) as server,
        suppress(KeyboardInterrupt),
    ):
        console.print(f"Read the summary at {server.url}", style="bold")
        console.print("Reloading the page shows new reports. Ctrl+C stops.", style="dim")
        wait_for_interrupt()


def _load_optional_game_info(options: SummaryOptions) -> GameInfo:
    """Return the metadata of the game in `options`. The id is empty if the game is unknown."""
    if options.game_path is None:
        return GameInfo("", "")
    return load_game_info(resolve_game_layout(options.game_path).directory)


def _print_skipped_files(collection: ReportCollection) -> None:
    for skipped in collection.skipped_files[:_MAX_LISTED_FILES]:
        message = f"warning: Skipped {skipped.file}: {skipped.reason}."
        console.print(escape_unprintable(message), style="yellow")
    if (remaining_count := len(collection.skipped_files) - _MAX_LISTED_FILES) > 0:
        console.print(f"warning: The page lists {remaining_count} more.", style="yellow")
