"""The base class of the library's exceptions."""


class InputFrameError(Exception):
    """The base class of every exception class that inputframe defines."""
