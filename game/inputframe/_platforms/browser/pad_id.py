"""Parses `Gamepad.id`, whose format differs between browsers."""

import re

_CHROMIUM = r"(?P<name>.*?)\s*\([^()]*Vendor: (?P<vendor>[0-9a-f]{1,4}) Product: [^()]*\)"
_FIREFOX = r"(?P<vendor>[0-9a-f]{1,4})-[0-9a-f]{1,4}-(?P<name>.*)"
_LAYOUT_SUFFIX = r"\s*(\([^()]*STANDARD GAMEPAD\)|Extended Gamepad)$"


def parse_pad_id(text: str) -> tuple[str, int]:
    """Return the pad name and USB vendor id in `text`. The vendor id is 0 if absent."""
    for pattern in (_CHROMIUM, _FIREFOX):
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            return match["name"].strip() or "Gamepad", int(match["vendor"], 16)
    return re.sub(_LAYOUT_SUFFIX, "", text) or "Gamepad", 0
