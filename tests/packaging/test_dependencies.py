"""Tests for a game's dependencies, against a local package index and a loopback Pyodide mirror."""

import hashlib
import io
import json
import os
import shutil
import zipfile
import zlib

import pytest

from inputframe_web import archives, runtime
from inputframe_web.errors import BuildError
from inputframe_web.packages.declarations import format_declaration_advice
from inputframe_web.packages.dependencies import resolve_dependency_files
from inputframe_web.packages.dependency_archives import pack_dependencies
from inputframe_web.packages.game_dependencies import resolve_game_dependencies
from inputframe_web.packages.game_imports import find_external_imports
from inputframe_web.packages.gather import collect_packages
from inputframe_web.packages.pyodide_index import MIRROR_VARIABLE, download_package
from inputframe_web.serving.server import DevServer
from inputframe_web.site.assemble import build_site
from inputframe_web.site.esbuild import fetch_tarball
from inputframe_web.source.compatibility_check import check_compatibility
from inputframe_web.source.game import read_game

BROWSER_TAG = f"cp314-cp314-{runtime.PLATFORM_TAG}"
DESKTOP_TAG = "cp314-cp314-manylinux2014_x86_64"
STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
ENFORCE_STRICT_POLICY = (
    f'<head><meta http-equiv="Content-Security-Policy" content="{STRICT_POLICY}">'
)


def create_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def create_wheel(name, version="1.0", *, requires=(), files=None, tag="py3-none-any"):
    """Return the file name and the bytes of a wheel."""
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    metadata += "".join(f"Requires-Dist: {requirement}\n" for requirement in requires)
    members = (files or {f"{name}/__init__.py": ""}) | {
        f"{name}-{version}.dist-info/METADATA": metadata,
        f"{name}-{version}.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true",
        f"{name}-{version}.dist-info/RECORD": "",
    }
    return f"{name}-{version}-{tag}.whl", create_zip(members)


def encode_integer(value):
    """Return `value` as a LEB128 integer that is valid both signed and unsigned."""
    return (
        bytes([value])
        if value < 0x40
        else bytes([value & 0x7F | 0x80]) + encode_integer(value >> 7)
    )


def encode_bytes(data):
    return encode_integer(len(data)) + data


def encode_list(items):
    return encode_integer(len(items)) + b"".join(items)


def create_side_module(export, *, calls=None, needs=(), data=b"", em_js=False):
    """Return a WebAssembly side module with the C function `int export(void)`.

    The function returns 1, plus the result of the imported function `calls`. `needs` names shared
    libraries. If `em_js` is true, `data` is the `EM_JS` definition of `calls`.
    """
    environment = encode_bytes(b"env")
    imports = [
        environment + encode_bytes(b"memory") + b"\2\0\0",
        environment + encode_bytes(b"__memory_base") + b"\3\x7f\0",
        *([environment + encode_bytes(calls.encode()) + b"\0\0"] if calls else []),
    ]
    exports = [encode_bytes(export.encode()) + bytes([0, bool(calls)])]
    if em_js:
        exports.append(encode_bytes(f"__em_js__{calls}".encode()) + b"\3\1")
    memory_info = b"\1" + encode_bytes(encode_integer(len(data)) + bytes(3))
    needed = b"\2" + encode_bytes(encode_list([encode_bytes(name.encode()) for name in needs]))
    sections = {
        0: encode_bytes(b"dylink.0") + memory_info + needed,
        1: encode_list([b"\x60\0\1\x7f"]),  # The type `() -> i32`.
        2: encode_list(imports),
        3: encode_list([b"\0"]),
        6: encode_list([b"\x7f\0\x41\0\x0b"]),  # A global with the address of `data`.
        7: encode_list(exports),
        10: encode_list([encode_bytes(b"\0\x41\1" + (b"\x10\0\x6a" if calls else b"") + b"\x0b")]),
        11: encode_list([b"\0\x23\0\x0b" + encode_bytes(data)]),
    }
    return b"\0asm\1\0\0\0" + b"".join(
        bytes([section_id]) + encode_bytes(body) for section_id, body in sections.items()
    )


def declare(*requirements):
    """Return a pyproject.toml whose `requirements` start on line 3."""
    lines = "".join(f"{json.dumps(requirement)},\n" for requirement in requirements)
    return {"pyproject.toml": f"[project]\ndependencies = [\n{lines}]"}


