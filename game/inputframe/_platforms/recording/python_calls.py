"""Routes Python's clocks and sources of randomness through a `CallLog`."""

import datetime
import gc
import os
import random
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from inputframe._platforms.recording.call_log import CallLog
from inputframe._platforms.recording.pygame_calls import (
    install_function,
    route_function,
    route_wait,
)

_CLOCKS = ("time", "perf_counter", "monotonic", "process_time")
_SEED_BYTES = 32
_replaced_methods: list[object] = []


def route_python_calls(log: CallLog) -> None:
    """Patch `time`, `datetime`, `random` and `os.urandom`, before the game imports them."""
    sys.modules["time"] = game_time = _create_time_module(log)
    _route_dates(log, game_time)
    _seed_random(log.seed)
    original_urandom = os.urandom

    def read_random_bytes(size: int, /) -> bytes:
        """Expand a recorded seed, so that a game that draws noise does not fill the replay."""
        from hashlib import shake_256

        seed = log.resolve_call("urandom", lambda: original_urandom(_SEED_BYTES).hex())
        return shake_256(bytes.fromhex(seed)).digest(size) if size > 0 else original_urandom(size)

    # `secrets`, `uuid` and NumPy's default seeds all come from these.
    install_function(os, "urandom", read_random_bytes)
    install_function(random, "_urandom", read_random_bytes)


def _create_time_module(log: CallLog) -> Any:
    """Return a copy of `time`, so that the library and asyncio keep reading the real clocks."""
    module: Any = ModuleType("time")
    vars(module).update(vars(time))
    for name in (*_CLOCKS, *(f"{name}_ns" for name in _CLOCKS)):
        route_function(log, module, name, name)
    route_wait(
        log, module, "sleep", "sleep", lambda value: hasattr(value, "__float__") and value >= 0
    )

    def read_local_time(seconds: float | None) -> tuple[Any, ...]:
        fields = time.localtime(seconds)
        return (*fields, fields.tm_zone, fields.tm_gmtoff)

    def get_local_time(seconds: float | None = None, /) -> time.struct_time:
        return time.struct_time(log.resolve_call("localtime", read_local_time, seconds))

    functions: dict[str, Callable[..., object]] = {
        "localtime": get_local_time,
        "gmtime": lambda seconds=None: time.gmtime(module.time() if seconds is None else seconds),
        "ctime": lambda seconds=None: time.asctime(get_local_time(seconds)),
        "asctime": lambda fields=None: time.asctime(fields or get_local_time()),
        "strftime": lambda pattern, fields=None: time.strftime(pattern, fields or get_local_time()),
    }
    for name, function in functions.items():
        install_function(module, name, function)
    return module


def _route_dates(log: CallLog, game_time: Any) -> None:
    """Replace the class methods of `datetime` that read the clock.

    The classes are read-only, so this writes to their dictionaries. Subclasses in their place would
    break `isinstance`, pickles and sqlite3's adapters for the instances that C code creates.
    """
    read_now = datetime.datetime.now

    def get_now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
        if tz is not None:
            return cls.fromtimestamp(game_time.time(), tz)
        return cls.fromisoformat(log.resolve_call("now", lambda: read_now().isoformat()))

    def get_today(cls: Any) -> Any:
        if issubclass(cls, datetime.datetime):
            return cls.now()
        return cls.fromordinal(datetime.datetime.now().toordinal())

    def get_utc_now(cls: Any) -> Any:
        return cls.now(datetime.UTC).replace(tzinfo=None)

    for owner, name, function in (
        (datetime.datetime, "now", get_now),
        (datetime.datetime, "utcnow", get_utc_now),
        (datetime.date, "today", get_today),
    ):
        [namespace] = gc.get_referents(vars(owner))
        # The interpreter's caches may still refer to the old method.
        _replaced_methods.append(namespace[name])
        namespace[name] = classmethod(function)
    vars(sys)["_clear_internal_caches" if sys.version_info >= (3, 13) else "_clear_type_cache"]()


def _seed_random(seed: int) -> None:
    """Start `random` from `seed`, and derive from it each seed that the game does not specify."""
    seed_source = random.Random(f"seeds {seed}")
    original_seed = random.Random.seed

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        original_seed(self, seed_source.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_generator  # type: ignore[method-assign]
    vars(random).update(seed=vars(random)["_inst"].seed)
    random.seed(seed)
