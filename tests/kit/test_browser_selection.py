"""Tests which Chromium the fixtures and commands launch."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PRINT_PATHS = """
from playwright.sync_api import sync_playwright
from inputframe_web.testing.chromium import get_launch_options

with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
    print(get_launch_options(playwright.chromium)["executable_path"])
"""


@pytest.fixture
def read_paths(tmp_path):
    """Return a function that returns Playwright's path for Chromium, and the selected path.

    `PATH` and Playwright's browser directory are both `tmp_path`.
    """
    variables = {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    environment = os.environ | variables | {"INPUTFRAME_CHROMIUM": ""}
    command = [sys.executable, "-c", PRINT_PATHS]
    return lambda: subprocess.check_output(command, env=environment, text=True).splitlines()


@pytest.mark.skipif(os.name == "nt", reason="It needs a shell.")
def test_ubuntus_snap_stub_is_not_detected_as_chromium(tmp_path, read_paths):
    stub_path = tmp_path / "chromium-browser"
    stub_path.write_text("#!/bin/sh\necho 'snap install chromium'; exit 1")
    stub_path.chmod(0o755)

    assert read_paths()[1] == "None"


def test_playwrights_full_chromium_is_preferred_to_its_headless_shell(read_paths):
    bundled_path = Path(read_paths()[0])
    bundled_path.parent.mkdir(parents=True)
    bundled_path.touch()

    assert read_paths()[1] == str(bundled_path)
