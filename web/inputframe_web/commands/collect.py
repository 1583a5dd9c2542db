"""Implements `inputframe collect`. Imports are lazy, since every command loads this module."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from inputframe_web.commands.playtest_paths import (
    PlaytestDirectoryArgument,
    ReportsDirectoryOption,
    resolve_playtest_paths,
)
from inputframe_web.errors import BuildError
from inputframe_web.reports.limits import ReceiverLimits

_DEFAULTS = ReceiverLimits()


def collect_reports(
    path: PlaytestDirectoryArgument = Path(),
    reports_directory: ReportsDirectoryOption = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8001,
    game_id: Annotated[
        str, typer.Option(help="The only game id to accept. Default: that of the game in DIR.")
    ] = "",
    max_report_megabytes: Annotated[
        float,
        typer.Option(
            "--max-size", min=0, max=_DEFAULTS.max_report_megabytes, help="A report's size in MB."
        ),
    ] = _DEFAULTS.max_report_megabytes,
    max_disk_megabytes: Annotated[
        float, typer.Option("--max-disk", min=0, max=1e9, help="The size of all reports in MB.")
    ] = _DEFAULTS.max_disk_megabytes,
    max_requests_per_minute: Annotated[
        int, typer.Option("--max-rate", min=1, help="Requests a minute from one address.")
    ] = _DEFAULTS.max_requests_per_minute,
    timeout_seconds: Annotated[
        float, typer.Option("--timeout", min=0.1, help="The seconds that an upload may stall.")
    ] = _DEFAULTS.timeout_seconds,
    trusts_proxy: Annotated[
        bool, typer.Option("--behind-proxy", help="Take clients' addresses from X-Forwarded-For.")
    ] = False,
) -> None:
    """Receive playtest reports over HTTP, and store each as a file."""
    import asyncio

    from inputframe_web.commands.console import console
    from inputframe_web.reports.directory import load_reports, prepare_reports_directory
    from inputframe_web.reports.receiver import ReportReceiver
    from inputframe_web.serving.collector import run_collector
    from inputframe_web.source.game import load_game_info, resolve_game_layout

    directory, game = resolve_playtest_paths(path, reports_directory)
    if game and not game_id:
        game_id = load_game_info(resolve_game_layout(game).directory).id
    game_id = game_id or load_reports(directory).game_id
    limits = ReceiverLimits(
        max_report_megabytes, max_disk_megabytes, max_requests_per_minute, timeout_seconds
    )
    try:
        prepare_reports_directory(directory)
        receiver = ReportReceiver(
            directory, game_id, limits, console.print, trusts_proxy=trusts_proxy
        )
    except OSError as error:
        raise BuildError(
            f"Reports cannot be stored in {directory}: {error.strerror}. Pass another directory."
        ) from None

    async def serve_until_interrupted() -> None:
        async with run_collector(receiver, host, port, timeout_seconds) as bound_port:
            url_host = f"[{host}]" if ":" in host else host
            console.print(f"Receiving reports at http://{url_host}:{bound_port}/", style="bold")
            subject = game_id or "the first game that sends one (see --game-id)"
            console.print(f"Reports of {subject} are saved in {directory}")
            console.print(
                f"Limits: {max_report_megabytes:g} MB a report, {max_disk_megabytes:g} MB in all, "
                f"{max_requests_per_minute} requests a minute from one address, "
                f"{timeout_seconds:g} s without data. Ctrl+C stops.",
                style="dim",
            )
            await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve_until_interrupted())
