"""Implements `inputframe play` for browsers."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from inputframe_web.commands.build import (
    build_site_and_print_warnings,
    print_omitted_paths,
    save_build_or_warn,
)
from inputframe_web.commands.console import console, run_task_with_progress
from inputframe_web.errors import BuildError
from inputframe_web.serving import lan
from inputframe_web.serving.edits import EditTracker
from inputframe_web.serving.server import DevServer
from inputframe_web.serving.watcher import watch_directory
from inputframe_web.source.game import resolve_game_layout


def serve_game_with_reload(
    game_path: Path | None,
    port: int,
    *,
    use_pygame: bool,
    serve_lan: bool = False,
    entry: str | None = None,
) -> None:
    """Serve `game_path` on `port` until interrupted, and rebuild after each file change.

    If `serve_lan` is true, also listen on the local network addresses. `use_pygame` selects the
    pygame-ce renderer, and `entry` the entry script.
    """
    addresses = lan.find_local_addresses() if serve_lan else []
    working_directory = Path.cwd()
    game_directory = resolve_game_layout(game_path, entry).directory
    game_path = game_path and game_path.resolve()
    # The watch starts before the first build, so that a save during it is not missed.
    file_changes = watch_directory(game_directory)
    next(file_changes)
    edit_tracker = EditTracker(game_path, entry)
    build_site = partial(
        build_site_and_print_warnings, game_path, use_pygame, entry=entry, force_debugger=True
    )
    site = run_task_with_progress(build_site)
    print_omitted_paths(site.omitted_paths)
    omitted_paths = site.omitted_paths
    with (
        DevServer(site.files, port, _print_error, addresses) as server,
        suppress(KeyboardInterrupt),
    ):
        console.print(f"Play at {server.url}", style="bold")
        if serve_lan:
            _print_qr_code(server.lan_urls[0])
            console.print(f"Anyone on this network can play at {' or '.join(server.lan_urls)}")
        console.print("Saving a file updates the page. Ctrl+C stops.", style="dim")
        save_build_or_warn(site, is_pinned=False)
        for _ in file_changes:
            started = time.perf_counter()
            _restore_working_directory(working_directory)
            edits = edit_tracker.collect_edits()
            try:
                site = build_site()
            except BuildError as error:
                _print_error(str(error))
                server.show_build_error(str(error))
            else:
                server.publish_build(site.files, edits)
                print_omitted_paths(
                    dict(sorted(site.omitted_paths.items() - omitted_paths.items()))
                )
                omitted_paths = site.omitted_paths
                console.print(f"Rebuilt in {time.perf_counter() - started:.1f} s")
                save_build_or_warn(site, is_pinned=False)


def _restore_working_directory(directory: Path) -> None:
    """Set the working directory to the path `directory`, which may have been recreated.

    Node and pip fail in a deleted working directory.
    """
    for candidate in (directory, *directory.parents):
        with suppress(OSError):
            os.chdir(candidate)
            break


def _print_qr_code(url: str) -> None:
    if console.options.ascii_only:
        print(lan.render_ascii_qr_code(url), flush=True)
    else:
        console.print(lan.render_qr_code(url), style="bright_white on black")


def _print_error(text: str) -> None:
    console.print(text, style="red")
