"""Runs in a benchmarked game's page: profiles the game's calls to pygame's C functions."""

import cProfile
import json
import re
from collections import Counter

import js
from pyodide.ffi import create_proxy

_C_FUNCTION_PATTERN = re.compile(
    r"<method '(?P<method>\w+)' of 'pygame\.(?:\w+\.)?(?P<owner>\w+)' objects>"
    r"|<built-in method pygame\.(?P<function>[\w.]+)>"
)
_profile = cProfile.Profile()


def stop_profile() -> str:
    """Return JSON with the seconds spent in each of pygame's C functions, and in other code."""
    _profile.disable()
    seconds: Counter[str] = Counter()
    for entry in _profile.getstats():
        match = _C_FUNCTION_PATTERN.fullmatch(str(entry.code))
        name = match and (match["function"] or f"{match['owner']}.{match['method']}")
        seconds[name or "Python"] += entry.inlinetime  # type: ignore[assignment]
    return json.dumps(seconds.most_common())


js.startProfile = create_proxy(_profile.enable)
js.stopProfile = create_proxy(stop_profile)