def get_versions(dependencies):
    return dict(wheel.name.split("-")[:2] for wheel in dependencies.wheels)


@pytest.fixture(scope="session")
def cache_directory(tmp_path_factory):
    """Return a cache for this module, with copies of the tools that would be downloaded."""
    directory = tmp_path_factory.mktemp("cache")
    shutil.copytree(runtime.get_runtime_directory(), directory / runtime.DIRECTORY_NAME)
    shutil.copy(fetch_tarball(), directory)
    return directory


@pytest.fixture(autouse=True)
def index_directory(tmp_path, monkeypatch, cache_directory):
    """Return an empty directory that is the only package source, and clear cached packages."""
    for name in ("dependencies", f"wheels-{runtime.VERSION}"):
        shutil.rmtree(cache_directory / name, ignore_errors=True)
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_")):
            monkeypatch.delenv(name)
    directory = tmp_path / "index"
    directory.mkdir()
    monkeypatch.setenv("INPUTFRAME_CACHE", str(cache_directory))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(directory))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return directory


@pytest.fixture
def publish_wheel(index_directory):
    """Return a function that takes the arguments of `create_wheel`, and adds to the index."""

    def publish_wheel(*arguments, **options):
        file_name, data = create_wheel(*arguments, **options)
        (index_directory / file_name).write_bytes(data)

    return publish_wheel


@pytest.fixture
def publish_to_pyodide(monkeypatch):
    """Yield a function that adds a file to Pyodide's lock file and to a loopback mirror."""
    lock_path = runtime.get_runtime_directory() / "pyodide-lock.json"
    original_lock = lock_path.read_bytes()
    lock_file = json.loads(original_lock)
    files = {"index.html": b""}

    def publish_to_pyodide(file_name, data, *, depends=(), served_data=None):
        name, version = file_name.removesuffix(".zip").split("-")[:2]
        lock_file["packages"][name] = {
            "version": version,
            "file_name": file_name,
            "sha256": hashlib.sha256(data).hexdigest(),
            "depends": list(depends),
            "imports": [name],
            "package_type": "shared_library" if file_name.endswith(".zip") else "package",
        }
        lock_path.write_text(json.dumps(lock_file))
        monkeypatch.setitem(runtime.FILES, lock_path.name, zlib.crc32(lock_path.read_bytes()))
        files[file_name] = served_data or data
        server.publish_build(dict(files))

    with DevServer(dict(files)) as server:
        monkeypatch.setenv(MIRROR_VARIABLE, server.url)
        yield publish_to_pyodide
    lock_path.write_bytes(original_lock)


@pytest.fixture
def resolve_game(create_game):
    """Return a function that writes a game from `{path: text}` and resolves its dependencies."""

    def resolve_game(files):
        game = read_game(create_game({"main.py": ""} | files))
        imports = find_external_imports(game.selection.files, set())
        return resolve_dependency_files(game.directory, print, imports)

    return resolve_game


def test_all_three_declaration_files_are_combined(resolve_game, publish_wheel):
    for name in ("project", "inline", "listed"):
        publish_wheel(name)
    main = b'# /// script\r\n# dependencies = [\r\n#  "inline",\r\n# ]\r\n# ///\r\nimport listed'

    dependencies = resolve_game(
        declare("project") | {"main.py": main, "requirements.txt": "listed"}
    )

    assert dependencies.module_names == {"project", "inline", "listed"}


def test_transitive_markers_are_evaluated_for_the_browser(resolve_game, publish_wheel):
    requirements = (
        "web; sys_platform == 'emscripten' and python_version >= '3.14'",
        "desktop; platform_system != 'Emscripten'",
        "chosen; extra == 'all'",
        "omitted; extra == 'dev'",
    )
    publish_wheel("outer", requires=requirements)
    publish_wheel("web")
    publish_wheel("chosen")

    dependencies = resolve_game(declare("outer[all]", "desktop; sys_platform != 'emscripten'"))

    assert dependencies.module_names == {"outer", "web", "chosen"}


def test_provided_packages_are_never_resolved(resolve_game, publish_wheel):
    publish_wheel("gui", requires=("pygame<2", "pygame_ce>=9", "pygbag", "inputframe"))

    assert resolve_game(declare("gui", "Pygame==1.9")).module_names == {"gui"}


