"""Benchmarks worst-case inputs at and just above each limit, under memory and CPU time limits.

Each case runs in a separate process, on Linux only. `python -m benchmarks.limits NAME` runs the
case NAME.
"""

import json
import logging
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

from benchmarks.result import BenchmarkResult
from inputframe import (
    Headless,
    Input,
    InputAsset,
    MemoryStore,
    connect,
    load_asset,
    load_binding_lines,
)
from inputframe._model.keys import KEYS
from inputframe._replay.codec import decode_replay, encode_replay
from inputframe._replay.event_log import MAX_NUMBERS, EventLog
from inputframe._replay.packing import encode_base64url

_MAX_SECONDS, _MAX_MEGABYTES = 10, 1024
_MB = 1 << 20
_KEYS = [f"<Keyboard>/{key}" for key in KEYS]
#: The function to time. Each entry of `CASES` builds its input and returns one.
Workload = Callable[[], object]


def run_benchmark() -> Iterator[BenchmarkResult]:
    if sys.platform != "linux":
        return
    for name in CASES:
        command = [sys.executable, "-m", __name__, name]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        if result.returncode:
            cause = result.stderr.strip().rpartition("\n")[2] or "exceeded the CPU time limit"
            yield BenchmarkResult(name, _MAX_SECONDS, float("inf"), cause[:90], "s")
        else:
            seconds, details = json.loads(result.stdout)
            yield BenchmarkResult(name, _MAX_SECONDS, seconds, details, "s")


def _run_case(name: str) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEGABYTES * _MB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (3 * _MAX_SECONDS,) * 2)
    logging.disable()
    run_workload, outcome = CASES[name](), "works"
    start_time = time.process_time()
    try:
        run_workload()
    except ValueError as error:
        outcome = f"refused: {str(error).rpartition(': ')[2][:60]}"
    # Unlike `getrusage`, VmHWM excludes the parent process's memory.
    peak_megabytes = (
        int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024
    )
    print(json.dumps((time.process_time() - start_time, f"{peak_megabytes} MB; {outcome}")))


def _load_asset_text(text: str, suffix: str = ".inputactions") -> InputAsset:
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory, f"Game{suffix}")
        file.write_text(text)
        return load_asset(file)


def _create_unity_json(
    bindings: Iterable[Any], action_count: int = 5000, map_count: int = 1, **map_fields: object
) -> str:
    """Return Unity asset JSON with `action_count` actions in `map_count` maps.

    `bindings` are assigned to actions round-robin. Each binding is a path, a dict of fields, or a
    list of a composite's rows. `map_fields` are added to each map.
    """
    action_maps: list[Any] = [
        {"name": f"M{index}", "priority": index, "actions": [], "bindings": [], **map_fields}
        for index in range(map_count)
    ]
    for index in range(action_count):
        action_maps[index % map_count]["actions"].append({"name": f"A{index}", "type": "Button"})
    for index, binding in zip(cycle(range(action_count)), bindings):
        if isinstance(binding, str):
            binding_rows = [{"path": binding}]
        elif "path" in binding:
            binding_rows = [binding]
        else:
            binding_rows = binding
        action_maps[index % map_count]["bindings"] += (
            {"action": f"A{index}", **row} for row in binding_rows
        )
    return json.dumps({"maps": action_maps}, separators=(",", ":"))


def _create_chord(modifiers: Iterable[str], trigger: str) -> list[dict[str, object]]:
    named_paths = [*(("modifier", path) for path in modifiers), ("binding", trigger)]
    parts = [{"name": name, "path": path, "isPartOfComposite": True} for name, path in named_paths]
    return [{"path": "OneModifier", "isComposite": True}, *parts]


def _prepare_asset(text: str, suffix: str = ".inputactions", pad_count: int = 0) -> Workload:
    """Return a workload that loads the asset `text` and connects `pad_count` pads.

    The workload then presses every key, overrides a binding and lists the bound chords. `suffix` is
    the extension of the asset file.
    """

    def run_workload() -> None:
        controls = Input(_load_asset_text(text, suffix))
        for _ in range(pad_count):
            controls.connect_pad()
        for value in (1.0, 0.0):
            for path in (*_KEYS, "<Gamepad>/buttonSouth"):
                controls.submit(path, value)
            controls.update(0.1)
        controls.bindings.override("A0", "<Mouse>/leftButton")
        controls.update(0.1)
        controls.__wrapped__.system.get_bound_chords()

    return run_workload


