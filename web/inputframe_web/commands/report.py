"""Declares `inputframe report`. Imports are lazy, since every command loads this module."""

from pathlib import Path
from typing import Annotated

import typer

from inputframe_web.commands.playtest_paths import (
    PlaytestDirectoryArgument,
    ReportsDirectoryOption,
    resolve_playtest_paths,
)
from inputframe_web.errors import BuildError


def summarize_reports(
    path: PlaytestDirectoryArgument = Path(),
    reports_directory: ReportsDirectoryOption = None,
    output_path: Annotated[
        Path | None,
        typer.Option("--out", help="The page to write. Default: in the reports' directory."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the data as JSON.")] = False,
    should_serve: Annotated[
        bool, typer.Option("--serve", help="Serve the page, with links that play every replay.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --serve.")] = 8002,
    funnel_steps: Annotated[
        list[str] | None,
        typer.Option("--step", metavar="EVENT", help="A step of the funnel. Repeat it, in order."),
    ] = None,
    split_field: Annotated[
        str,
        typer.Option("--split-by", metavar="FIELD", help="Count each value of this field apart."),
    ] = "level",
) -> None:
    """Summarize playtest reports on one page: crashes, where players stopped, and comments."""
    from inputframe_web.commands import report_output
    from inputframe_web.reports.summary import SummaryOptions

    if sum((as_json, should_serve, output_path is not None)) > 1:
        raise BuildError("Pass only one of --json, --serve and --out.")
    directory, game = resolve_playtest_paths(path, reports_directory)
    if not directory.is_dir():
        raise BuildError(
            f"{directory} is not a directory. Receive reports with `inputframe collect`, "
            "or create that directory and copy testers' files into it."
        )
    options = SummaryOptions(directory, game, split_field, funnel_steps or ())
    if as_json:
        report_output.print_summary_json(options)
    elif should_serve:
        report_output.serve_summary(options, port)
    else:
        report_output.write_summary_page(options, output_path)
