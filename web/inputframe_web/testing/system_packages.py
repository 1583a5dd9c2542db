"""Installs Debian packages for tests. When run as a script, installs the required fonts."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Without Liberation Sans, a browser and pygame fall back to fonts of different widths.
_FONT_PACKAGES = {"Liberation Sans": "fonts-liberation", "DejaVu Sans": "fonts-dejavu-core"}


def can_install_browsers() -> bool:
    """Return whether the user is root on Debian. Ubuntu's browser packages only install a snap."""
    return Path("/etc/dpkg/origins/default").resolve().name == "debian" and os.geteuid() == 0


def install_packages(*package_names: str) -> None:
    """Install `package_names` with apt-get, through sudo unless root. Ignores the exit status."""
    print(f"Installing {', '.join(package_names)} with apt-get...", flush=True)
    prefix = ["sudo"] if os.geteuid() and shutil.which("sudo") else []
    apt_get = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qy"]
    subprocess.run([*apt_get, "update"], check=False)
    subprocess.run([*apt_get, "install", "--no-install-recommends", *package_names], check=False)


def find_missing_fonts() -> list[str]:
    """Return the font families that the tests need and fontconfig does not list."""
    if sys.platform != "linux":  # Windows and macOS have Arial.
        return []
    listing = subprocess.getoutput("fc-list : family")
    return [family for family in _FONT_PACKAGES if family not in listing]


if __name__ == "__main__":
    if find_missing_fonts() and shutil.which("apt-get"):
        install_packages("fontconfig", *_FONT_PACKAGES.values())
    if missing_fonts := find_missing_fonts():
        sys.exit(f"The tests need fontconfig and {' and '.join(missing_fonts)}. Install them.")
