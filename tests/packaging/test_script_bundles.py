"""Tests for bundling the page's JavaScript with esbuild, and caching esbuild and the bundles."""

import os
import shutil
import subprocess

import pytest

from inputframe_web.errors import BuildError
from inputframe_web.site import esbuild
from inputframe_web.site.scripts import build_page_scripts

SOURCES = {
    "page/main.js": b"""
        import scale, { count as total } from "../lib/math.js";
        import * as math from "../lib/math.js";
        math.increment();
        export const result = scale(total);
    """,
    "lib/math.js": b"""
        export let count = 1;
        const increment = () => count++;
        export { increment };
        export default (value) => value * 10;
    """,
}


@pytest.fixture
def cached_tarball(tmp_path, monkeypatch):
    """The path of esbuild's tarball in a cache that contains nothing else."""
    tarball = esbuild.fetch_tarball()
    monkeypatch.setenv("INPUTFRAME_CACHE", str(tmp_path / "cache"))
    (tmp_path / "cache").mkdir()
    shutil.copy(tarball, tmp_path / "cache")
    return tmp_path / "cache" / tarball.name


@pytest.fixture
def stub_npm(tmp_path, monkeypatch):
    """Return a function that replaces npm with the shell script `script`."""
    if os.name == "nt":
        pytest.skip("Requires a POSIX shell.")

    def install_stub(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return install_stub


def evaluate_bundle(sources):
    """Bundle page/main.js from `sources`, run the bundle in Node, and return the `result` value."""
    bundle = esbuild.bundle_modules(sources, ["page/main.js"])["page/main.js"]
    script = bundle + b"process.stdout.write(String(result));"
    return int(subprocess.check_output(["node", "--input-type=module"], input=script))


def test_a_bundle_is_rebuilt_without_npm_when_an_imported_module_changes(cached_tarball, stub_npm):
    stub_npm("exit 1")
    edited_sources = SOURCES | {"lib/math.js": SOURCES["lib/math.js"].replace(b"10", b"7")}

    assert evaluate_bundle(SOURCES) == 20
    assert evaluate_bundle(edited_sources) == 14


def test_unchanged_sources_start_no_process(monkeypatch):
    expected_scripts = build_page_scripts(has_pygame=True)
    monkeypatch.setenv("PATH", "")

    assert build_page_scripts(has_pygame=True) == expected_scripts


def test_an_unresolved_import_fails_the_build_with_its_location():
    sources = {"main.js": b'import "./missing.js";'}

    with pytest.raises(BuildError, match=r"(?s)\./missing\.js.*main\.js:1"):
        esbuild.bundle_modules(sources, ["main.js"])


def test_only_a_pygame_site_has_the_pygame_script():
    scripts = build_page_scripts(has_pygame=False)

    assert {role: script.url.split("/", 1)[-1] for role, script in scripts.items()} == {
        "shell": "page/shell.js",
        "loader": "page/loader.js",
        "share": "page/share/dialog.js",
        "worker": "service-worker.js",
    }
    assert build_page_scripts(has_pygame=True)["pygame"].url.endswith("/page/pygame/index.js")


def test_a_corrupt_cached_tarball_is_downloaded_again(cached_tarball, stub_npm, tmp_path):
    valid_tarball = cached_tarball.rename(tmp_path / cached_tarball.name)
    cached_tarball.write_bytes(b"corrupt")
    stub_npm(f'cp "{valid_tarball}" .')

    assert esbuild.fetch_tarball().read_bytes() == valid_tarball.read_bytes()


def test_a_download_with_the_wrong_hash_is_rejected_and_not_cached(cached_tarball, stub_npm):
    cached_tarball.unlink()
    stub_npm(f"echo corrupt > {cached_tarball.name}")

    with pytest.raises(BuildError, match=r"has the hash sha512-.*, not sha512-"):
        esbuild.fetch_tarball()

    assert not cached_tarball.exists()
