"""Tests for `report_url` and `contact` in pyproject.toml."""

import json

import pytest

from inputframe_web.errors import BuildError
from inputframe_web.site.sharing import get_report_settings
from inputframe_web.source.game import read_game

AUTHORS = """[project]
authors = [{name = "Ada", email = "ada@example.org"}, {email = "bo@example.org"},
           {name = "Cy <cy@example.org>"}, {name = "Di"}]
"""


@pytest.fixture
def read_settings(create_game):
    def read_settings(project="", **settings):
        lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
        text = "\n".join([project, "[tool.inputframe]", *lines])
        return get_report_settings(read_game(create_game({"main.py": "", "pyproject.toml": text})))

    return read_settings


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/reports",
        "http://localhost:8100/",
        "http://[::1]:8100/",
        "http://192.168.1.4/reports",
        "/reports",
        "../collect.php",
    ],
)
def test_a_secure_private_or_relative_report_url_is_accepted(read_settings, url):
    assert read_settings(report_url=url)["url"] == url


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://example.org/", "unencrypted"),
        ("http://localhost.example.org/", "unencrypted"),
        ("//example.org/reports", "no scheme"),
        ("example.org/reports", "no scheme"),
        ("mailto:ada@example.org", "not an HTTP"),
        ("https://ada:secret@example.org/", "credentials"),
        ("https://example.org:port/", "invalid host or port"),
        ("/\\example.org", "backslash"),
    ],
)
def test_any_other_report_url_is_refused_with_its_cause(read_settings, url, cause):
    with pytest.raises(BuildError, match=f"pyproject.toml: tool.inputframe.report_url .*{cause}"):
        read_settings(report_url=url)


def test_only_contact_can_publish_an_email_address(read_settings):
    assert read_settings(AUTHORS)["contact"] == "Ada, Di"
    assert read_settings(AUTHORS, contact="ada@example.org")["contact"] == "ada@example.org"
