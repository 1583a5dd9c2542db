"""Builds the files of a static site from a game."""

import re
from collections.abc import Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inputframe_web import runtime
from inputframe_web.archives import unpack_archive
from inputframe_web.cache import compute_digest, evict_expired_entries
from inputframe_web.compiler import build_minimal_stdlib, compile_modules
from inputframe_web.layout import GAME_DIRECTORY_NAME, GAME_ROOT, ROOT
from inputframe_web.packages.gather import PackageArchives, collect_packages
from inputframe_web.packages.library import LAUNCHER, list_library_files
from inputframe_web.progress import ProgressCallback
from inputframe_web.resources import get_bundled_path
from inputframe_web.site import deferred_files, pygbag, sharing, static_data
from inputframe_web.site.build_id import compute_build_id
from inputframe_web.site.catalogs import SiteCatalogs, compile_catalogs, create_catalog_downloads
from inputframe_web.site.downloads import create_archive_entries, create_file_entry
from inputframe_web.site.game_modules import compile_game_modules
from inputframe_web.site.installation import APP_MANIFEST_URL, create_app_files
from inputframe_web.site.launch_settings import format_launch_settings
from inputframe_web.site.page import render_page
from inputframe_web.site.runtime_files import create_runtime_files
from inputframe_web.site.scripts import build_page_scripts, create_script_entries
from inputframe_web.source.game import PREVIEW_IMAGE_NAME, GameSource
from inputframe_web.source.game_controls import resolve_controls

_GAME_PREFIX = f"{GAME_DIRECTORY_NAME}/"


@dataclass(frozen=True)
class BuiltSite:
    """A build result: the site's files by URL, published file sizes, and each omission's reason."""

    game: GameSource
    files: dict[str, bytes]
    published_sizes: dict[str, int]
    omitted_paths: dict[str, str]
    #: Browser compatibility warnings, each with its file, line and fix.
    warnings: list[str]
    build_id: str


def build_site(
    game: GameSource,
    on_progress: ProgressCallback = lambda step: None,
    test_hooks: dict[str, Path] | None = None,
) -> BuiltSite:
    """Return the site for `game`, calling `on_progress` before each step. Raises `BuildError`.

    `test_hooks` are the modules that the pytest fixtures add, by path in the page.
    """
    evict_expired_entries()
    on_progress(f"Preparing Pyodide {runtime.VERSION}")
    runtime_directory = runtime.get_runtime_directory()
    wasm, tables = static_data.split_wasm(runtime_directory)
    catalogs = compile_catalogs(game)
    # Stage the game in a subdirectory, since pygbag skips some top-level directory names.
    staged_game = {_GAME_PREFIX + name: path for name, path in game.selection.files.items()}
    staged_game.pop(_GAME_PREFIX + PREVIEW_IMAGE_NAME, None)
    controls = resolve_controls(game)
    build_id = compute_build_id(game)
    staged_library = list_library_files(game) | (test_hooks or {})
    staged_game, staged_library = (
        {name: path for name, path in staged.items() if path not in catalogs.replaced_paths}
        for staged in (staged_game, staged_library)
    )
    assets = deferred_files.select_assets(staged_game)
    sources = {
        name: path
        for name, path in staged_library.items()
        if name.endswith(".py") and name.startswith("inputframe/")
    }
    eager_files = {
        name: path
        for name, path in (staged_game | staged_library).items()
        if name not in assets and name not in sources
    }
    with ThreadPoolExecutor() as pool:
        pack_future = pool.submit(pygbag.pack_files, eager_files, LAUNCHER, game.info.title)
        deferred_future = pool.submit(
            deferred_files.pack_files, _add_root(assets), _add_root(sources), tables
        )
        on_progress("Compiling the game")
        library_future = pool.submit(
            compile_modules,
            _select_modules(staged_library),
            optimize=True,
            standalone_path=f"{ROOT}/sitecustomize.py",
        )
        compiled_game, warnings = compile_game_modules(game)
        compiled_library = library_future.result()
        packages = collect_packages(
            game, compiled_game.imports, on_progress, has_controls=controls is not None
        )
        on_progress("Compiling the standard library")
        stdlib = build_minimal_stdlib(
            compiled_game.imports | compiled_library.imports | packages.imports
        )
        on_progress("Packing")
        pygbag_output, deferred = pack_future.result(), deferred_future.result()

    # The game's own archives are not among these, so that an edit keeps a player's snapshot valid.
    runtime_archives = {"stdlib": stdlib, "library": compiled_library.archive, **packages.archives}
    game_archives = {"bytecode": compiled_game.archive, "game": pygbag_output.archive}
    runtime_entries, runtime_files = create_archive_entries(runtime_archives)
    game_entries, files = create_archive_entries(game_archives)
    manifest, pyodide_files = create_runtime_files(runtime_directory, wasm, packages)
    modules = _list_preloaded_modules(compiled_game.imports, packages, controls is not None)
    index_url = f"index-{compute_digest(deferred.index_archive)}.bin"
    files |= runtime_files | pyodide_files | deferred.chunks | {index_url: deferred.index_archive}
    manifest |= {
        "buildId": build_id,
        "launchSettings": format_launch_settings(game, controls, build_id),
        "runtime": {
            "archives": runtime_entries,
            "modules": modules,
            "digest": compute_digest(*runtime_files, *pyodide_files, *modules),
        },
        "hasDeferredAssets": bool(assets),
        "gameArchives": game_entries,
        "deferredIndex": create_file_entry(index_url, deferred.index_archive),
    }
    files |= _create_page_files(game, pygbag_output.template, packages, catalogs, manifest)
    sizes = {name: path.stat().st_size for name, path in game.selection.files.items()}
    warnings += packages.warnings + catalogs.warnings
    return BuiltSite(game, files, sizes, game.selection.omitted_paths, warnings, build_id)


