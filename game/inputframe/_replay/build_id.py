"""The id of the running build, which each replay's header stores as `build`."""

import os
import re

#: The environment variable in which a site's launcher passes the build id.
BUILD_VARIABLE = "INPUTFRAME_BUILD"
BUILD_ID_LENGTH = 12


def is_build_id(value: object) -> bool:
    """Return whether `value` is `BUILD_ID_LENGTH` lowercase hexadecimal digits."""
    return isinstance(value, str) and bool(re.fullmatch(f"[0-9a-f]{{{BUILD_ID_LENGTH}}}", value))


def get_running_build_id() -> str | None:
    """Return the id of the running build, or None if no inputframe command started the game."""
    value = os.environ.get(BUILD_VARIABLE)
    return value if is_build_id(value) else None
