"""Runs a game's entry script as `__main__`."""

import ast
import asyncio
import builtins
import os
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from inspect import CO_COROUTINE

from inputframe._internal_api import GameLayout
from inputframe_headless.event_loop import PageEventLoop


def run_entry_script(layout: GameLayout, loop: PageEventLoop) -> None:
    """Run the script of `layout`, and then any tasks that it has left on `loop`.

    Unlike with `runpy`, the module may use a top-level `await`, and stays readable after a crash.
    """
    os.chdir(layout.select_working_directory())
    sys.path[:0] = map(str, layout.import_directories)
    sys.dont_write_bytecode = True  # The files would count as saves.
    sys.argv = [str(layout.script)]
    vars(asyncio).update(run=loop.run_coroutine)
    vars(builtins).update(asyncio=asyncio)  # As pygbag does.
    spec = spec_from_file_location(layout.module_name or "__main__", layout.script)
    spec = spec or spec_from_file_location("__main__", layout.script.with_suffix(".py"))
    assert spec
    sys.modules["__main__"] = module = module_from_spec(spec)
    module.__name__ = "__main__"
    if spec.parent:
        import_module(spec.parent)
    runner = import_module("pgzrun") if layout.needs_pygame_zero_runner() else None
    source = layout.script.read_bytes()
    code = compile(source, layout.script, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    result = eval(code, vars(module))
    if code.co_flags & CO_COROUTINE:
        loop.run_coroutine(result)
    if runner:
        runner.go()
    while tasks := asyncio.all_tasks(loop):
        loop.run_sync(asyncio.gather(*tasks))
