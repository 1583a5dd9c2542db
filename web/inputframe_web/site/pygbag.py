"""Runs pygbag on a staged copy of a game's files, and verifies that every file was packed."""

import os
import shutil
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from inputframe_web import archives
from inputframe_web.errors import BuildError
from inputframe_web.layout import ROOT
from inputframe_web.resources import get_bundled_path
from inputframe_web.site.page import escape_text
from inputframe_web.tools import run_tool


@dataclass(frozen=True)
class PygbagOutput:
    """The archive and the rendered page template that pygbag produces."""

    archive: bytes
    template: str


def pack_files(files: Mapping[str, Path], entry: str, title: str) -> PygbagOutput:
    """Pack `files` with pygbag under the page title `title`, and return pygbag's output.

    `entry` is the name of the top-level entry script.
    """
    with tempfile.TemporaryDirectory() as temporary_directory:
        staging_directory = Path(temporary_directory, "app")
        for name, source in files.items():
            (staging_directory / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, staging_directory / name)
        _run_pygbag(staging_directory / entry, title)
        output_directory = staging_directory / "build" / "web"
        packed_files = archives.read_tar((output_directory / "app.tar.gz").read_bytes())
        packed_names = {f"/{name}".removeprefix(f"{ROOT}/") for name in packed_files}
        if missing_names := sorted(files.keys() - packed_names):
            names = ", ".join(missing_names[:20])
            raise BuildError(f"pygbag did not pack {names}. Rename them, or exclude them.")
        # pygbag's archive has timestamps, which would give every build a new URL.
        archive = archives.pack_archive(packed_files)
        return PygbagOutput(archive, (output_directory / "index.html").read_text("utf-8"))


def _run_pygbag(entry: Path, title: str) -> None:
    command = [
        *(sys.executable, "-X", "utf8", "-P", "-m", "pygbag"),
        *("--build", "--no_opt", "--disable-sound-format-error", "--cdn=./"),
        f"--template={get_bundled_path('static/index.tmpl')}",
        f"--icon={get_bundled_path('static/favicon.png')}",
        f"--title={escape_text(title)}",
        str(entry),
    ]
    # On Linux, pygbag reformats the sources with `black` if it is on PATH, and their line numbers
    # would no longer match the bytecode.
    environment_overrides = {"PATH": os.devnull} if sys.platform == "linux" else {}
    failure_message = "pygbag could not pack the game:"
    run_tool(command, failure_message, cwd=entry.parent, env=os.environ | environment_overrides)
