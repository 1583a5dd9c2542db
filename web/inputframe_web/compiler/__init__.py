"""Compiles browser bytecode with Pyodide under Node, and caches the output by source content."""

from inputframe_web.compiler.modules import CompiledModules, compile_modules
from inputframe_web.compiler.stdlib import build_minimal_stdlib

__all__ = ["CompiledModules", "build_minimal_stdlib", "compile_modules"]
