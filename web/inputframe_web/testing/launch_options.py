"""Selects the launch options for each of Playwright's browser types."""

from typing import TYPE_CHECKING, Any

from inputframe_web.testing import chromium, firefox

if TYPE_CHECKING:
    from playwright.sync_api import BrowserType


def get_launch_options(browser_type: "BrowserType") -> dict[str, Any]:
    """Return options for `browser_type` that prefer the system's browser to Playwright's."""
    if browser_type.name == "chromium":
        return chromium.get_launch_options(browser_type)
    if browser_type.name == "firefox":
        return firefox.get_launch_options()
    return {}
