"""Reads the languages that the desktop's user prefers."""

import os

import pygame

#: In gettext's order of precedence. SDL ignores the middle two, and prefers the last.
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def list_system_languages() -> list[str]:
    """Return locale names from the environment or, as on Windows and macOS, from the system."""
    for name in _LOCALE_VARIABLES:
        if value := os.environ.get(name):
            return value.split(":")
    return [
        "-".join(filter(None, (locale["language"], locale["country"])))
        for locale in pygame.system.get_pref_locales()
    ]
