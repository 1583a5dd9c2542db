"""Locates a stock Firefox for tests.

When run as a script, installs Firefox if necessary, and fails if installation is not possible.
"""

import os
import re
import shutil
import subprocess
import sys
from typing import Any

from inputframe_web.testing.system_packages import can_install_browsers, install_packages

#: Playwright drives a stock Firefox through WebDriver BiDi, which is incomplete in older versions.
_MIN_VERSION = 153
#: BiDi key and click events do not reach an out-of-process iframe.
_PREFS = {"fission.webContentIsolationStrategy": 0}


def get_launch_options() -> dict[str, Any]:
    """Return launch options for the system's Firefox, or `{}` for Playwright's bundled Firefox."""
    path = _find_system_firefox()
    options = {"channel": "moz-firefox", "executable_path": path, "firefox_user_prefs": _PREFS}
    return options if path else {}


def _find_system_firefox() -> str | None:
    configured_path = os.environ.get("INPUTFRAME_FIREFOX")
    candidates = filter(None, map(shutil.which, ("firefox-esr", "firefox")))
    return configured_path or next(
        (path for path in candidates if _get_major_version(path) >= _MIN_VERSION), None
    )


def _get_major_version(path: str) -> int:
    """Return the major version of the Firefox executable `path`.

    Return 0 if `path` is not Firefox, such as Ubuntu's snap stub.
    """
    result = subprocess.run([path, "--version"], capture_output=True, text=True, check=False)
    match = re.search(r"Firefox (\d+)", result.stdout)
    return int(match[1]) if match else 0


if __name__ == "__main__":
    if not _find_system_firefox() and can_install_browsers():
        install_packages("firefox-esr")
    if not (firefox := _find_system_firefox()):
        sys.exit(f"No Firefox {_MIN_VERSION} or later is on PATH or in INPUTFRAME_FIREFOX.")
    print(f"Found {firefox}")
