import json

import pytest
from typer.testing import CliRunner

from inputframe_web.cli import app

from .samples import GAME_ID, write_reports


@pytest.fixture
def game_directory(create_game):
    project = f'[tool.inputframe]\nid = "{GAME_ID}"\nurl = "https://example.org/author/"\n'
    return create_game({"main.py": "print()", "pyproject.toml": project})


@pytest.fixture
def reports_directory(game_directory):
    return game_directory / "playtest-reports"


@pytest.fixture
def run_report_command():
    def run_command(*arguments):
        command = ["report", *map(str, arguments)]
        return CliRunner().invoke(app, command, catch_exceptions=False).stdout

    return run_command


@pytest.fixture
def summarize_reports(game_directory, reports_directory, run_report_command):
    """Return a function that stores `reports` and returns the output of `report --json`."""

    def get_summary(reports, *options):
        write_reports(reports_directory, reports)
        return json.loads(run_report_command(game_directory, "--json", *options))

    return get_summary
