"""Runs external programs for the build."""

import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

from inputframe_web.errors import BuildError

_MAX_ERROR_OUTPUT_LENGTH = 2000


def run_tool(
    command: Iterable[object],
    failure_message: str,
    *,
    cwd: Path | str | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    """Run `command` and return the captured stdout.

    On a nonzero exit status, raises `BuildError` with `failure_message` and the end of the output.
    """
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise create_tool_error(failure_message, result.stderr or result.stdout)
    return result.stdout


def create_tool_error(failure_message: str, output: str) -> BuildError:
    """Return an error with `failure_message` and the end of a program's `output`."""
    return BuildError(f"{failure_message}\n{output.strip()[-_MAX_ERROR_OUTPUT_LENGTH:]}")
