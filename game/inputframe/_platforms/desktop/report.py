"""Creates a report file on the desktop. The page's counterpart is page/share/report.js."""

import io
import json
import platform
import secrets
import traceback
from base64 import b64encode
from datetime import UTC, datetime
from typing import NamedTuple

import pygame

from inputframe._model.translation import get_language
from inputframe._platform_api.platform import InspectionHooks
from inputframe._platforms.project.game_info import GameInfo
from inputframe._replay.codec import decode_replay
from inputframe._replay.report_file import REPORT_FORMAT, REPORT_SUFFIX, REPORT_VERSION

_RUN_ID = secrets.token_hex(16)
_MAX_SCREENSHOT_SIZE = 960
_MAX_TRACEBACK_LENGTH = 50_000
_FRAME_TIME_KEYS = ("count", "median_ms", "p95_ms", "max_ms", "slow_count", "slowest_at")


class ReportFile(NamedTuple):
    name: str
    data: bytes
    #: The saved text and the events' text in `data`, which the player must see before sending it.
    personal_text: str


def create_report(game: GameInfo, hooks: InspectionHooks, replay: bytes) -> ReportFile:
    report_id, created = secrets.token_hex(16), datetime.now(UTC)
    surface = pygame.display.get_surface()
    run = hooks.run
    error_text = "".join(traceback.format_exception(run.error)) if run.error else ""
    events = json.loads(run.serialize_events())
    event_log = decode_replay(replay)
    report = {
        "format": REPORT_FORMAT,
        "version": REPORT_VERSION,
        "id": report_id,
        "run": _RUN_ID,
        "game": game.id,
        "build": event_log.header.get("build", ""),
        "created": f"{created:%Y-%m-%dT%H:%M:%SZ}",
        "url": game.url.partition("#")[0],
        "name": "",
        "comment": "",
        "traceback": error_text[-_MAX_TRACEBACK_LENGTH:] or None,
        "browser": {
            "user_agent": f"Python/{platform.python_version()} ({platform.system()})",
            "language": get_language(),
            "viewport": surface.size if surface else (0, 0),
            "pixel_ratio": 1,
        },
        "pads": list(dict.fromkeys(note[1] for note in event_log.notes if note[0] == "connect")),
        "seconds": round(run.get_seconds(), 3),
        "frame_times": dict.fromkeys(_FRAME_TIME_KEYS, 0),
        "events": events,
        "replay": b64encode(replay).decode(),
        "screenshot": _encode_screenshot(surface) if surface else None,
    }
    # Only a field with a string can hold what the player typed.
    event_lines = dict.fromkeys(
        f"{event['name']} {json.dumps(event['fields'], ensure_ascii=False)}"
        for event in events
        if _contains_string(event["fields"])
    )
    return ReportFile(
        f"{game.id}-{created:%Y%m%d-%H%M%S}-{report_id[:8]}{REPORT_SUFFIX}",
        json.dumps(report).encode(),
        "\n".join((hooks.get_personal_text(), *event_lines)).strip("\n"),
    )


def _contains_string(value: object) -> bool:
    items = list(value.values()) if isinstance(value, dict) else value
    return any(map(_contains_string, items)) if isinstance(items, list) else isinstance(value, str)


def _encode_screenshot(surface: pygame.Surface) -> str | None:
    file = io.BytesIO()
    try:
        scale = min(_MAX_SCREENSHOT_SIZE / max(*surface.size, 1), 1)
        pygame.image.save(pygame.transform.smoothscale_by(surface.convert(24), scale), file, "jpg")
    except pygame.error:
        return None
    return b64encode(file.getvalue()).decode()