def _fill_to_size(head: str, item: str, tail: str, size: int) -> str:
    """Return `item` repeated between `head` and `tail`, up to `size` characters.

    Each `#` in `item` is replaced with the repetition index.
    """
    count = (size - len(head + tail)) // (len(item.replace("#", "999999")) + 1)
    return head + ",".join(item.replace("#", str(index)) for index in range(count)) + tail


def _prepare_session(asset_text: str, link: str = "", **stored_files: str) -> Workload:
    """Return a workload that starts a game with `asset_text`, `link` and `stored_files`.

    The game overrides one binding and saves the override.
    """
    asset = _load_asset_text(asset_text)
    store = MemoryStore({f"{name}.json": text for name, text in stored_files.items()})

    async def main() -> None:
        async with connect(asset) as host:
            host.controls.bindings.override("A0", "<Mouse>/leftButton")
            while True:
                await host.next_frame()

    return lambda: Headless(main, store=store, link=link).close()


def _prepare_full_override(path: str) -> Workload:
    text = _create_unity_json(islice(cycle(_KEYS), 20_000))
    entries = [{"id": key, "path": path} for key in _load_asset_text(text).bindings]
    return _prepare_session(text, bindings=json.dumps({"bindings": entries}))


def _prepare_binding_lines() -> Workload:
    controls = Input(_load_asset_text(_SMALL_ASSET))
    text = "".join(f"M0/A{index}[0]=<Keyboard>/a{index}\n" for index in range(120_000))
    return lambda: load_binding_lines(controls.bindings, text)


