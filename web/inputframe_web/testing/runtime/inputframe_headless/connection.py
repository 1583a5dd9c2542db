"""`ParentConnection`, the child's end of the pipes to the test process."""

import faulthandler
import os
import pickle
from contextlib import suppress
from typing import Any


class ParentConnection:
    """Takes over standard input and output, and sends the game's output to standard error."""

    def __init__(self) -> None:
        self._reader, self._writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        #: The fields of `GameProcess`'s first message.
        self.settings: dict[str, Any] = pickle.load(self._reader)
        self._fault_file = os.open(self.settings["fault_path"], os.O_WRONLY)
        faulthandler.enable(self._fault_file)
        self.restart_watchdog()

    def restart_watchdog(self) -> None:
        """Dump the stack and exit, unless this method is called again within the timeout."""
        timeout = self.settings["timeout"]
        faulthandler.dump_traceback_later(timeout, exit=True, file=self._fault_file)

    def exchange_messages(self, reply: object) -> Any:
        """Send `reply`, and return the next request, or None if the test process has closed."""
        faulthandler.cancel_dump_traceback_later()
        request = None
        with suppress(EOFError, OSError):
            pickle.dump(reply, self._writer)
            self._writer.flush()
            request = pickle.load(self._reader)
        self.restart_watchdog()
        return request
