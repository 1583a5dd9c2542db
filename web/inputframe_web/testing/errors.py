"""The exceptions that drivers raise."""


class GameError(AssertionError):
    """Raised when the game fails to start, raises an exception or hangs.

    The message is the page's error message, or the traceback of a headless process.
    """


class GameEndedError(GameError, RuntimeError):
    """Raised by `step` when the game has quit normally."""
