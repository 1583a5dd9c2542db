import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from inputframe_web import runtime
from inputframe_web.cache import (
    compute_digest,
    evict_expired_entries,
    get_entry_path,
    get_or_create_entry,
)
from inputframe_web.errors import BuildError

KEY = compute_digest("entry")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INPUTFRAME_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def replace_npm(tmp_path, monkeypatch):
    def write_fake_npm(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return write_fake_npm


def test_a_download_with_the_wrong_hash_is_rejected_and_not_cached(empty_cache, replace_npm):
    replace_npm(f"echo tampered > {runtime.DIRECTORY_NAME}.tgz")

    with pytest.raises(BuildError, match="has the hash"):
        runtime.get_runtime_directory()

    assert not list((empty_cache / runtime.DIRECTORY_NAME).iterdir())


def test_a_failed_download_reports_npms_stderr_in_any_encoding(empty_cache, replace_npm):
    replace_npm(r"printf 'caf\351: network is unreachable' >&2; exit 1")

    with pytest.raises(BuildError, match=r"(?s)first build needs a network.*is unreachable"):
        runtime.get_runtime_directory()


def test_a_missing_npm_is_reported(empty_cache, monkeypatch):
    monkeypatch.setenv("PATH", "")

    with pytest.raises(BuildError, match=r"needs Node\.js.*`npm` is not on PATH"):
        runtime.get_runtime_directory()


def test_an_incomplete_cached_runtime_is_downloaded_again(tmp_path, monkeypatch, replace_npm):
    runtime_copy = shutil.copytree(
        runtime.get_runtime_directory(), tmp_path / "cache" / runtime.DIRECTORY_NAME
    )
    (runtime_copy / "pyodide.asm.wasm").unlink()
    monkeypatch.setenv("INPUTFRAME_CACHE", str(tmp_path / "cache"))
    replace_npm("exit 1")

    with pytest.raises(BuildError, match="could not fetch"):
        runtime.get_runtime_directory()


def test_an_interrupted_entry_is_regenerated(empty_cache):
    def raise_interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        get_or_create_entry("kind", KEY, raise_interrupt)

    assert get_or_create_entry("kind", KEY, lambda: b"complete") == b"complete"


def test_concurrent_builds_create_an_entry_once(empty_cache):
    barrier = threading.Barrier(4)
    created_entries = []

    def create_entry():
        created_entries.append(os.urandom(1 << 20))
        return created_entries[-1]

    def get_entry(_):
        barrier.wait()
        return get_or_create_entry("kind", KEY, create_entry)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(get_entry, range(4))) == created_entries * 4


def test_entries_unused_for_30_days_are_evicted_but_downloads_are_not(empty_cache):
    for name in "used", "unused", "recent":
        get_or_create_entry("kind", compute_digest(name), name.encode)
    (get_entry_path("unpacked", KEY) / "inner").mkdir(parents=True)
    (empty_cache / "wheels").mkdir()
    (empty_cache / "wheels" / KEY).touch()
    for path in empty_cache.rglob("*"):
        timestamp = time.time() - (29 if path.name == compute_digest("recent") else 31) * 24 * 3600
        os.utime(path, (timestamp, timestamp))
    get_or_create_entry("kind", compute_digest("used"), bytes)

    evict_expired_entries()

    assert not (empty_cache / "made/unpacked" / KEY).exists()
    assert len(list((empty_cache / "made/locks").iterdir())) == 1, (
        "only the eviction lock must remain"
    )
    assert (empty_cache / "wheels" / KEY).exists()
    entries = [
        get_or_create_entry("kind", compute_digest(name), bytes)
        for name in ("used", "unused", "recent")
    ]
    assert entries == [b"used", b"", b"recent"]
