"""Identifies the development files and directories that a site omits by default."""

from fnmatch import fnmatch
from pathlib import Path

from inputframe_web.layout import MANIFEST, is_site_zip

#: The default directory for playtest reports, inside a game's directory.
REPORTS_DIRECTORY_NAME = "playtest-reports"
_TEST_FILES = ("test_*.py", "*_test.py", "conftest.py")
_TEST_DIRECTORIES = ("test", "tests")
_TOP_LEVEL_DIRECTORIES = {
    "build": "build output",
    "dist": "build output",
    "venv": "virtual environment",
    "ignore": "private for pygbag",
    "ATTIC": "private for pygbag",
}
# These can contain email addresses, private package indexes and the names of excluded files.
_PROJECT_FILES = (
    *("pyproject.toml", "pygbag.ini", "setup.cfg", "tox.ini", "pip.conf", "pip.ini", "uv.toml"),
    *("requirements*.txt", "Pipfile", "Pipfile.lock", "pdm.lock", "poetry.lock", "uv.lock"),
)


def classify_development_path(path: Path, name: str, is_directory: bool) -> str | None:
    """Return the reason to omit `path`, or None. `name` is the game-relative form of `path`.

    `is_directory` is whether `path` is a directory.
    """
    if is_directory:
        return _classify_directory(path, name)
    if name.endswith(".zip") and is_site_zip(path):
        return "build output"
    if name == path.name and any(fnmatch(name, glob) for glob in _PROJECT_FILES):
        return "project configuration"
    return "tests" if any(fnmatch(path.name, glob) for glob in _TEST_FILES) else None


def _classify_directory(path: Path, name: str) -> str | None:
    if path.name == REPORTS_DIRECTORY_NAME:
        return "playtest reports"
    if (path / "pyvenv.cfg").exists() or (path / "conda-meta").exists():
        return "virtual environment"
    if path.name == "node_modules" or path.suffix == ".egg-info" or (path / MANIFEST).exists():
        return "build output"
    if path.name.lower() == "test-results":
        return "tests"
    # Below the top level, a directory of that name with no code is data: graphics/test/.
    if path.name.lower() in _TEST_DIRECTORIES and (name == path.name or any(path.rglob("*.py"))):
        return "tests"
    return _TOP_LEVEL_DIRECTORIES.get(name)
