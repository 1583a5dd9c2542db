"""Size limits for a game, because a build holds every game file in memory."""

from collections.abc import Mapping
from pathlib import Path

from inputframe_web.errors import BuildError

MAX_TOTAL_BYTES = 500_000_000
MAX_FILES = 20_000
MAX_DEPTH = 50
# Compiling uses hundreds of bytes of memory per byte of source.
MAX_MODULE_BYTES = 2_000_000
MAX_CODE_BYTES = 20_000_000
MAX_MODULES = 2_000

EXCLUDE_ADVICE = (
    "List what players do not need in `exclude`, under [tool.inputframe] in pyproject.toml."
)


def check_sizes(game_directory: Path, files: Mapping[str, Path]) -> None:
    """Raise `BuildError` if `files` of `game_directory` exceed a size or module count limit.

    No file is read.
    """
    sizes = {name: path.stat().st_size for name, path in files.items()}
    module_sizes = {name: size for name, size in sizes.items() if name.endswith(".py")}
    for name, size in module_sizes.items():
        if size > MAX_MODULE_BYTES:
            raise BuildError(
                f"{game_directory / name} has {size:,} bytes, and the limit for a module is "
                f"{MAX_MODULE_BYTES:,}. Split it, or move its data to a separate file."
            )
    if len(module_sizes) > MAX_MODULES:
        raise BuildError(
            f"{game_directory} has more than {MAX_MODULES:,} modules to publish. {EXCLUDE_ADVICE}"
        )
    for kind, group_sizes, max_bytes in (
        ("code", module_sizes, MAX_CODE_BYTES),
        ("files", sizes, MAX_TOTAL_BYTES),
    ):
        if (total_bytes := sum(group_sizes.values())) > max_bytes:
            raise BuildError(
                f"{game_directory} has {total_bytes:,} bytes of {kind} to publish, "
                f"and the limit is {max_bytes:,}. "
                f"The largest is {max(group_sizes, key=group_sizes.__getitem__)}. {EXCLUDE_ADVICE}"
            )
