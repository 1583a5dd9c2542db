"""The `inputframe` command line. Subcommands import modules lazily to reduce start-up time."""

import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inputframe_web.commands import assets
from inputframe_web.errors import BuildError

if TYPE_CHECKING:
    from inputframe import ReplayResult

app = typer.Typer(
    help="Input and web delivery for Python games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

_DEFAULT_PORT = 8000

GameDirectoryArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[DIR]",
        help="The game's directory or script. Default: the current directory, or else Driftlands.",
        envvar="INPUTFRAME_GAME",  # build.py sets it.
        show_envvar=False,
    ),
]
EntryOption = Annotated[
    str | None,
    typer.Option(metavar="SCRIPT", help="The script that starts the game, relative to DIR."),
]


class PainterBackend(StrEnum):
    """The backend of `host.painter` in a browser."""

    CANVAS = "canvas"
    PYGAME = "pygame"


RendererOption = Annotated[
    PainterBackend, typer.Option(help="The browser backend of host.painter.")
]


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        print("inputframe", version("inputframe"))
        raise typer.Exit


@app.callback()
def _declare_global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Print the version."),
    ] = False,
) -> None:
    """Declare the global options, which typer reads from this signature."""


def _select_game_directory(directory: Path | None, entry: str | None) -> Path | None:
    """Return `directory`, or the default game directory if it is None.

    With an `entry`, the default is the working directory. None selects Driftlands.
    """
    from inputframe_web.source.discovery import find_game_directory

    if entry:
        return directory or Path.cwd()
    if directory is None and (directory := find_game_directory(Path.cwd())) is None:
        print(f"{Path.cwd()} has no main.py, so the game is Driftlands.")
    return directory


@app.command("new")
def run_new_command(
    game_directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new or empty directory.")
    ],
    pygame: Annotated[bool, typer.Option("--pygame", help="Draw with pygame-ce.")] = False,
) -> None:
    """Create a game with typed controls, a controls screen, tests and a publishing workflow."""
    from inputframe_web.commands.new import write_starter_game

    print(write_starter_game(game_directory, with_pygame=pygame))


@app.command("play")
def run_play_command(
    game_directory: GameDirectoryArgument = None,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, help="The port to listen on. If it is in use, a free port is chosen."
        ),
    ] = _DEFAULT_PORT,
    desktop: Annotated[bool, typer.Option("--desktop", help="Open a window instead.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Also serve the local network.")] = False,
    renderer: RendererOption = PainterBackend.CANVAS,
    entry: EntryOption = None,
) -> None:
    """Serve a game on this machine, and rebuild and reload it on every save."""
    if desktop and (lan or port != _DEFAULT_PORT or renderer is not PainterBackend.CANVAS):
        raise BuildError("--desktop cannot be combined with --lan, --port or --renderer.")
    game_directory = _select_game_directory(game_directory, entry)
    if desktop:
        from inputframe_web.commands.desktop import run_game_on_desktop
        from inputframe_web.source.game import resolve_game_layout
        from inputframe_web.source.game_controls import resolve_desktop_controls

        layout = resolve_game_layout(game_directory, entry)
        run_game_on_desktop(layout, resolve_desktop_controls(layout))
    else:
        from inputframe_web.commands.play import serve_game_with_reload

        serve_game_with_reload(
            game_directory,
            port,
            use_pygame=renderer is PainterBackend.PYGAME,
            serve_lan=lan,
            entry=entry,
        )


@app.command("build")
def run_build_command(
    game_directory: GameDirectoryArgument = None,
    output_directory: Annotated[
        Path, typer.Option("--out", help="The output directory: new, empty, or a previous build.")
    ] = Path("dist/web"),
    as_zip: Annotated[bool, typer.Option("--zip", help="Also write OUT.zip, for itch.io.")] = False,
    renderer: RendererOption = PainterBackend.CANVAS,
    entry: EntryOption = None,
) -> None:
    """Write a game as a site that any static host can serve."""
    from inputframe_web.commands.build import build_game

    build_game(
        _select_game_directory(game_directory, entry),
        output_directory,
        use_pygame=renderer is PainterBackend.PYGAME,
        as_zip=as_zip,
        entry=entry,
    )


@app.command("controls")
def run_controls_command(
    game_directory: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The game's directory or script.")
    ] = Path(),
    entry: EntryOption = None,
    should_write: Annotated[
        bool, typer.Option("--write", help="Append the table to pyproject.toml.")
    ] = False,
) -> None:
    """Draft the controls table of a pygame game from the keys that its source reads."""
    from inputframe_web.commands.controls import draft_controls

    print(draft_controls(game_directory, entry, should_write=should_write))


