import pytest

from inputframe_web.layout import GAME_ROOT
from inputframe_web.reports.tracebacks import compute_crash_signature

from .samples import format_traceback

MAIN = (5, "main", "update()")
LOOKUP = (20, "update", "item = items[name]")
KEY_ERROR = format_traceback("KeyError: 'sword'", MAIN, LOOKUP)
CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
WRAPPER = format_traceback("RuntimeError: failed", (7, "main", "raise RuntimeError from error"))
PING, PONG = (1, "ping", "pong()"), (2, "pong", "ping()")


def remove_source_lines(traceback):
    return "\n".join(line for line in traceback.splitlines() if not line.startswith("    "))


def wrap_in_group(traceback):
    member = "".join(f"    | {line}\n" for line in traceback.splitlines())
    return (
        "  + Exception Group Traceback (most recent call last):\n"
        "  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)\n"
        f"  +-+---------------- 1 ----------------\n{member}    +------------------\n"
    )


def count_groups(*tracebacks):
    return len({compute_crash_signature(traceback).fingerprint for traceback in tracebacks})


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (KEY_ERROR, KEY_ERROR.replace("line 20", "line 31").replace("line 5", "line 6")),
        (KEY_ERROR, KEY_ERROR.replace("'sword'", "(3, 4)")),
        (KEY_ERROR, KEY_ERROR.replace("update()", "update(dt)")),
        (KEY_ERROR, KEY_ERROR.replace("[name]\n", "[name]\n           ~~~~~^^^^^^\n")),
        (KEY_ERROR, KEY_ERROR.replace("\n", "\r\n")),
        (
            format_traceback("RecursionError: too deep", MAIN, PING, PONG, PING, PONG),
            format_traceback("RecursionError: too deep", MAIN, PING, PONG, PING, PONG, PING),
        ),
        ("RuntimeError: out of bounds at 0x1f", "RuntimeError: out of bounds at 0xa0"),
        (KEY_ERROR, KEY_ERROR.replace(f"{GAME_ROOT}/", "C:\\Users\\Sam\\")),
        (KEY_ERROR, KEY_ERROR[9:]),
    ],
    ids=[
        "lines",
        "values",
        "caller",
        "carets",
        "newlines",
        "recursion",
        "no frames",
        "path",
        "truncated",
    ],
)
def test_one_bug_is_one_group(first, second):
    assert count_groups(first, second) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (KEY_ERROR, KEY_ERROR.replace("KeyError", "TypeError")),
        (KEY_ERROR, KEY_ERROR.replace("items[name]", "sounds[name]")),
        (KEY_ERROR, KEY_ERROR.replace("in main", "in open_shop")),
        (KEY_ERROR + CAUSE + WRAPPER, KEY_ERROR.replace("items", "sounds") + CAUSE + WRAPPER),
        (wrap_in_group(KEY_ERROR), wrap_in_group(KEY_ERROR.replace("items", "sounds"))),
        (
            remove_source_lines(format_traceback("ValueError: no ammunition", LOOKUP)),
            remove_source_lines(format_traceback("ValueError: no such door", LOOKUP)),
        ),
    ],
    ids=["type", "statement", "caller", "cause", "exception group", "no source"],
)
def test_two_bugs_are_two_groups(first, second):
    assert count_groups(first, second) == 2


@pytest.mark.parametrize("wrap", [str, wrap_in_group])
def test_the_location_is_the_innermost_frame_in_the_game(wrap):
    library_frame = '  File "/lib/random.py", line 9, in choice\n    raise KeyError\n'
    signature = compute_crash_signature(
        wrap(KEY_ERROR.replace("KeyError:", f"{library_frame}KeyError:"))
    )

    assert (signature.message, signature.location) == ("KeyError: 'sword'", "main.py:20 in update")


@pytest.mark.parametrize("wrap", [str, wrap_in_group])
@pytest.mark.parametrize("operator", ["+", "|"])
def test_a_source_line_that_starts_with_an_operator_is_not_the_message(wrap, operator):
    caller = (5, "main", f"{operator} update()")
    signature = compute_crash_signature(wrap(format_traceback("KeyError: 1", caller, LOOKUP)))

    assert (signature.message, signature.location) == ("KeyError: 1", "main.py:20 in update")
