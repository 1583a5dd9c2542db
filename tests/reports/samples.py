"""Generates reports for the tests and the benchmark."""

import json
import random
from base64 import b64encode
from uuid import uuid4

from inputframe_web.layout import GAME_ROOT

GAME_ID = "cave"
USER_AGENTS = (
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140.0 Safari/537.36",
    "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1",
)
COMMENTS = ("I could not find the key.", "Level 2 is too hard!\nThe spikes are unfair.", "Fun.")


def create_report(**fields):
    return {
        "format": "inputframe-report",
        "version": 1,
        "id": uuid4().hex,
        "run": uuid4().hex,
        "game": GAME_ID,
        "build": "0123456789abcdef",
        "created": "2027-01-08T05:30:00Z",
        "url": "https://example.org/cave/",
        "name": "",
        "comment": "",
        "traceback": None,
        "browser": {"user_agent": "", "language": "en", "viewport": [800, 600], "pixel_ratio": 1},
        "pads": [],
        "seconds": 61.5,
        "frame_times": create_frame_times(),
        "events": [],
        "replay": encode_base64(b"IFR\x02"),
        "screenshot": None,
    } | fields


def create_frame_times(**fields):
    times = {"count": 3690, "median_ms": 16.7, "p95_ms": 17.1, "max_ms": 80}
    return times | {"slow_count": 4, "slowest_at": 12.5} | fields


def create_event(name, seconds, **fields):
    return {"name": name, "seconds": seconds, "fields": fields}


def encode_base64(data):
    return b64encode(data).decode()


def format_traceback(message, *frames):
    """Return a browser's traceback for `frames`: (line number, function, source line)."""
    lines = [
        f'  File "{GAME_ROOT}/main.py", line {line_number}, in {function}\n    {source}\n'
        for line_number, function, source in frames
    ]
    return f"Traceback (most recent call last):\n{''.join(lines)}{message}\n"


def write_reports(directory, reports):
    directory.mkdir(parents=True, exist_ok=True)
    for report in reports:
        (directory / f"{report['id']}.report.json").write_text(json.dumps(report))


def create_playtest_report(index):
    """Return a report of about 90 kB, from a playtest with three levels, two builds and bugs."""
    generator = random.Random(index)
    events, seconds = [], 0
    for level in range(1, 4):
        events.append(create_event("started", seconds, level=level))
        for _ in range(generator.randrange(1, 20 * level)):
            seconds += generator.uniform(1, 8)
            x, y = generator.gauss(200 * level, 90), generator.gauss(200, 40)
            events.append(create_event("died", seconds, level=level, x=x, y=y))
        if generator.random() < (0.6 if level == 2 else 0.2):
            break
        events.append(create_event("won", seconds, level=level))
    build_index = index % 2
    tracebacks = {
        0: format_traceback(
            f"KeyError: 'item{index}'", (40 + build_index, "use_item", "item = items[name]")
        ),
        1: format_traceback("ZeroDivisionError: division by zero", (9, "aim", "x = dx / length")),
    }
    return create_report(
        build=("5d41402abc4b2a76", "7e240de74fb1ed08")[build_index],
        created=f"2027-01-0{7 + build_index}T05:30:00Z",
        name=f"Tester {index}",
        comment=generator.choice(COMMENTS) if index % 3 == 0 else "",
        traceback=tracebacks.get(index % 5 and index % 7),
        browser={"user_agent": generator.choice(USER_AGENTS)},
        seconds=seconds + 2,
        frame_times=create_frame_times(
            slow_count=generator.randrange(90), max_ms=generator.randrange(51, 400)
        ),
        events=events,
        replay=encode_base64(b"IFR\x02" + generator.randbytes(20_000)),
        screenshot=encode_base64(b"\xff\xd8\xff" + generator.randbytes(40_000)),
    )
