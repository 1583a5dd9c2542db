"""Tests that files that git ignores are omitted from a site. These tests use real repositories."""

import os
import subprocess

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from inputframe_web.errors import BuildError
from inputframe_web.source.selection import select_files

GAME_FILES = ("main.py", "level.txt", "art/contacts.txt")
PUBLIC_FILES = {"main.py", "level.txt"}


@pytest.fixture(autouse=True)
def config_directory(create_game, monkeypatch):
    """A directory that replaces the user's and the system's git configuration."""
    directory = create_game({"gitconfig": "[user]\nname = A\nemail = a@example.org\n"}, "config")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(directory))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(directory / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return directory


@pytest.fixture
def create_repository(create_game):
    def init_repository(files=(), *, prefix="", name="game"):
        root = create_game({prefix + path: "" for path in GAME_FILES} | dict(files), name)
        run_git(root, "init")
        return root

    return init_repository


def run_git(directory, *arguments):
    command = ["git", *map(str, arguments)]
    return subprocess.run(command, cwd=directory, check=True, capture_output=True, text=True).stdout


def get_published_names(directory):
    return set(select_files(directory).files)


@pytest.mark.parametrize("situation", ["repository", "no repository", "no git"])
def test_the_global_ignore_file_applies(create_game, monkeypatch, situation):
    create_game({"git/ignore": "contacts.txt"}, "config")
    directory = create_game(dict.fromkeys(GAME_FILES, ""))
    if situation != "no repository":
        run_git(directory, "init")
    if situation == "no git":
        monkeypatch.setenv("PATH", "")

    assert get_published_names(directory) == PUBLIC_FILES


def test_gitignore_applies_without_git(create_game, monkeypatch):
    monkeypatch.setenv("PATH", "")
    directory = create_game(dict.fromkeys(GAME_FILES, "") | {".gitignore": "contacts.*"})

    assert get_published_names(directory) == PUBLIC_FILES


@pytest.mark.parametrize("scope", ["--global", "--local"])
@pytest.mark.parametrize("outer_pattern", ["", "games/"])
def test_core_excludes_file_applies(create_repository, config_directory, scope, outer_pattern):
    root = create_repository({".gitignore": outer_pattern}, prefix="games/one/")
    (config_directory / "patterns").write_text("contacts.txt")
    run_git(root, "config", scope, "core.excludesFile", config_directory / "patterns")

    assert get_published_names(root / "games/one") == PUBLIC_FILES


def test_core_ignore_case_applies(create_repository):
    root = create_repository({".gitignore": "CONTACTS.TXT"})
    run_git(root, "config", "core.ignoreCase", "true")

    assert get_published_names(root) == PUBLIC_FILES


def test_a_tracked_file_is_omitted_by_gitignore_but_not_by_the_global_file(
    create_repository, create_game
):
    create_game({"git/ignore": "level.txt"}, "config")
    root = create_repository({".gitignore": "contacts.txt"})
    run_git(root, "add", "--force", ".")

    assert get_published_names(root) == PUBLIC_FILES


@pytest.mark.parametrize(
    "pattern", ["games/", "/games/one", "*", "/*", "*/", "games/**", "**/one/", "/games/one/*"]
)
def test_other_patterns_apply_in_a_game_directory_that_is_ignored(create_repository, pattern):
    root = create_repository({".gitignore": f"contacts.txt\n{pattern}"}, prefix="games/one/")

    assert get_published_names(root / "games/one") == PUBLIC_FILES


def test_a_pattern_that_ignores_the_game_directory_also_applies_inside_it(create_repository):
    root = create_repository({".gitignore": "contact*"}, prefix="contact-game/")

    assert get_published_names(root / "contact-game") == PUBLIC_FILES


def test_only_tracked_files_are_published_from_a_repository_that_ignores_all(create_repository):
    root = create_repository({".gitignore": "*"}, prefix="one/")
    run_git(root / "one", "add", "--force", *PUBLIC_FILES)

    assert get_published_names(root / "one") == PUBLIC_FILES


def test_include_applies_in_a_directory_whose_files_are_all_ignored(create_repository):
    settings = '[tool.inputframe]\ninclude = ["*.txt"]'
    root = create_repository({".gitignore": "*.txt", "pyproject.toml": settings})

    assert get_published_names(root) == set(GAME_FILES)


def test_a_worktree_uses_the_exclude_file_of_its_repository(create_repository, tmp_path):
    root = create_repository({".git/info/exclude": "contacts.txt"})
    run_git(root, "add", "--force", ".")
    run_git(root, "commit", "--message=First")
    run_git(root, "worktree", "add", tmp_path / "worktree")

    assert get_published_names(tmp_path / "worktree") == PUBLIC_FILES


def test_a_submodule_is_published_without_its_ignored_files(create_repository):
    library, root = create_repository(name="library"), create_repository()
    run_git(library, "add", *PUBLIC_FILES)
    run_git(library, "commit", "--message=First")
    run_git(root, "-c", "protocol.file.allow=always", "submodule", "add", library, "lib")
    (root / ".git/modules/lib/info/exclude").write_text("notes.txt")
    (root / "lib/notes.txt").touch()

    assert get_published_names(root) == {*GAME_FILES, "lib/main.py", "lib/level.txt"}


def test_ignore_rules_apply_in_a_repository_owned_by_another_user(
    create_repository, create_game, monkeypatch
):
    root = create_repository({".git/info/exclude": "a", ".git/more": "b", "a": "", "b": ""})
    create_game({".gitignore": "contacts.txt"})
    run_git(root, "config", "core.excludesFile", root / ".git/more")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(subprocess.CalledProcessError):
        run_git(root, "status")

    assert get_published_names(root) == PUBLIC_FILES


def test_an_unreadable_git_configuration_stops_the_build(create_repository, config_directory):
    root = create_repository()
    (config_directory / "gitconfig").write_text("[core")

    with pytest.raises(BuildError, match=r"(?s)git cannot read its configuration.*gitconfig"):
        select_files(root)


SEGMENTS = st.sampled_from(["a", "b", "*", "**", "*.txt", "x.txt", "[ab]", "?"])
PATTERNS = st.tuples(
    st.sampled_from(["", "", "/", "!", "!/"]),
    st.lists(SEGMENTS, min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "/"]),
).map("".join)
IGNORE_FILES = st.lists(PATTERNS, max_size=4).map("\n".join)


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@example(outer="*\n!a\n!a/**/a", inner="")
@example(outer="*.txt", inner="!b/")
@given(outer=IGNORE_FILES, inner=IGNORE_FILES)
def test_patterns_match_as_in_git_when_git_is_absent(create_game, monkeypatch, outer, inner):
    directories = ("", "a/", "b/", "a/a/", "a/b/", "b/a/", "a/b/a/")
    files = {f"{directory}{name}": "" for directory in directories for name in ("x.txt", "y")}
    root = create_game(files | {".gitignore": outer, "a/.gitignore": inner})
    run_git(root, "init")
    expected = files.keys() & run_git(root, "ls-files", "--others", "--exclude-standard").split()

    assert get_published_names(root) == expected
    with monkeypatch.context() as patch:
        patch.setenv("PATH", os.devnull)
        assert get_published_names(root) == expected