def test_the_resolver_backtracks_to_versions_with_browser_wheels(resolve_game, publish_wheel):
    publish_wheel("outer", "2.0", requires=["core==2.0"])
    publish_wheel("outer", "1.0", requires=["core==1.0"])
    publish_wheel("core", "2.0", tag=DESKTOP_TAG)
    publish_wheel("core", "1.0", tag=BROWSER_TAG)

    assert get_versions(resolve_game(declare("outer"))) == {"outer": "1.0", "core": "1.0"}


def test_a_rebuild_keeps_its_versions_and_needs_no_index(
    resolve_game, publish_wheel, index_directory
):
    publish_wheel("tide", "1.0")
    files = {"main.py": "import tide", "requirements.txt": "tide==0.1"}
    first = resolve_game(files)

    shutil.rmtree(index_directory)
    index_directory.mkdir()
    publish_wheel("tide", "2.0")

    assert resolve_game(files) == first


def test_a_failure_is_not_cached(resolve_game, publish_wheel):
    with pytest.raises(BuildError):
        resolve_game(declare("tide"))

    publish_wheel("tide")

    assert resolve_game(declare("tide")).module_names == {"tide"}


def test_a_desktop_only_package_is_rejected_with_the_line_and_a_fix(resolve_game, publish_wheel):
    publish_wheel("faster")
    publish_wheel("fast", tag=DESKTOP_TAG)

    with pytest.raises(BuildError, match=r"pyproject\.toml:4: fast cannot .*`fast; sys_platform"):
        resolve_game(declare("faster", "fast"))


def test_a_source_distribution_is_never_built(resolve_game, index_directory, tmp_path):
    setup = f"open({str(tmp_path / 'executed')!r}, 'w')"
    (index_directory / "tide-1.0.zip").write_bytes(create_zip({"tide-1.0/setup.py": setup}))

    with pytest.raises(BuildError, match="tide cannot be installed"):
        resolve_game(declare("tide"))

    assert not (tmp_path / "executed").exists()


def test_a_conflict_names_both_lines(resolve_game, publish_wheel):
    publish_wheel("outer", requires=["core==1.0"])
    publish_wheel("core", "1.0")
    publish_wheel("core", "2.0")

    with pytest.raises(BuildError, match=r"toml:3: outer\n.*toml:4: core>1\nThese .* conflict"):
        resolve_game(declare("outer", "core>1"))


def test_an_old_pin_in_pyproject_is_rejected_with_the_line_to_write(resolve_game, publish_wheel):
    publish_wheel("fast", "1.0", tag=DESKTOP_TAG)
    publish_wheel("fast", "2.0", tag=BROWSER_TAG)

    with pytest.raises(BuildError, match=r"toml:3: fast==1\.0 cannot .* Write `fast==2\.0`"):
        resolve_game(declare("fast==1.0"))


def test_an_old_pin_in_requirements_is_replaced_with_a_warning(resolve_game, publish_wheel):
    publish_wheel("fast", "1.0", tag=DESKTOP_TAG)
    publish_wheel("fast", "2.0", tag=BROWSER_TAG)

    dependencies = resolve_game({"main.py": "import fast", "requirements.txt": "\nfast==1.0"})

    [warning] = dependencies.warnings
    assert get_versions(dependencies) == {"fast": "2.0"}
    assert "requirements.txt:2: fast==1.0 has no browser wheel" in warning
    assert warning.endswith("write `fast==2.0`.")


def test_a_frozen_transitive_version_is_used(resolve_game, publish_wheel):
    publish_wheel("outer", requires=["core"])
    publish_wheel("core", "1.0")
    publish_wheel("core", "2.0")

    dependencies = resolve_game({"main.py": "import outer", "requirements.txt": "core==1.0\nouter"})

    assert get_versions(dependencies) == {"outer": "1.0", "core": "1.0"}


