"""Tests for builds that are killed, run concurrently, or have a corrupt cache."""

import base64
import hashlib
import os
import signal
import subprocess
import sys
import tarfile
import zipfile

import pytest

from inputframe_web import runtime
from inputframe_web.layout import MANIFEST
from inputframe_web.site.esbuild import fetch_tarball

pytestmark = pytest.mark.skipif(os.name == "nt", reason="It needs SIGKILL and a shell.")

TIMEOUT_SECONDS = 300
# Runs the CLI. With KILL_AT="EVENT TEXT", it sends itself SIGKILL at the first audit event EVENT
# whose arguments contain TEXT.
BUILD_SCRIPT = """
import os, signal, sys
from inputframe_web import cli, runtime

def handle_audit_event(event, arguments):
    kill_event, _, text = os.environ.get("KILL_AT", "").partition(" ")
    if event == kill_event and text in str(arguments):
        os.kill(os.getpid(), signal.SIGKILL)

runtime.INTEGRITY = os.environ.get("INTEGRITY", runtime.INTEGRITY)
if "KILL_AT" in os.environ:
    sys.addaudithook(handle_audit_event)
cli.main()
"""


@pytest.fixture
def start_build(tmp_path):
    def start_build(**variables):
        command = [
            sys.executable,
            "-c",
            BUILD_SCRIPT,
            "build",
            "game",
            "--out",
            "out/site",
            "--zip",
        ]
        environment = os.environ | {"TMPDIR": str(tmp_path)} | variables
        return subprocess.Popen(command, cwd=tmp_path, env=environment)

    return start_build


@pytest.fixture
def read_output(tmp_path):
    def read_output():
        files = filter(lambda path: path.is_file(), (tmp_path / "out").rglob("*"))
        return {path.relative_to(tmp_path / "out").as_posix(): path.read_bytes() for path in files}

    return read_output


def read_site_zip(path):
    with zipfile.ZipFile(path) as archive:
        return {f"site/{name}": archive.read(name) for name in archive.namelist()}


@pytest.mark.slow
def test_a_build_killed_at_any_stage_leaves_a_complete_site_and_the_next_cleans_up(
    create_game, start_build, read_output, tmp_path
):
    create_game({"main.py": "x = 1\n"})
    assert start_build().wait(TIMEOUT_SECONDS) == 0
    previous_files = read_output()
    del previous_files[f"site/{MANIFEST}"]
    create_game({"main.py": f"x = {os.urandom(8)!r}"})

    for stage in "made/bytecode", "site/game-", "site/index.html":
        assert start_build(KILL_AT=f"os.rename {stage}").wait(TIMEOUT_SECONDS) == -signal.SIGKILL
        assert read_output().items() >= previous_files.items(), stage
    assert start_build(KILL_AT="os.rename site.zip").wait(TIMEOUT_SECONDS) == -signal.SIGKILL
    files_after_kill = read_output()
    assert files_after_kill["site.zip"] == previous_files["site.zip"]

    assert start_build().wait(TIMEOUT_SECONDS) == 0
    site = read_site_zip(tmp_path / "out/site.zip")
    assert site["site/index.html"] != previous_files["site/index.html"]
    assert files_after_kill.items() >= site.items()
    assert read_output().keys() == {*site, "site.zip", f"site/{MANIFEST}"}


@pytest.mark.slow
def test_the_cache_survives_a_truncated_download_concurrent_builds_and_corruption(
    create_game, start_build, read_output, tmp_path
):
    tarball, cache = tmp_path / "pyodide.tar", tmp_path / "cache"
    with tarfile.open(tarball, "w") as archive:
        archive.add(runtime.get_runtime_directory(), "package")
    tarball_name = f"{runtime.DIRECTORY_NAME}.tgz"
    npm = f'#!/bin/sh\necho >> {tmp_path}/calls\nhead -c "$SENT" {tarball} > {tarball_name}'
    npm = npm.replace("\n", f'\ncase "$2" in esbuild*) exec cp "{fetch_tarball()}" .;; esac\n', 1)
    tools_directory = create_game({"npm": npm}, name="tools")
    (tools_directory / "npm").chmod(0o755)
    tarball_hash = base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode()
    environment = {
        "INPUTFRAME_CACHE": str(cache),
        "INTEGRITY": f"sha512-{tarball_hash}",
        "PATH": f"{tools_directory}{os.pathsep}{os.environ['PATH']}",
        "SENT": str(tarball.stat().st_size),
    }
    create_game({"main.py": "x = 1\n"} | {f"art/{index}.txt": "crab" for index in range(201)})

    assert start_build(**environment | {"SENT": "1000000"}).wait(TIMEOUT_SECONDS) == 1
    assert (
        start_build(**environment, KILL_AT="os.rename asm.wasm").wait(TIMEOUT_SECONDS)
        == -signal.SIGKILL
    )
    (tmp_path / "calls").unlink()

    concurrent_builds = start_build(**environment), start_build(**environment)
    assert [build.wait(TIMEOUT_SECONDS) for build in concurrent_builds] == [0, 0]
    assert (tmp_path / "calls").read_text() == "\n", "the builds must share one download"
    assert not list(cache.rglob("*.partial"))
    expected_files = read_output()
    assert expected_files.items() >= read_site_zip(tmp_path / "out/site.zip").items()

    # Skip the stdlib entries: they use the same format as the assets and are slow to regenerate.
    entries = [path for path in cache.rglob("*") if path.is_file() and path.parent.name != "stdlib"]
    for index, path in enumerate(sorted(entries)):
        data = path.read_bytes()
        midpoint = len(data) // 2
        path.write_bytes(data[:midpoint] + (b"" if index % 2 else bytes(8) + data[midpoint + 8 :]))
    assert start_build(**environment).wait(TIMEOUT_SECONDS) == 0
    assert read_output() == expected_files
