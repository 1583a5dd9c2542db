"""Locates Chromium for tests. When run as a script, installs Chromium if necessary."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from inputframe_web.errors import BuildError
from inputframe_web.testing.system_packages import can_install_browsers, install_packages

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType, Playwright

_NO_BACKGROUND_TRAFFIC_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# The omnibox features load two hidden pages per window, a third of a short test's run time. This
# switch overrides Playwright's, so it repeats the features that Playwright disables for stability.
_DISABLED_FEATURES = """WebUIOmniboxPopup WebUIOmniboxAimPopup AutoDeElevate PaintHolding
    HttpsUpgrades AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose
    DialMediaRouteProvider GlobalMediaControls LensOverlay MediaRouter OptimizationHints
    Translate"""
# These record stack traces, and can then read past the end of a switched WebAssembly stack.
_DISABLED_FEATURES += " GwpAsanMalloc GwpAsanPartitionAlloc HeapProfilerReporting"


def get_launch_options(browser_type: "BrowserType") -> dict[str, Any]:
    """Return options for `browser_type` to launch the system's Chromium, or else Playwright's.

    Playwright's default, the headless shell, is the last choice: under pointer lock it reports
    false mouse motion, and it denies clipboard writes. The options disable background traffic.
    """
    features = f"--disable-features={','.join(_DISABLED_FEATURES.split())}"
    bundled_path = browser_type.executable_path
    return {
        "executable_path": _find_system_chromium()
        or (bundled_path if Path(bundled_path).exists() else None),
        "args": [*_NO_BACKGROUND_TRAFFIC_FLAGS, features],
    }


def launch_chromium(playwright: "Playwright") -> "Browser":
    """Start headless Chromium with `playwright`, for a command. Raises `BuildError`."""
    from playwright.sync_api import Error as PlaywrightError

    try:
        return playwright.chromium.launch(**get_launch_options(playwright.chromium))
    except PlaywrightError as error:
        raise BuildError(
            f"Chromium could not start: {error.message.splitlines()[0]}\n"
            "To install it, run: python -m inputframe_web.testing.chromium"
        ) from None


def _find_system_chromium() -> str | None:
    configured_path = os.environ.get("INPUTFRAME_CHROMIUM")
    candidates = filter(None, map(shutil.which, ("chromium", "chromium-browser")))
    return configured_path or next(filter(_is_runnable, candidates), None)


def _is_runnable(path: str) -> bool:
    """Return whether the executable `path` runs. Return False for Ubuntu's snap stub script."""
    return subprocess.run([path, "--version"], capture_output=True, check=False).returncode == 0


def _install_chromium() -> None:
    if not _find_system_chromium() and can_install_browsers():
        install_packages("chromium", "fonts-dejavu-core")
    if not _find_system_chromium():
        command = [sys.executable, "-m", "playwright", "install", "chromium"]
        # Its system libraries need root, which Playwright gets through sudo.
        if shutil.which("apt-get") and (os.geteuid() == 0 or os.environ.get("CI")):
            command.append("--with-deps")
        if subprocess.run(command, check=False).returncode:
            sys.exit("No Chromium could be installed. Set INPUTFRAME_CHROMIUM to the path of one.")


if __name__ == "__main__":
    _install_chromium()
