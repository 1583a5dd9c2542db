"""Tests for the selection and download of the pygame-ce wheel, against local mirrors only."""

import hashlib
import io
import json
import socket
import tarfile
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from inputframe_web import runtime
from inputframe_web.errors import BuildError
from inputframe_web.packages.pygame_wheel import build_wheel_from_source, get_pygame_wheel, sources
from inputframe_web.packages.pygame_wheel.provider import WHEEL_VARIABLE
from inputframe_web.packages.pyodide_index import MIRROR_VARIABLE
from inputframe_web.packages.wheel_files import extract_wheel
from inputframe_web.serving.server import DevServer
from inputframe_web.site.assemble import build_site
from inputframe_web.source.game import read_game


def create_wheel(text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("pygame/__init__.py", text)
    return buffer.getvalue()


WHEEL = create_wheel("# Matches the lock file.")


@pytest.fixture
def serve_wheel(tmp_path, monkeypatch):
    """Use an empty wheel cache, and yield a function that serves `data` as the mirror's wheel.

    If `data` is None, the mirror has no wheel.
    """
    stock_runtime = runtime.get_runtime_directory()
    lock_file = json.loads((stock_runtime / "pyodide-lock.json").read_bytes())
    entry = lock_file["packages"]["pygame-ce"]
    entry["sha256"] = hashlib.sha256(WHEEL).hexdigest()
    test_runtime = tmp_path / runtime.DIRECTORY_NAME
    test_runtime.mkdir()
    (test_runtime / "pyodide-lock.json").write_text(json.dumps(lock_file))
    checksum = zlib.crc32((test_runtime / "pyodide-lock.json").read_bytes())
    monkeypatch.setitem(runtime.FILES, "pyodide-lock.json", checksum)
    for name in set(runtime.FILES) - {"pyodide-lock.json"}:
        (test_runtime / name).symlink_to(stock_runtime / name)
    monkeypatch.setenv("INPUTFRAME_CACHE", str(tmp_path))
    monkeypatch.setenv(WHEEL_VARIABLE, "pyodide")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def serve_wheel(data):
        server.publish_build({"index.html": b""} | ({entry["file_name"]: data} if data else {}))
        monkeypatch.setenv(MIRROR_VARIABLE, server.url)

    with DevServer({"index.html": b""}) as server:
        yield serve_wheel


def test_a_download_that_matches_the_lock_file_is_cached(serve_wheel):
    serve_wheel(WHEEL)
    first = get_pygame_wheel(print)

    serve_wheel(None)

    assert first.read_bytes() == WHEEL
    assert get_pygame_wheel(print) == first


def test_a_download_with_the_wrong_hash_is_rejected_and_not_cached(serve_wheel, tmp_path):
    serve_wheel(b"something else")

    with pytest.raises(BuildError, match="has the hash"):
        get_pygame_wheel(print)

    assert list(tmp_path.rglob("*.whl")) == []


def test_a_truncated_download_is_not_cached_and_is_retried(serve_wheel, monkeypatch, tmp_path):
    def send_truncated_response(listener):
        connection, _ = listener.accept()
        with connection:
            connection.recv(1 << 16)
            headers = f"HTTP/1.1 200 OK\r\nContent-Length: {len(WHEEL)}\r\n\r\n"
            connection.sendall(headers.encode() + WHEEL[: len(WHEEL) // 2])

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(60)
        pool.submit(send_truncated_response, listener)
        monkeypatch.setenv(MIRROR_VARIABLE, f"http://127.0.0.1:{listener.getsockname()[1]}")
        with pytest.raises(BuildError, match="truncated"):
            get_pygame_wheel(print)
    assert list(tmp_path.rglob("*.whl")) == []

    serve_wheel(WHEEL)

    assert get_pygame_wheel(print).read_bytes() == WHEEL


@pytest.mark.parametrize(
    "corrupt_data", [b"", WHEEL[:-30], WHEEL.replace(b"lock", b"sock")], ids=len
)
def test_a_corrupt_wheel_and_its_extracted_files_are_replaced(serve_wheel, corrupt_data):
    serve_wheel(WHEEL)
    cached_path = get_pygame_wheel(print)
    [module] = extract_wheel(cached_path).values()
    for path in cached_path, module:
        path.write_bytes(corrupt_data)

    [module] = extract_wheel(get_pygame_wheel(print)).values()

    assert module.read_text() == "# Matches the lock file."


def test_a_system_without_the_toolchain_gets_pyodides_wheel(serve_wheel, monkeypatch):
    serve_wheel(WHEEL)
    monkeypatch.delenv(WHEEL_VARIABLE)
    monkeypatch.setattr("platform.machine", lambda: "arm64")

    assert get_pygame_wheel(print).read_bytes() == WHEEL
    with pytest.raises(BuildError, match=r"needs x86-64 Linux.*release wheel"):
        build_wheel_from_source(print)


@pytest.mark.slow
def test_a_site_with_pyodides_wheel_names_the_missing_features_that_the_game_uses(
    serve_wheel, create_game
):
    serve_wheel(WHEEL)
    files = {"main.py": "import pygame.freetype", "art/Map.WEBP": b"", "art/hero.png": b""}

    notice, *missing_features = build_site(read_game(create_game(files))).warnings

    assert "install a release wheel of inputframe" in notice
    assert sorted(missing_features) == [
        "art/Map.WEBP: this pygame-ce lacks WebP images.",
        "main.py: this pygame-ce lacks pygame.freetype.",
    ]


def test_an_override_that_is_not_a_wheel_is_rejected(tmp_path, monkeypatch):
    monkeypatch.setenv(WHEEL_VARIABLE, str(tmp_path / "missing.whl"))

    with pytest.raises(BuildError, match=r"missing\.whl, which is not a readable wheel"):
        get_pygame_wheel(print)


def test_a_source_archive_is_downloaded_by_hash_and_verified(tmp_path, monkeypatch):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("library-1.0/library.c"))
    archive = tmp_path / "library.tar.gz"
    with DevServer({"index.html": b"", "abc": buffer.getvalue()}) as server:
        monkeypatch.setenv(sources.ARCHIVE_VARIABLE, server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with pytest.raises(BuildError, match=r"library\.tar\.gz could not be downloaded.*404"):
            sources.download_archived_file("def", archive)
        sources.download_archived_file("abc", archive)

    with pytest.raises(BuildError, match="has the hash"):
        sources.extract_source(archive, "0" * 64, tmp_path / "library")
    expected_hash = hashlib.sha256(buffer.getvalue()).hexdigest()
    sources.extract_source(archive, expected_hash, tmp_path / "library")

    assert (tmp_path / "library/library.c").is_file()


def test_pygame_is_not_shipped_unless_reachable_from_main(create_game, create_keyed_source):
    for game_directory in (
        None,
        create_game({"main.py": create_keyed_source(), "tools/art.py": "import pygame"}),
    ):
        assert not [
            name for name in build_site(read_game(game_directory)).files if "pygame" in name
        ]