@pytest.mark.parametrize(
    "text",
    [
        "tide==1.0\r\n".encode("utf-16"),
        "tide==1.0\r\n".encode("utf-8-sig"),
        "# Bibliothèques\r\nTide == 1.0  # maps\r\n".encode("cp1252"),
        f"tide==1.0 \\\n    --hash=sha256:{'0' * 64} \\\n    --hash=sha256:{'1' * 64}\n    # via",
        "-r lists/base.txt",
        "--requirement=lists\\base.txt",
        "tide\n-c lists/base.txt",
        "-e .\n.\n./vendor/a.whl\ngit+https://example.invalid/a.git#egg=a\n--pre\ntide==1.0",
        "pywin32==306\npyinstaller\ntool @ file:///missing\ntide==1.0\ntide==2; os_name == 'nt'",
    ],
)
def test_common_forms_of_requirements_files_are_read(resolve_game, publish_wheel, text):
    publish_wheel("tide", "1.0")
    publish_wheel("tide", "2.0")
    base = "-r ../requirements.txt\ntide==1.0"

    dependencies = resolve_game(
        {"main.py": "import tide", "requirements.txt": text, "lists/base.txt": base}
    )

    assert (get_versions(dependencies), dependencies.warnings) == ({"tide": "1.0"}, [])


@pytest.mark.parametrize("line", ["tide=1.0", "pip install tide", "-r missing.txt"])
def test_an_invalid_requirements_line_is_a_warning(resolve_game, line):
    [warning] = resolve_game({"main.py": "import tide", "requirements.txt": f"\n{line}"}).warnings

    assert f"requirements.txt:2: {line!r} was skipped" in warning


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import json", "make_exe.py": "import tool"},
        {"main.py": "import tool", "tool/__init__.py": ""},
        {"main.py": "import sys\nsys.path.append('libs')\nimport tool", "libs/tool.py": ""},
    ],
    ids=["not imported", "vendored", "vendored on sys.path"],
)
def test_a_listed_package_that_the_game_does_not_need_is_not_shipped(
    resolve_game, publish_wheel, files
):
    publish_wheel("tool")

    assert resolve_game(files | {"requirements.txt": "tool"}).wheels == []


def test_an_optional_import_without_a_browser_wheel_is_a_warning(resolve_game, publish_wheel):
    publish_wheel("fast", tag=DESKTOP_TAG)
    publish_wheel("tide")
    main = "try:\n    import fast, tide\nexcept ImportError:\n    pass"

    dependencies = resolve_game({"main.py": main, "requirements.txt": "fast\ntide"})

    [warning] = dependencies.warnings
    assert dependencies.module_names == {"tide"}
    assert "requirements.txt:1: fast cannot be installed" in warning


@pytest.mark.parametrize("module", ["fast", "engine"])
def test_an_import_under_the_main_guard_of_the_entry_is_required(
    resolve_game, publish_wheel, module
):
    publish_wheel("fast", tag=DESKTOP_TAG)
    main = f'if __name__ == "__main__":\n    import {module}'

    with pytest.raises(BuildError, match=r"requirements\.txt:1: fast cannot be installed"):
        resolve_game({"main.py": main, "engine.py": "import fast", "requirements.txt": "fast"})


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "import engine", "engine.py": "if __name__ == '__main__': import fast"},
        {"main.py": "if __name__ == '__main__': pass\nelse: import fast"},
    ],
    ids=["other module", "else branch"],
)
def test_an_import_that_a_main_guard_skips_is_optional(resolve_game, publish_wheel, files):
    publish_wheel("fast", tag=DESKTOP_TAG)

    [warning] = resolve_game(files | {"requirements.txt": "fast"}).warnings

    assert "The site is built without fast" in warning


def test_a_package_is_found_by_its_modules_if_its_name_differs(resolve_game, publish_wheel):
    publish_wheel("tool")
    publish_wheel("oceanography", files={"tide.py": ""})

    dependencies = resolve_game(
        {"main.py": "import tide", "requirements.txt": "missing\ntool\noceanography"}
    )

    assert get_versions(dependencies) == {"oceanography": "1.0"}


def test_surfarray_selects_a_listed_numpy(resolve_game, publish_wheel):
    publish_wheel("numpy", "9.0", tag=BROWSER_TAG)
    main = "import pygame\npygame.surfarray.array3d"

    assert resolve_game({"main.py": main, "requirements.txt": "numpy"}).module_names == {"numpy"}


