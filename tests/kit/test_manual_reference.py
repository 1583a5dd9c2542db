"""Tests that the manual's reference pages are complete, and that its site builds."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import typer

from inputframe._platforms.project import game_info
from inputframe_web.cli import app

ROOT = Path(__file__).parents[2]
COMMANDS_PAGE = (ROOT / "docs/commands.md").read_text("utf-8")
COMMANDS = typer.main.get_command(app).commands
EXPORTED_NAMES = {
    f"{module}.{name}"
    for module in (
        "inputframe",
        "inputframe.interactions",
        "inputframe.movement",
        "inputframe.processors",
        "inputframe_web.testing",
    )
    for name in import_module(module).__all__
}


def read_first_column(heading):
    """Return the first word of each code span in the first column of the table under `heading`."""
    section = COMMANDS_PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    return set(re.findall(r"`([^` ]+)[^`]*`", " ".join(re.findall(r"(?m)^\|(.*?)\|", section))))


def build_site(source_directory, output_directory):
    pytest.importorskip("sphinx", reason='It needs the "docs" extra.')
    options = ("--quiet", "--fail-on-warning", "--conf-dir", ROOT / "docs/site")
    command = (sys.executable, "-m", "sphinx", *options, source_directory, output_directory)
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("manual")
    result = build_site(ROOT, directory)
    assert result.returncode == 0, result.stderr
    return directory


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_lists_exactly_the_options_of_each_command(name):
    options = {option for parameter in COMMANDS[name].params for option in parameter.opts}
    expected = {option for option in options if option.startswith("--")}
    assert read_first_column(f"`inputframe {name}`") == expected


def test_the_reference_lists_exactly_the_settings():
    assert read_first_column("Settings in `pyproject.toml`") == set(game_info._KEYS)


def test_the_reference_names_exactly_the_environment_variables():
    paths = [*(ROOT / "game").rglob("*.py"), *(ROOT / "web").rglob("*.py")]
    source = " ".join(path.read_text("utf-8") for path in paths)
    pattern = re.compile(r"INPUTFRAME_[A-Z_]+")
    assert set(pattern.findall(COMMANDS_PAGE)) == set(pattern.findall(source))


def test_the_api_page_lists_exactly_the_exported_names():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    listed_names = [
        f"{module}.{name}"
        for module, names in re.findall(r"(?ms)^From `([\w.]+)`:(.*?)\.$", page)
        for name in re.findall(r"\w+", names)
    ]
    assert sorted(listed_names) == sorted(EXPORTED_NAMES)


@pytest.mark.slow
def test_the_site_documents_every_exported_name_and_loads_only_its_own_files(site_directory):
    api_page = (site_directory / "docs/api.html").read_text("utf-8")
    assert EXPORTED_NAMES - set(re.findall(r'<dt [^>]*id="([\w.]+)"', api_page)) == set()

    pages = " ".join(path.read_text("utf-8") for path in site_directory.rglob("*.html"))
    urls = re.findall(r'<(?:script|link|img)\b[^>]*(?:src|href)="([^"]*)"', pages)
    assert urls
    assert [url for url in urls if "//" in url] == []


def test_broken_links_fail_the_sites_build(tmp_path):
    targets = ("docs/missing.md", "CONTRIBUTING.md#missing-heading", "examples/missing")
    links = " ".join(f"[link]({target})" for target in targets)
    (tmp_path / "README.md").write_text(f"# Title\n\n{links}\n")
    (tmp_path / "CONTRIBUTING.md").write_text("---\norphan: true\n---\n# Contributing\n")

    result = build_site(tmp_path, tmp_path / "site")

    assert result.returncode == 1
    for name in ("docs/missing", "missing-heading", "examples/missing"):
        assert name in result.stderr
