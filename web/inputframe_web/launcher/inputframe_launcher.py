"""Starts the game's entry script in the browser, and reports an exit or exception to the page."""

import asyncio
import atexit
import functools
import json
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import module_from_spec, spec_from_loader
from inspect import CO_COROUTINE
from pathlib import Path
from typing import Any, Protocol

from inputframe_deferred_files import DownloadCallbacks, install_open_hook
from inputframe_saved_files import get_saved_files
from inputframe_stock_library import StockLibraryFinder
from inputframe_task_runner import TaskRunner
from sitecustomize import PrecompiledLoader, load_bytecode_tables, resume_garbage_collection

_LAUNCHER_PREFIXES = (str(Path(__file__).with_name("inputframe_")), "<frozen ")


class PageCallbacks(DownloadCallbacks, Protocol):
    """The callbacks that page/loader.js passes to `launch_game`."""

    download_stock_library: Callable[[], str | None]
    report_download_failure: Callable[[], None]
    report_crash: Callable[[str], None]
    report_exit: Callable[[], None]
    #: The JSON of site/launch_settings.py.
    settings: str
    has_deferred_assets: bool
    #: None unless the site has pygame-ce.
    pygame: object


def preload_modules(names: Iterable[str]) -> None:
    """Import the modules `names`. A return visit restores Python's memory as it is after this."""
    # The dynamic linker then finds the shared libraries that wheels bundle, even without RPATH.
    root = Path(__file__).parent
    directories = [root, *(path for path in root.iterdir() if path.name.endswith(".libs"))]
    os.environ["LD_LIBRARY_PATH"] += "".join(f":{path}" for path in sorted(directories))
    for name in names:
        import_module(name)


def prepare_visit() -> None:
    """Load the game's bytecode, and renew whatever a restored snapshot would repeat."""
    load_bytecode_tables()
    sys.path_importer_cache.clear()
    random.seed()


def _unload_shadowed_modules(directories: Iterable[str]) -> None:
    """Let a module in `directories` replace an imported standard one, as on the desktop."""
    for directory in map(Path, directories):
        for name in {path.stem for path in directory.iterdir()} & sys.stdlib_module_names:
            is_module = any(
                (directory / f"{name}{end}").is_file() for end in (".py", "/__init__.py")
            )
            module = sys.modules.get(name)
            if is_module and isinstance(getattr(module, "__loader__", None), PrecompiledLoader):
                del sys.modules[name]


def launch_game(page: PageCallbacks) -> None:
    """Run the entry script as `__main__`, and report an exit or exception to `page`."""
    StockLibraryFinder(page.download_stock_library, page.report_download_failure).install_hooks()
    settings = json.loads(page.settings)
    os.chdir(settings["working_directory"])
    sys.path[:1] = settings["import_directories"]
    _unload_shadowed_modules(settings["import_directories"])
    script = Path(settings["script"]).with_suffix(".py")  # The published name of a .pyw file.
    sys.argv = [str(script)]
    os.environ.update(settings["environment"])
    import_module("inputframe_bridge").patchPathLookup(
        import_module("pyodide_js._module"), settings["root"], *settings["import_directories"]
    )
    if page.has_deferred_assets:
        install_open_hook(page)
    enable_garbage_collection = functools.cache(resume_garbage_collection)
    crash_listeners: list[Callable[[BaseException], None]] = []
    report_exceptions = functools.partial(_report_exceptions, page, crash_listeners)
    runner = TaskRunner(report_exceptions, enable_garbage_collection)

    def handle_loop_exception(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        # A game that uses the library stops, as it does in a test and in a replay.
        is_unchanged = settings["controls"] or "inputframe" not in sys.modules
        is_survivable = runner.is_main_running and is_unchanged
        if error is None:
            loop.default_exception_handler(context)
        elif isinstance(error, Exception) and is_survivable:
            message = context.get("message", "Exception in a task that is not being awaited")
            sys.stderr.write(f"{message}\n{_format_traceback(error)}")
        else:
            with report_exceptions():
                raise error

    asyncio.get_event_loop().set_exception_handler(handle_loop_exception)
    with report_exceptions():
        if page.pygame is None or not settings["controls"]:
            get_saved_files().restore_deferred_files()
        if Path(__file__).with_name("inputframe_test_hooks").is_dir():
            hooks = import_module("inputframe_test_hooks.page")
            hooks.install_hooks(settings["root"], has_pygame=page.pygame is not None)
        if page.pygame is not None:
            import inputframe_pygame

            crash_listeners += inputframe_pygame.install_patches(
                page.pygame, enable_garbage_collection, settings["controls"], report_exceptions
            )
        runner.run_script(
            functools.partial(_run_file_as_main, script, settings["needs_pygame_zero_runner"])
        )


def _run_file_as_main(path: Path, needs_pygame_zero_runner: bool) -> None:
    """Execute `path` as `__main__` from precompiled bytecode, which `runpy` would ignore.

    A `path` in a subdirectory of `sys.path[0]` is a module of that package, as with `python -m`.
    If `needs_pygame_zero_runner`, provide the built-ins and the loop of the `pgzrun` command.
    """
    package_name = ".".join(path.parent.relative_to(sys.path[0]).parts)
    name = f"{package_name}.{path.stem}" if package_name else "__main__"
    loader = PrecompiledLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec
    sys.modules["__main__"] = module = module_from_spec(spec)
    module.__name__ = "__main__"
    if package_name:
        import_module(package_name)
    code = loader.get_code("__main__")
    if needs_pygame_zero_runner:
        runner = import_module("pgzrun")
        exec(code, vars(module))
        runner.go()
    elif code.co_flags & CO_COROUTINE:  # The script has a top-level `await`.
        asyncio.run(eval(code, vars(module)))
    else:
        exec(code, vars(module))


@contextmanager
def _report_exceptions(
    page: PageCallbacks, crash_listeners: list[Callable[[BaseException], None]]
) -> Iterator[None]:
    def report_crash(error: BaseException) -> None:
        try:
            for listener in crash_listeners:
                listener(error)
        finally:
            page.report_crash(_format_traceback(error))

    try:
        yield
    except SystemExit as system_exit:
        vars(atexit)["_run_exitfuncs"]()  # The interpreter never exits, but games save in these.
        if system_exit.code:
            report_crash(system_exit)
        else:
            page.report_exit()
    except (Exception, asyncio.CancelledError) as error:
        report_crash(error)


def _format_traceback(error: BaseException) -> str:
    """Format `error`, omitting the leading stack frames of the launcher and of importlib."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_code.co_filename.startswith(_LAUNCHER_PREFIXES):
        entry = entry.tb_next
    return "".join(traceback.format_exception(type(error), error, entry))
