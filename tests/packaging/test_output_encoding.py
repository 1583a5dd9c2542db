"""Tests that commands work when stdout and stderr cannot encode file or action names."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import segno

INPUTFRAME = Path(sys.executable).with_name("inputframe")
NAME, ESCAPED_NAME = "地図", r"\u5730\u56f3"

pytestmark = pytest.mark.parametrize("encoding", ["cp1252", "ascii"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "expected_status"),
    [
        (["build", "."], 0),
        (["build", f"{NAME}/missing"], 1),
        (["check", f"{NAME}.inputactions"], 0),
        (["check", f"{NAME}.txt"], 1),
        (["generate", f"{NAME}.inputactions", "--out", f"{NAME}.py", "--class", "Keys"], 0),
        (["new", NAME], 0),
        (["play", ".", "--desktop"], 0),
        (["replay", f"{NAME}.txt"], 1),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else str(value),
)
def test_a_name_that_cannot_be_encoded_is_escaped(
    create_game, encoding, arguments, expected_status
):
    asset = {"name": "Keys", "maps": [{"name": "Player", "actions": [{"name": NAME}]}]}
    files = {"main.py": f"print('{NAME}')", f"{NAME}.inputactions": json.dumps(asset)}

    result = subprocess.run(
        [INPUTFRAME, *arguments],
        cwd=create_game(files | {f"{NAME}.txt": ""}),
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=encoding,
    )

    assert result.returncode == expected_status, result.stderr
    assert ESCAPED_NAME in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address.")
def test_the_qr_code_requires_no_block_characters(create_game, encoding):
    script = (
        "from inputframe_web import cli; from inputframe_web.serving import lan;"
        "lan.find_local_addresses = lambda: ['127.0.0.2']; cli.main()"
    )
    command = [
        sys.executable,
        "-c",
        script,
        "play",
        create_game({"main.py": ""}),
        "--lan",
        "--port=0",
    ]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    rows = []

    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            if "Anyone on this network" in line:
                break
            rows.append([int(color == "40") for color in re.findall(r"\x1b\[(\d+)m  ", line)])
        process.terminate()

    expected = segno.make_qr(line.split()[-1]).matrix_iter(border=4)
    assert list(filter(None, rows)) == [list(row) for row in expected]