def _prepare_full_replay() -> Workload:
    header = {"game": "", "seed": 0, "tunables": {}, "settings": {}}
    event_log = EventLog(header | {"view": [[1, 1], [0] * 4, True, False, False]})
    code, _ = event_log.get_path_code("<Mouse>/position")
    for index in range(MAX_NUMBERS // 4):
        event_log.append_numbers((code, index % 997, index % 613, -0.016))
    return lambda: decode_replay(encode_replay(event_log))


def _prepare_replay_decode(payload: bytes) -> Workload:
    data = b"IFR\1" + zlib.compress(payload)
    return lambda: decode_replay(data)


def _submit_million_events() -> None:
    controls = Input(_load_asset_text(_SMALL_ASSET))
    for index in range(1_000_000):
        controls.submit(_KEYS[index % 20], float(index // 20 % 2))
    controls.update(0.1)


def _create_settings_link(payload: str) -> str:
    return f"#settings={encode_base64url(zlib.compress(payload.encode()))}"


def _create_vixen_text(action_count: int, binding_count: int) -> str:
    action = "      - name: A{}\n        type: button\n        bindings:\n"
    action += "          - path: <Keyboard>/space\n" * binding_count
    return "maps:\n  - name: M0\n    actions:\n" + "".join(map(action.format, range(action_count)))


_SMALL_ASSET = _create_unity_json(_KEYS[:20], 20)
_LONG_CHAIN_BINDING = {
    "path": "<Keyboard>/a",
    "processors": "scale," * 30,
    "interactions": "hold," * 30,
}
CASES: dict[str, Callable[[], Workload]] = {
    "5,000 actions and 20,000 bindings": lambda: _prepare_asset(
        _create_unity_json(islice(cycle(_KEYS), 20_000))
    ),
    "One binding more": lambda: _prepare_asset(_create_unity_json(islice(cycle(_KEYS), 20_001))),
    "All on one key of one action": lambda: _prepare_asset(
        _create_unity_json(_KEYS[:1] * 20_000, 1)
    ),
    "All on any key": lambda: _prepare_asset(_create_unity_json(["<Keyboard>/anyKey"] * 20_000)),
    "All on four pads": lambda: _prepare_asset(
        _create_unity_json(["<Gamepad>/buttonSouth"] * 20_000), pad_count=4
    ),
    "160 bindings of any key": lambda: _prepare_asset(
        _create_unity_json(["<Keyboard>/anyKey"] * 160)
    ),
    "All with 60 steps": lambda: _prepare_asset(_create_unity_json([_LONG_CHAIN_BINDING] * 20_000)),
    "All misspelt": lambda: _prepare_asset(
        _create_unity_json(f"<Keyboard>/spac{index}" for index in range(20_000))
    ),
    "2,000 chords": lambda: _prepare_asset(
        _create_unity_json(
            _create_chord([modifier], trigger)
            for modifier, trigger in islice(product(_KEYS, _KEYS), 2000)
        )
    ),
    "6,000 chords and 6,000 plain keys on one key": lambda: _prepare_asset(
        _create_unity_json([_create_chord(_KEYS[1:2], _KEYS[0]), _KEYS[0]] * 6000)
    ),
    "200 chords and 300 plain keys on one key": lambda: _prepare_asset(
        _create_unity_json([_create_chord(_KEYS[1:2], _KEYS[0])] * 200 + _KEYS[:1] * 300)
    ),
    "300 consuming maps": lambda: _prepare_asset(
        _create_unity_json(_KEYS[:1] * 300, map_count=300, consumes=True)
    ),
    "5,000 consuming maps": lambda: _prepare_asset(
        _create_unity_json(_KEYS[:1] * 20_000, map_count=5000, consumes=True)
    ),
    "8 MB of empty maps": lambda: _prepare_asset(_fill_to_size('{"maps":[', "{}", "]}", 8 * _MB)),
    "490,000 empty maps": lambda: _prepare_asset(json.dumps({"maps": [{}] * 490_000})),
    "8 MB of brackets": lambda: _prepare_asset("[" * 8 * _MB),
    "An asset over 8 MB": lambda: _prepare_asset(" " * 9 * _MB),
    "A .vxinput of 20,000 bindings": lambda: _prepare_asset(
        _create_vixen_text(5000, 4), ".vxinput"
    ),
    "A .vxinput of 8 MB": lambda: _prepare_asset("maps:\n" + "- a\n" * (2 * _MB - 2), ".vxinput"),
    "20,000 overrides onto one key": lambda: _prepare_full_override("<Keyboard>/space"),
    "20,000 refused overrides": lambda: _prepare_full_override("<Keyboard>/anyKey"),
    "4 MB of unknown overrides": lambda: _prepare_session(
        _SMALL_ASSET, bindings=_fill_to_size('{"bindings":[', '{"id":"#"}', "]}", 4 * _MB)
    ),
    "4 MB of unknown preferences": lambda: _prepare_session(
        _SMALL_ASSET, preferences=_fill_to_size('{"preferences":{', '"#":1', "}}", 4 * _MB)
    ),
    "4 MB of pads": lambda: _prepare_session(
        _SMALL_ASSET,
        pads=_fill_to_size('{"pads":{', '"#":{"start":["button1",0,1]}', "}}", 4 * _MB),
    ),
    "4 MB of binding lines": _prepare_binding_lines,
    "A link with 1 MB of settings": lambda: _prepare_session(
        _SMALL_ASSET,
        _create_settings_link(
            _fill_to_size('{"files":{"bindings.json":{"bindings":[', '{"id":"#"}', "]}}}", _MB)
        ),
    ),
    "A link that unpacks to 50 MB": lambda: _prepare_session(
        _SMALL_ASSET, _create_settings_link(" " * 50 * _MB)
    ),
    "A full recording, written and read": _prepare_full_replay,
    "A replay with 48 MB of notes": lambda: _prepare_replay_decode(
        b'{"notes":[' + b"[]," * (15 * _MB) + b"[]]}"
    ),
    "A replay that unpacks to 200 MB": lambda: _prepare_replay_decode(bytes(200 * _MB)),
    "A million events in one frame": lambda: _submit_million_events,
}

if __name__ == "__main__":
    _run_case(sys.argv[1])
