"""The type of the input frames that drivers return."""

from typing import Any

#: An input frame as plain data: a vector is `[x, y]`, and a button is a dict of its flags.
Frame = dict[str, Any]
