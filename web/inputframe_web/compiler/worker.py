"""`Worker`, a Node process in which Pyodide runs the functions of `jobs.py`."""

import json
import subprocess
import tempfile
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from inputframe_web import runtime
from inputframe_web.tools import create_tool_error


class Worker:
    """Starts Pyodide with the zip file `stdlib` as its standard library.

    If `optimize` is true, bytecode omits docstrings, asserts and traceback column offsets. The
    process ends at `close`, or else with this one.
    """

    def __init__(self, stdlib: bytes, *, optimize: bool) -> None:
        self._node = runtime.find_node_program("node")
        with ExitStack() as resources:
            self._stdlib_directory = tempfile.TemporaryDirectory()
            directory = Path(resources.enter_context(self._stdlib_directory))
            (directory / "stdlib.zip").write_bytes(stdlib)
            # A pipe could fill with warnings while the reply is awaited.
            self._error_file = resources.enter_context(tempfile.TemporaryFile())
            command: list[str | Path] = [
                *(self._node, Path(__file__).with_name("run_jobs.cjs")),
                *(runtime.get_runtime_directory(), directory / "stdlib.zip"),
                *(["--lean"] if optimize else []),
            ]
            pipe = subprocess.PIPE
            self._process = resources.enter_context(
                subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._error_file)
            )
            resources.callback(self._process.kill)
            self._finalizer = weakref.finalize(self, _close_resources, resources.pop_all())

    def close(self) -> None:
        """End the process, and delete its files."""
        self._finalizer()

    @property
    def is_running(self) -> bool:
        """Whether the process can take another job."""
        return self._process.poll() is None

    def run_job(self, job: str, **arguments: object) -> Any:
        """Return the result of `job` for `arguments`. Raises `BuildError` if the process fails."""
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError):  # The process has exited, and its error is reported below.
            self._process.stdin.write(f"{json.dumps([job, arguments])}\n".encode())
            self._process.stdin.flush()
        if (reply := self._process.stdout.readline()).endswith(b"\n"):
            # Pyodide has read the file, and a signal may end this process without any clean-up.
            self._stdlib_directory.cleanup()
            return json.loads(reply)
        self._process.wait()
        self._error_file.seek(0)
        output = self._error_file.read().decode(errors="replace")
        raise create_tool_error(f"Pyodide failed under Node ({self._node}):", output)


def _close_resources(resources: ExitStack) -> None:
    with suppress(OSError):  # Closing standard input flushes it, to a process that has exited.
        resources.close()