@pytest.mark.parametrize(
    "source", ["pip.conf", "PIP_INDEX_URL", "UV_DEFAULT_INDEX", "uv.toml", "-i"]
)
def test_the_configured_index_is_used(resolve_game, monkeypatch, tmp_path, source):
    file_name, data = create_wheel("tide")
    (tmp_path / "simple/tide").mkdir(parents=True)
    (tmp_path / "simple/tide" / file_name).write_bytes(data)
    (tmp_path / "simple/tide/index.html").write_text(f'<a href="{file_name}">{file_name}</a>')
    url = (tmp_path / "simple").as_uri()
    monkeypatch.delenv("PIP_NO_INDEX")
    monkeypatch.setenv("UV_OFFLINE", "1")
    files = declare("tide")
    if source == "pip.conf":
        (tmp_path / source).write_text(f"[global]\nindex-url = {url}\nextra-index-url = {url}")
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / source))
    elif source == "uv.toml":
        files[source] = f'index-url = "{url}"'
    elif source == "-i":
        files["requirements.txt"] = f"-i {url}"
    else:
        monkeypatch.setenv(source, url)

    assert resolve_game(files).module_names == {"tide"}


def test_a_package_that_the_index_lacks_comes_from_pyodide(
    resolve_game, publish_wheel, publish_to_pyodide
):
    publish_wheel("physics", requires=["fast>=1"], tag=BROWSER_TAG)
    publish_wheel("fast", "3.0", tag=DESKTOP_TAG)
    publish_wheel("core", "1.0")
    publish_wheel("core", "2.0")
    wheel = create_wheel("fast", "2.0", requires=["core<2"], tag=BROWSER_TAG)
    publish_to_pyodide(*create_wheel("core", "0.1"))
    publish_to_pyodide(*wheel, depends=["core"])

    versions = get_versions(resolve_game(declare("physics")))

    assert versions == {"physics": "1.0", "fast": "2.0", "core": "1.0"}


@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_a_browser_wheel_on_the_index_is_preferred_to_that_of_pyodide(
    resolve_game, publish_wheel, publish_to_pyodide, version
):
    publish_wheel("fast", version, files={"from_index.py": ""}, tag=BROWSER_TAG)
    publish_to_pyodide(*create_wheel("fast", "2.0", tag=BROWSER_TAG))

    assert resolve_game(declare("fast")).module_names == {"from_index"}


def test_a_pyodide_download_with_the_wrong_hash_is_rejected(resolve_game, publish_to_pyodide):
    publish_to_pyodide(*create_wheel("fast", tag=BROWSER_TAG), served_data=b"other")

    with pytest.raises(BuildError, match=r"pyproject\.toml:3: .* has the hash"):
        resolve_game(declare("fast"))


def test_an_empty_mirror_variable_allows_only_cached_packages(publish_to_pyodide, monkeypatch):
    publish_to_pyodide(*create_wheel("cached"))
    publish_to_pyodide(*create_wheel("other"))
    path = download_package("cached", print)

    monkeypatch.setenv(MIRROR_VARIABLE, "")

    assert download_package("cached", print) == path
    with pytest.raises(BuildError, match=f"other 1.0 .* {MIRROR_VARIABLE} is empty"):
        download_package("other", print)


def test_tests_headers_and_scripts_are_not_shipped(resolve_game, publish_wheel):
    names = ("__init__.py", "data.txt", "tests/test_a.py", "include/tide.h", "__init__.pyi")
    scripts = {"tide-1.0.data/scripts/tide": "#!python"}
    publish_wheel("tide", files={f"tide/{name}": "" for name in names} | scripts)

    packed = pack_dependencies(resolve_game(declare("tide")), print)

    assert set(archives.unpack_archive(packed.file_archive)) == {
        *("/assets/tide/__init__.py", "/assets/tide/data.txt"),
        *("/assets/tide-1.0.dist-info/METADATA", "/assets/tide-1.0.dist-info/WHEEL"),
    }


def test_a_dependency_needs_pygame_only_if_an_import_leads_to_it(resolve_game, publish_wheel):
    publish_wheel("gui", files={"gui/__init__.py": "from . import a", "gui/a.py": "import pygame"})
    publish_wheel("physics", files={"physics/__init__.py": "", "physics/draw.py": "import pygame"})

    gui = pack_dependencies(resolve_game(declare("gui")), print)
    physics = pack_dependencies(resolve_game(declare("physics")), print)

    assert gui.imports_pygame({"gui"})
    assert not physics.imports_pygame({"physics"})
    assert physics.imports_pygame({"physics.draw"})


