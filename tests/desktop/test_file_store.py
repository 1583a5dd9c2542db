"""Tests for `FileStore` on a real directory."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from inputframe._persistence.file_store import MAX_STORED_FILE_BYTES, FileStore
from inputframe._persistence.store import StoreError

NOBODY_UID = 65534
PRELUDE = """
import asyncio, os, signal, sys
from inputframe._persistence.file_store import FileStore
store = FileStore(sys.argv[1])
"""


def start_process(source, directory):
    return subprocess.Popen([sys.executable, "-c", PRELUDE + source, directory])


@contextmanager
def drop_root_privileges():
    """Temporarily switch from root to an unprivileged user, since root ignores file permissions."""
    uid = os.geteuid()
    os.seteuid(uid or NOBODY_UID)
    try:
        yield
    finally:
        os.seteuid(uid)


def test_directory_is_created_by_the_first_write_and_bytes_are_exact(run_async, tmp_path):
    store = FileStore(tmp_path / "a" / "b")
    assert run_async(store.read("save.txt")) is None
    assert not store.directory.exists()
    run_async(store.write("save.txt", "é\r\n\n"))
    assert (store.directory / "save.txt").read_bytes() == "é\r\n\n".encode()


def test_bom_is_stripped_and_undecodable_bytes_round_trip(run_async, tmp_path):
    store = FileStore(tmp_path)
    (tmp_path / "bom.txt").write_bytes(b"\xef\xbb\xbf{}")
    (tmp_path / "bad.txt").write_bytes(b"\xff\xfe{\x00")
    assert run_async(store.read("bom.txt")) == "{}"
    run_async(store.write("copy.txt", run_async(store.read("bad.txt"))))
    assert (tmp_path / "copy.txt").read_bytes() == b"\xff\xfe{\x00"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_read_only_directory_can_be_read_and_rejects_a_write(run_async):
    with tempfile.TemporaryDirectory() as name:
        store = FileStore(name)
        run_async(store.write("save.txt", "old"))
        Path(name, "save.txt").chmod(0o444)
        Path(name).chmod(0o555)
        with drop_root_privileges():
            with pytest.raises(StoreError, match=r"Cannot write .*save\.txt: Permission denied"):
                run_async(store.write("save.txt", "new"))
            assert run_async(store.read("save.txt")) == "old"


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_process_killed_while_saving_leaves_the_old_text_and_no_lock(run_async, tmp_path):
    store = FileStore(tmp_path)
    run_async(store.write("save.txt", "old"))
    process = start_process(
        "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)\n"
        "asyncio.run(store.write('save.txt', 'new' * 10000))",
        tmp_path,
    )
    assert process.wait() == -signal.SIGKILL
    assert run_async(store.read("save.txt")) == "old"
    run_async(store.write("save.txt", "newer"))
    assert run_async(store.read("save.txt")) == "newer"


def test_concurrent_updates_from_two_processes_are_not_lost(run_async, tmp_path):
    source = (
        "for _ in range(60): asyncio.run(store.update('n.txt', lambda n: str(int(n or 0) + 1)))"
    )
    assert [process.wait() for process in [start_process(source, tmp_path) for _ in range(2)]] == [
        0,
        0,
    ]
    assert run_async(FileStore(tmp_path).read("n.txt")) == "120"


def test_exception_in_an_update_callback_preserves_the_text_and_releases_the_lock(
    run_async, tmp_path
):
    store = FileStore(tmp_path)
    run_async(store.write("save.txt", "old"))
    with pytest.raises(ValueError, match="old"):
        run_async(store.update("save.txt", int))
    run_async(asyncio.wait_for(store.update("save.txt", str.upper), 4))
    assert run_async(store.read("save.txt")) == "OLD"


def test_oversized_file_is_rejected_and_unchanged(run_async, tmp_path):
    with (tmp_path / "save.txt").open("wb") as file:
        file.truncate(MAX_STORED_FILE_BYTES + 1)
    with pytest.raises(StoreError, match="the limit is"):
        run_async(FileStore(tmp_path).write("save.txt", "new"))
    assert (tmp_path / "save.txt").stat().st_size == MAX_STORED_FILE_BYTES + 1


@pytest.mark.parametrize("name", ["", "../other.txt", "a\\b", ".hidden"])
def test_name_must_be_a_plain_file_name(run_async, tmp_path, name):
    with pytest.raises(ValueError, match="plain file name"):
        run_async(FileStore(tmp_path).read(name))