def unpack_game_files(site_files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the game's files by relative path. `site_files` is in the order of `build_site`."""

    def join_parts(name: str) -> bytes:
        pattern = re.compile(rf"{name}-[0-9a-f]+\.bin")
        return b"".join(data for url, data in site_files.items() if pattern.fullmatch(url))

    files = {f"/{name}": data for name, data in unpack_archive(join_parts("game")).items()}
    files |= deferred_files.unpack_files(join_parts("index"), site_files)
    prefix = f"{GAME_ROOT}/"
    return {
        name.removeprefix(prefix): data for name, data in files.items() if name.startswith(prefix)
    }


def _add_root(staged_files: dict[str, Path]) -> dict[str, Path]:
    return {f"{ROOT}/{name}": path for name, path in staged_files.items()}


def _select_modules(staged_files: dict[str, Path]) -> dict[str, Path]:
    return _add_root({name: path for name, path in staged_files.items() if name.endswith(".py")})


def _describe_pygame_game(game: GameSource) -> dict[str, bool]:
    return {"opensWindow": game.paints_with_pygame, "hasAwait": game.contains_code(b"await")}


def _list_preloaded_modules(
    game_imports: Set[str], packages: PackageArchives, has_controls: bool
) -> list[str]:
    """Return the modules of inputframe that the game will need, and that run none of its code."""
    modules = ["inputframe_pygame"] if packages.has_pygame else []
    if packages.has_pygame and has_controls:
        modules.append("inputframe_pygame.services")
    elif "inputframe" in game_imports:
        modules.append("inputframe._platforms.browser.platform")
    return modules


def _create_page_files(
    game: GameSource,
    template: str,
    packages: PackageArchives,
    catalogs: SiteCatalogs,
    manifest: Mapping[str, Any],
) -> dict[str, bytes]:
    """Return index.html, whose manifest includes `manifest`, and the page's own files."""
    scripts = build_page_scripts(has_pygame=packages.has_pygame)
    shell, worker = scripts["shell"], scripts.pop("worker")
    script_entries, files = create_script_entries(scripts)
    files |= dict([worker])
    icon = game.selection.files.get(
        "favicon.png", get_bundled_path("static/favicon.png")
    ).read_bytes()
    icon_url = f"icon-{compute_digest(icon)}.png"
    app_icon_url, app_files = create_app_files(game, icon)
    preview, preview_files = sharing.render_link_preview(game, icon_url)
    languages, catalog_files = create_catalog_downloads(
        catalogs, shell.data.decode(), template, game.info.description
    )
    files |= catalog_files | app_files
    page = render_page(
        template,
        description=game.info.description,
        icon=icon_url,
        preview=preview,
        shell_url=shell.url,
        shell_source=shell.data,
        manifest={
            **manifest,
            "gameId": game.info.id,
            "storageIds": game.storage_ids,
            "gameRoot": f"{ROOT}/{_GAME_PREFIX}".rstrip("/"),
            "url": sharing.get_public_url(game),
            "share": sharing.get_share_settings(scripts["share"].url),
            "report": sharing.get_report_settings(game),
            "languages": languages,
            "pygame": _describe_pygame_game(game) if packages.has_pygame else None,
            "serviceWorkerUrl": worker.url,
            "app": {"manifestUrl": APP_MANIFEST_URL, "iconUrl": app_icon_url},
            "icons": [
                create_file_entry(icon_url, icon),
                create_file_entry(app_icon_url, app_files[app_icon_url]),
            ],
            "scripts": manifest["scripts"] | script_entries,
        },
    )
    return files | preview_files | {icon_url: icon, ".nojekyll": b"", "index.html": page.encode()}