@pytest.mark.parametrize(
    ("files", "expected_advice"),
    [
        ({}, "create {}/requirements.txt with the line `pillow`"),
        ({"requirements.txt": ""}, "add the line `pillow` to {}/requirements.txt"),
        (declare(), 'add the line `"pillow",` to `dependencies` in {}/pyproject.toml'),
        (
            {"main.py": "# /// script\n# dependencies = [\n# ]\n# ///"},
            'add the line `# "pillow",` to `dependencies` in {}/main.py',
        ),
    ],
)
def test_the_advice_names_the_file_that_the_game_uses(create_game, files, expected_advice):
    directory = create_game({"main.py": ""} | files)

    assert format_declaration_advice(directory, "main.py", "pillow") == expected_advice.format(
        directory
    )


@pytest.mark.parametrize(
    ("files", "expected_modules"),
    [
        ({"main.py": "import maps", "maps.py": "import pytmx"}, {"pytmx"}),
        (
            {"main.py": "import sys\nsys.path += ['a']\nimport b", "a/b.py": "import pytmx"},
            {"pytmx"},
        ),
        ({"main.py": "import pytmx, esper"}, {"pytmx"}),
        ({"main.py": "if __name__ == '__main__': import pytmx"}, {"pytmx"}),
        ({"main.py": "try: import pytmx\nexcept ImportError: pass"}, set()),
        ({"main.py": "", "tool.py": "import pytmx"}, set()),
        ({"main.py": "import pytmx", "pytmx.py": ""}, set()),
        ({"main.py": "import unknown"}, set()),
    ],
)
def test_an_undeclared_package_ships_if_it_is_well_known_required_and_available(
    create_game, publish_wheel, files, expected_modules
):
    publish_wheel("pytmx")
    publish_wheel("unknown")
    game = read_game(create_game(files))

    dependencies = resolve_game_dependencies(game, {"pytmx", "esper", "unknown"}, print)

    assert dependencies.module_names == expected_modules
    assert {warning.split("`")[1] for warning in dependencies.warnings} == expected_modules


@pytest.mark.parametrize(
    ("module", "package"),
    [("distutils", "standard_distutils"), ("imp", "zombie_imp"), ("audioop", "audioop_lts")],
)
def test_a_removed_standard_module_ships_as_its_replacement_package(
    create_game, publish_wheel, module, package
):
    publish_wheel(package, "9.0", files={f"{module}/__init__.py": ""})
    game = read_game(create_game({"main.py": f"import {module}"}))

    packages = collect_packages(game, {module}, print)

    [warning] = packages.warnings
    assert f"so the site gets {package.replace('_', '-')}." in warning
    assert f"/assets/{module}/__init__.py" in archives.unpack_archive(packages.archives["packages"])


def test_a_listed_package_is_preferred_to_the_default_replacement(create_game, publish_wheel):
    for package in ("legacy_cgi", "standard_cgi"):
        publish_wheel(package, files={"cgi.py": ""})
    game = read_game(create_game({"main.py": "import cgi", "requirements.txt": "legacy-cgi"}))

    [wheel] = resolve_game_dependencies(game, {"cgi"}, print).wheels

    assert wheel.name.startswith("legacy-cgi-")


def test_an_unavailable_well_known_import_gets_the_name_of_its_package(create_game, monkeypatch):
    monkeypatch.setenv(MIRROR_VARIABLE, "")
    directory = create_game({"main.py": "from PIL import Image\nimport yaml"})

    warnings = build_site(read_game(directory)).warnings

    assert warnings[0].startswith(f"{directory}/main.py:1: the site has no module PIL.")
    assert [warning.split("`")[1] for warning in warnings] == ["pillow", "pyyaml"]


def test_surfarray_without_numpy_gets_the_line_to_add(create_game):
    files = read_game(create_game({"main.py": "import pygame\npygame.surfarray"})).selection.files

    [warning] = check_compatibility(files, set(), set(), lambda name: f"Add {name}.").warnings

    assert "main.py:2: pygame.surfarray needs NumPy" in warning
    assert warning.endswith("Add numpy.")