@app.command("replay")
def run_replay_command(
    source: Annotated[
        str, typer.Argument(metavar="LINK_OR_FILE", help="A replay file, or a link in quotes.")
    ],
    game_directory: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="Default: the current directory, or else Driftlands."),
    ] = None,
    print_state: Annotated[
        bool, typer.Option("--state", help="Print the last state as JSON.")
    ] = False,
    pdb: Annotated[
        bool, typer.Option("--pdb", help="Start pdb if the game raises an exception.")
    ] = False,
    test_path: Annotated[
        Path | None, typer.Option("--test", help="Write a pytest file that plays the replay.")
    ] = None,
    desktop: Annotated[bool, typer.Option("--desktop", help="Play it in a window.")] = False,
    crash_fixed: Annotated[
        bool, typer.Option("--fixed", help="Pass if the recorded crash no longer happens.")
    ] = False,
    use_recorded_build: Annotated[
        bool, typer.Option("--recorded-build", help="Play it on the build that recorded it.")
    ] = False,
    browser: Annotated[
        bool, typer.Option("--browser", help="Serve that build, and print a link that plays it.")
    ] = False,
) -> None:
    """Play a replay headless. Fails if the game raises an exception or diverges from it."""
    from inputframe_web.commands.replay import run_replay

    raise typer.Exit(
        run_replay(
            source,
            game_directory,
            print_state=print_state,
            debug=pdb,
            test_path=test_path,
            desktop=desktop,
            crash_fixed=crash_fixed,
            play_on_site=_play_replay_on_site,
            use_recorded_build=use_recorded_build,
            browser=browser,
        )
    )


@app.command("translations")
def run_translations_command(
    game_directory: Annotated[Path, typer.Argument(metavar="DIR", help="The game's directory.")],
    language: Annotated[str, typer.Argument(metavar="LANG", help="A tag such as it or pt-BR.")],
    entry: EntryOption = None,
) -> None:
    """Add the messages that lack a translation to DIR/locales/LANG.po."""
    from inputframe_web.commands.translations import update_game_catalog
    from inputframe_web.source.game import read_game

    print(update_game_catalog(read_game(game_directory, entry), language))


def _play_replay_on_site(
    site_files: Mapping[str, bytes], replay: bytes, *, crash_fixed: bool
) -> "ReplayResult":
    with _require_test_extra("Playing this replay"):
        from inputframe_web.testing.browser_playback import play_replay_on_site
    return play_replay_on_site(site_files, replay, crash_fixed=crash_fixed)


@contextmanager
def _require_test_extra(task: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise BuildError(
            f'{task} needs {error.name}. Install inputframe with its "test" extra.'
        ) from None


@app.command("pygame-wheel")
def run_pygame_wheel_command(
    from_source: Annotated[
        bool, typer.Option("--source", help="Compile it; never download.")
    ] = False,
) -> None:
    """Print the path of the browser wheel of pygame-ce, building or downloading it if needed."""
    from inputframe_web.commands.console import run_task_with_progress
    from inputframe_web.packages.pygame_wheel import build_wheel_from_source, get_pygame_wheel

    print(run_task_with_progress(build_wheel_from_source if from_source else get_pygame_wheel))


@app.command("check")
def run_check_command(
    paths: Annotated[
        list[Path],
        typer.Argument(help="A game's directory or script, or .inputactions or .vxinput files."),
    ],
    entry: EntryOption = None,
    input_text: Annotated[
        str,
        typer.Option(
            "--input", help="Keys, +held keys, x,y clicks and frame counts: '30 Enter 0.5,0.6 +d'."
        ),
    ] = "",
    seconds: Annotated[float, typer.Option(min=0, help="How long to play after the input.")] = 5,
    timeout_seconds: Annotated[
        float, typer.Option("--timeout", min=1, help="The seconds without progress in a hang.")
    ] = 15,
    screenshot_path: Annotated[
        Path, typer.Option("--screenshot", help="The PNG file to write.")
    ] = Path("test-results/check.png"),
    custom_step_names: assets.CustomStepsOption = None,
) -> None:
    """Play a game in a headless browser, or list an asset's bindings. Fails on an error."""
    if not any(path.is_dir() or path.suffix in ("", ".py", ".pyw") for path in paths):
        assets.check_assets(paths, custom_step_names)
        return
    if len(paths) > 1:
        raise BuildError(f"check takes one game, or only asset files, but got {len(paths)} paths.")
    with _require_test_extra("Checking a game"):
        from inputframe_web.testing.game_check import CheckOptions, check_game
    options = CheckOptions(input_text, seconds, timeout_seconds, screenshot_path)
    raise typer.Exit(0 if check_game(paths[0], entry, options) else 1)


app.command("generate")(assets.generate_class)


def main() -> None:
    """Run the command line."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app()
    except BuildError as error:
        sys.exit(f"error: {error}")
