"""Selects the files to publish. A site is public, so any file that may be private is omitted."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from inputframe._internal_api import DEFAULT_ENTRY
from inputframe_web.errors import BuildError
from inputframe_web.source.default_exclusions import classify_development_path
from inputframe_web.source.file_settings import read_file_settings
from inputframe_web.source.git_ignore import IgnoreRules, read_ignore_rules
from inputframe_web.source.limits import EXCLUDE_ADVICE, MAX_DEPTH, MAX_FILES
from inputframe_web.source.patterns import GitignorePattern, find_last_match, is_path_matched
from inputframe_web.source.private_files import classify_private_file
from inputframe_web.source.pygbag_ini import read_pygbag_ini

#: pygbag packs its converted copy `x-pygbag.ogg` as `x.ogg`.
_PYGBAG_COPY_SUFFIX = "-pygbag."
# Every other file that pygbag would skip.
_PYGBAG_SKIPPED_PATTERN = re.compile(r"-pygbag$|(^|[./])(?i:bak|blend1?|exe|lnk|log|py[cdix])$")


@dataclass
class FileSelection:
    """The files to publish by relative path, and the reason for each omitted path."""

    files: dict[str, Path] = field(default_factory=dict)
    omitted_paths: dict[str, str] = field(default_factory=dict)


def select_files(game_directory: Path, entry: str = DEFAULT_ENTRY) -> FileSelection:
    """Return the files to publish from the resolved `game_directory`. Raises `BuildError`.

    `entry` is the relative path of the entry script.
    """
    selector = _FileSelector(game_directory)
    selector.scan_directory(game_directory, "", read_ignore_rules(game_directory, entry))
    selector.add_symlinks()
    selector.check_includes()
    selector.rename_pygbag_copies()
    selector.rename_windowed_scripts()
    return selector.selection


class _FileSelector:
    def __init__(self, game_directory: Path) -> None:
        self.selection = FileSelection()
        self._game_directory = game_directory
        self._settings = read_file_settings(game_directory)
        self._includes = [pattern for pattern in self._settings.include if not pattern.is_negated]
        self._is_in_pygbag_ini = read_pygbag_ini(game_directory)
        self._link_targets: dict[str, Path] = {}

    def scan_directory(
        self,
        directory: Path,
        prefix: str,
        rules: IgnoreRules,
        *,
        is_parent_included: bool = False,
        parent_reason: str | None = None,
    ) -> None:
        """Recursively add each entry of `directory` to the selection, as published or omitted.

        `prefix` is the game-relative path of `directory`, and `rules` are its git ignore rules.
        `is_parent_included` and `parent_reason` are the inclusion state and the exclusion reason
        for entries that no `include` pattern matches.
        """
        if prefix.count("/") > MAX_DEPTH:
            raise BuildError(
                f"{directory} is more than {MAX_DEPTH} directories deep. {EXCLUDE_ADVICE}"
            )
        for path in sorted(directory.iterdir(), key=lambda path: path.name):
            name = prefix + path.name
            is_directory = path.is_dir()
            if path.name == "__pycache__":
                continue
            if reason := self._get_mandatory_exclusion_reason(path, is_directory):
                self.selection.omitted_paths[name] = reason
                continue
            include = find_last_match(self._settings.include, path, is_directory)
            is_included = not include.is_negated if include else is_parent_included
            default_reason = parent_reason or self._get_default_exclusion_reason(path, name, rules)
            reason = None if is_included else default_reason
            if path.is_symlink() and not reason:
                self._link_targets[name] = path.resolve()
            elif is_directory and (not reason or self._has_nested_include_pattern(path)):
                self.scan_directory(
                    path,
                    f"{name}/",
                    rules.get_subdirectory_rules(path),
                    is_parent_included=is_included,
                    parent_reason=default_reason,
                )
            elif reason := reason or self._get_private_file_reason(path):
                self.selection.omitted_paths[name] = reason
            else:
                self._add_file(name, path)

    def add_symlinks(self) -> None:
        """Add each symlink whose target is already published, as an alias of that target."""
        targets = set(self._link_targets.values())
        if not targets:
            return
        files_by_target = defaultdict(list)
        for path in self.selection.files.values():
            for target in targets.intersection((path, *path.parents)):
                files_by_target[target].append(path)
        for name, target in self._link_targets.items():
            if target in files_by_target and target.is_relative_to(self._game_directory):
                for path in files_by_target[target]:
                    alias = Path(name, path.relative_to(target)).as_posix()
                    if not self._is_in_pygbag_ini(alias, False):
                        self._add_file(alias, path)
            else:
                self.selection.omitted_paths[name] = "link to something that is not published"

    def rename_pygbag_copies(self) -> None:
        """Publish each `x-pygbag.ext` as `x.ext`, unless the original exists."""
        files = self.selection.files
        for name in [name for name in files if _PYGBAG_COPY_SUFFIX in name]:
            path = files.pop(name)
            original_name = name.replace(_PYGBAG_COPY_SUFFIX, ".")
            if (self._game_directory / original_name).exists():
                self.selection.omitted_paths[name] = "pygbag's copy of another file"
            else:
                files[original_name] = path

    def rename_windowed_scripts(self) -> None:
        """Publish each `x.pyw` as `x.py`, unless that file exists. Only Windows imports a .pyw."""
        files = self.selection.files
        for name in [name for name in files if name.endswith(".pyw")]:
            if not (self._game_directory / name[:-1]).exists():
                files[name[:-1]] = files.pop(name)

    def check_includes(self) -> None:
        """Raise `BuildError` for an `include` pattern that matches no published file."""
        for pattern in self._includes:
            if any(self._matches_path_or_ancestor(name, pattern) for name in self.selection.files):
                continue
            omitted = [
                f"{name} ({reason})"
                for name, reason in self.selection.omitted_paths.items()
                if self._matches_path_or_ancestor(name, pattern)
                or pattern.has_directory_prefix(self._game_directory / name)
            ]
            cause = (
                f"It matches only what is left out: {', '.join(omitted[:5])}. A credential, replay "
                "or backup must be included by its exact name; the others cannot be included."
                if omitted
                else "Correct or remove it. For files in a directory that is left out, start the "
                "pattern with that directory, as in build/*.png."
            )
            raise BuildError(
                f"{self._game_directory / 'pyproject.toml'}: the pattern {pattern.text!r} in "
                f"tool.inputframe.include matches no file to publish. {cause}"
            )

    def _matches_path_or_ancestor(self, name: str, pattern: GitignorePattern) -> bool:
        """Return whether `pattern` matches the entry `name` or an ancestor directory of `name`."""
        paths = (self._game_directory / part for part in (Path(name), *Path(name).parents[:-1]))
        return any(pattern.matches_path(path, path.is_dir()) for path in paths)

    def _has_nested_include_pattern(self, directory: Path) -> bool:
        is_named = any(pattern.has_directory_prefix(directory) for pattern in self._includes)
        return is_named and not directory.is_symlink()

    def _get_mandatory_exclusion_reason(self, path: Path, is_directory: bool) -> str | None:
        """Return a reason to omit `path` that `include` cannot override, or None.

        `is_directory` is whether `path` is a directory.
        """
        if path.name.startswith("."):
            return "hidden"
        if is_path_matched(self._settings.exclude, path, is_directory):
            return "excluded by pyproject.toml"
        return None if is_directory or path.is_file() else "not a readable file"

    def _get_default_exclusion_reason(
        self, path: Path, name: str, rules: IgnoreRules
    ) -> str | None:
        """Return a reason to omit `path` that any matching `include` pattern overrides, or None.

        `name` is the game-relative form of `path`, and `rules` are the git ignore rules.
        """
        is_directory = path.is_dir()
        if rules.is_ignored(path, is_directory):
            return "ignored by git"
        if self._is_in_pygbag_ini(name, is_directory):
            return "ignored by pygbag.ini"
        return classify_development_path(path, name, is_directory)

    def _get_private_file_reason(self, path: Path) -> str | None:
        """Return the private file category of `path`, or None if `path` is not private.

        Also return None if an `include` pattern is the exact name of `path`.
        """
        if any(
            pattern.is_literal and pattern.matches_path(path, False) for pattern in self._includes
        ):
            return None
        return classify_private_file(path)

    def _add_file(self, name: str, path: Path) -> None:
        directory = self._game_directory
        if _PYGBAG_SKIPPED_PATTERN.search(name):
            self.selection.omitted_paths[name] = "pygbag does not pack it"
        elif len(self.selection.files) == MAX_FILES:
            raise BuildError(
                f"{directory} has more than {MAX_FILES:,} files to publish. {EXCLUDE_ADVICE}"
            )
        elif re.search("[\0-\x1f\ud800-\udfff]", name):
            raise BuildError(
                f"{directory}: the file name {name!a} has a control character or invalid encoding. "
                "Rename the file."
            )
        else:
            self.selection.files[name] = path