@pytest.mark.parametrize(("main", "is_shipped"), [("", False), ("# manager.set_locale(x)", True)])
def test_cjk_fonts_of_pygame_gui_ship_only_if_the_game_selects_a_language(
    create_game, publish_wheel, main, is_shipped
):
    latin_font, cjk_font = (f"pygame_gui/data/NotoSans{name}-Bold.ttf" for name in ("", "KR"))
    publish_wheel("pygame_gui", files=dict.fromkeys(("pygame_gui/a.py", latin_font, cjk_font), ""))
    game = read_game(create_game(declare("pygame_gui") | {"main.py": main}))

    files = archives.unpack_archive(collect_packages(game, set(), print).archives["packages"])

    assert f"/assets/{latin_font}" in files
    assert (f"/assets/{cjk_font}" in files) == is_shipped


@pytest.fixture
def evaluate_in_page(create_game, create_keyed_source, open_game):
    """Return a function that evaluates `expression` in a game that depends on the package `tide`.

    The page has a strict Content-Security-Policy, and cannot download the full standard library.
    """

    def evaluate_in_page(expression):
        main = create_keyed_source(f"import tide; state['result'] = {expression}")
        files = build_site(read_game(create_game(declare("tide") | {"main.py": main}))).files
        del files[f"{runtime.DIRECTORY_NAME}/python_stdlib.zip"]
        before, after = files["index.html"].split(b"<head>")
        files["index.html"] = before + ENFORCE_STRICT_POLICY.encode() + after
        with DevServer(files) as server:
            game = open_game(url=server.url)
            game.console_errors.clear()  # The policy blocks the optional inline script and style.
            game.tap("Space")
            return game.state()["result"]

    return evaluate_in_page


@pytest.mark.slow
def test_a_dependency_loads_with_its_data_despite_an_invalid_module(
    publish_wheel, evaluate_in_page
):
    source = "from pathlib import Path\nWORD = Path(__file__).with_name('word.txt').read_text()"
    files = {"tide/__init__.py": source, "tide/word.txt": "ebb", "tide/python2.py": "print 1"}
    publish_wheel("tide", files=files)

    assert evaluate_in_page("tide.WORD") == "ebb"


@pytest.mark.slow
def test_native_modules_load_with_large_bundled_and_shared_libraries(
    publish_to_pyodide, evaluate_in_page
):
    shared_library = create_side_module("get_shared", data=bytes(9 << 20))
    publish_to_pyodide("libshared-1.0.zip", create_zip({"libshared.so": shared_library}))
    files = {
        "tide/__init__.py": "import ctypes\nnative = ctypes.CDLL(f'{__path__[0]}/_native.so')",
        "tide/_native.so": create_side_module(
            "get_depth", calls="get_bundled", needs=["libbundled.so.1"], data=b"\0colorsys\0"
        ),
        "tide.libs/libbundled.so.1": create_side_module(
            "get_bundled", calls="get_shared", needs=["libshared.so"]
        ),
    }
    publish_to_pyodide(*create_wheel("tide", files=files, tag=BROWSER_TAG), depends=["libshared"])

    result = evaluate_in_page("[tide.native.get_depth(), __import__('colorsys').__name__]")

    assert result == [3, "colorsys"]


def test_the_resource_loader_of_pygame_gui_starts_no_thread(publish_wheel, evaluate_in_page):
    loader_source = """
import threading
class ThreadedLoader:
    def _start_output_threads(self, *arguments):
        threading.Thread().start()
"""
    source = """
from queue import Queue
from pygame_gui.core.resource_loaders import ThreadedLoader
pending, loaded, errors = Queue(), Queue(), Queue()
pending.put("font")
ThreadedLoader()._start_output_threads(5, lambda name: (name, "missing"), pending, loaded, errors)
"""
    publish_wheel("pygame_gui", files={"pygame_gui/core/resource_loaders.py": loader_source})
    publish_wheel("tide", requires=["pygame_gui"], files={"tide.py": source})

    result = evaluate_in_page("[tide.loaded.get_nowait(), tide.errors.get_nowait()]")

    assert result == ["font", "missing"]


def test_javascript_in_a_native_module_runs_without_eval(publish_wheel, evaluate_in_page):
    definition = b"(void)<::>{ return 41; }\0"
    files = {
        "tide/__init__.py": "import ctypes\nnative = ctypes.CDLL(f'{__path__[0]}/_native.so')",
        "tide/_native.so": create_side_module("run", calls="script", data=definition, em_js=True),
    }
    publish_wheel("tide", files=files, tag=BROWSER_TAG)

    assert evaluate_in_page("tide.native.run()") == 42
