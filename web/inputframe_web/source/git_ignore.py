"""Determines which paths git ignores, from git's output and the patterns in ignore files.

The patterns handle the cases that git does not report: a game with no repository, a repository that
git refuses to read, a game directory that is itself ignored, and tracked files.
"""

import os
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from inputframe._internal_api import DEFAULT_ENTRY, read_optional_text
from inputframe_web.errors import BuildError
from inputframe_web.source.patterns import GitignorePattern, is_path_matched

# Only a pattern that matches every name matches this one.
_PROBE_NAME = "inputframe-probe"


@dataclass(frozen=True)
class IgnoreRules:
    """A directory's ignore patterns, lowest precedence first, and the paths that git ignores."""

    patterns: tuple[GitignorePattern, ...] = ()
    ignored_paths: frozenset[Path] = frozenset()

    def is_ignored(self, path: Path, is_directory: bool) -> bool:
        """Return whether these rules ignore `path`, an entry of the rules' directory.

        `is_directory` is whether `path` is a directory.
        """
        return path in self.ignored_paths or is_path_matched(self.patterns, path, is_directory)

    def get_subdirectory_rules(self, directory: Path) -> "IgnoreRules":
        """Return the rules for the child `directory`, which may be a repository or a submodule."""
        is_repository = (directory / ".git").exists()
        nested = _read_repository_rules(directory, directory) if is_repository else IgnoreRules()
        return IgnoreRules(
            (*self.patterns, *nested.patterns, *_read_patterns(directory / ".gitignore")),
            self.ignored_paths | nested.ignored_paths if is_repository else self.ignored_paths,
        )


def read_ignore_rules(game_directory: Path, entry: str) -> IgnoreRules:
    """Return the rules for the top level of `game_directory`. Raises `BuildError`.

    `entry` is the relative path of the entry script.
    """
    ancestors = (game_directory, *game_directory.parents)
    root = next((path for path in ancestors if (path / ".git").exists()), game_directory)
    repository = _read_repository_rules(root, game_directory, entry)
    patterns = list(repository.patterns)
    is_game_ignored = False
    for directory in reversed(ancestors[: ancestors.index(root)]):
        patterns += _read_patterns(directory.parent / ".gitignore")
        is_game_ignored |= is_path_matched(patterns, directory, True)
    if is_game_ignored or is_path_matched(patterns, game_directory / entry, False):
        # A pattern such as `*` ignores the whole game, so it must not filter the game's files.
        probe = game_directory / _PROBE_NAME
        patterns = [pattern for pattern in patterns if not pattern.matches_path(probe, True)]
    patterns += _read_patterns(game_directory / ".gitignore")
    return IgnoreRules(tuple(patterns), repository.ignored_paths)


def _read_repository_rules(root: Path, directory: Path, entry: str = DEFAULT_ENTRY) -> IgnoreRules:
    """Return the rules for `directory` in the repository at `root`, excluding .gitignore files.

    If git ignores the relative path `entry`, it is taken to ignore all of `directory`.
    """
    # With --git-dir, these two read-only queries also work in another user's repository.
    git_dir = f"--git-dir={root / '.git'}"
    exclude_file = _run_git(root, git_dir, "rev-parse", "--git-path", "info/exclude").stdout
    patterns = _read_patterns(root / (_decode_line(exclude_file) or ".git/info/exclude"), root)
    if _run_git(directory, "check-ignore", "--quiet", "--", entry).returncode == 1:
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        listing = _run_git(directory, "ls-files", *options)
        if listing.returncode == 0:
            names = filter(None, os.fsdecode(listing.stdout).split("\0"))
            paths = frozenset(directory / name for name in names)
            # A directory that is listed with its entries is not ignored itself.
            return IgnoreRules(tuple(patterns), paths - {path.parent for path in paths})
    setting = _run_git(root, git_dir, "config", "--path", "core.excludesFile")
    if setting.returncode > 1:
        raise BuildError(
            f"{root}: git cannot read its configuration, so the files that it ignores are "
            f"unknown. Correct this and build again:\n{os.fsdecode(setting.stderr).strip()}"
        )
    config_directory = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    global_file = root / (_decode_line(setting.stdout) or config_directory / "git" / "ignore")
    return IgnoreRules((*_read_patterns(global_file, root), *patterns))


def _run_git(directory: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Run git with `arguments` in `directory`, and return the completed process.

    If git is not installed, the return code is -1 and the output is empty.
    """
    if not (git := shutil.which("git")):
        return subprocess.CompletedProcess(arguments, -1, b"", b"")
    # Disable core.fsmonitor, with which an untrusted repository could run any program.
    command = [git, "-c", "core.fsmonitor=", *arguments]
    return subprocess.run(command, cwd=directory, capture_output=True, check=False)


def _decode_line(output: bytes) -> str:
    return os.fsdecode(output).removesuffix("\n")


def _read_patterns(file: Path, base_directory: Path | None = None) -> list[GitignorePattern]:
    text = read_optional_text(file, "surrogateescape")
    patterns = []
    for line in text.splitlines():
        with suppress(ValueError):  # For git, an invalid line matches nothing.
            patterns.append(GitignorePattern(line, base_directory or file.parent))
    return patterns
