"""`GameProcess`, the child process that runs runtime/inputframe_headless."""

import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from inputframe_web.resources import PACKAGE
from inputframe_web.testing.errors import GameEndedError, GameError
from inputframe_web.testing.game_sandbox import GameSandbox

_RUNTIME_DIRECTORY = Path(__file__).with_name("runtime")
_BOOTSTRAP = "import sys; sys.path[0] = sys.argv[1]; import inputframe_headless.__main__"


class GameProcess:
    """Starts the game in `sandbox`, with the `settings` that `GameHost` reads.

    `texts` has the library's stored files, and is updated after each request.
    """

    def __init__(
        self, sandbox: GameSandbox, settings: dict[str, Any], texts: dict[str, str]
    ) -> None:
        self._sandbox = sandbox
        self._texts = texts
        self._timeout_seconds = settings["timeout"]
        self._outcome: dict[str, Any] | None = None
        self._fault_path = sandbox.directory / "fault.txt"
        self._fault_path.write_bytes(b"")
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOTSTRAP, _RUNTIME_DIRECTORY],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=sandbox.create_environment(),
        )
        self._first_message = settings | {
            "layout": sandbox.layout,
            "font_directory": str(sandbox.font_directory),
            "launcher_directory": str(PACKAGE / "launcher"),
            "fault_path": str(self._fault_path),
            "saved_files": sandbox.list_saved_files(),
            "texts": texts,
        }

    def wait_for_first_frame(self) -> None:
        """Run the game up to the end of its first frame. Raises as `check_outcome` does."""
        self._exchange_messages(self._first_message)
        self.check_outcome()

    def call_method(self, method: str, *arguments: object) -> Any:
        """Return the result of `method` of `GameHost`. Raises `GameError` after an exit."""
        return self._exchange_messages((method, arguments, self._texts))

    def check_outcome(self) -> None:
        """Raise the game's exception if it has crashed, or `GameEndedError` if it has quit."""
        __tracebackhide__ = True
        if self._outcome is None:
            return
        if not self._outcome:
            raise GameEndedError("The game has ended.")
        traceback = self._sandbox.restore_paths(self._outcome["traceback"])
        error = GameError(f"The game stopped with an error\n{traceback}")
        if "exception" in self._outcome:
            raise pickle.loads(self._outcome["exception"]) from error
        raise error

    def close(self) -> None:
        """Stop the process, without saving anything."""
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _exchange_messages(self, request: object) -> Any:
        __tracebackhide__ = True
        writer, reader = self._process.stdin, self._process.stdout
        assert writer
        assert reader
        try:
            pickle.dump(request, writer)
            writer.flush()
            result, texts, self._outcome = pickle.load(reader)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise self._describe_exit() from None
        except BaseException:  # After an interrupt, the next reply would be that of this request.
            self.close()
            raise
        self._texts.update(texts)
        return result

    def _describe_exit(self) -> GameError:
        status = self._process.wait()
        lines = self._fault_path.read_text("utf-8", "replace").splitlines()
        stack = self._sandbox.restore_paths(
            "\n".join(line for line in lines if str(_RUNTIME_DIRECTORY) not in line)
        )
        if stack.startswith("Timeout"):
            return GameError(
                f"The game hangs: it did not finish a frame in {self._timeout_seconds} s. Each "
                "loop must flip the display, tick a Clock or read events. If a frame is just "
                f"slow, pass a larger timeout to open_headless.\n{stack.partition(chr(10))[2]}"
            )
        if status == 0:
            return GameEndedError("The game has ended.")
        return GameError(f"The game's process exited with status {status}.\n{stack}")
