"""Tests for the Node processes that are kept between the builds of one process."""

import subprocess
from pathlib import Path

import pytest

from inputframe_web.compiler import node
from inputframe_web.compiler.worker import Worker
from inputframe_web.errors import BuildError


def compile_source(source):
    return node.compile_sources({"/a.py": source}, "", optimize=False)["/a.py"]


def test_bytecode_does_not_depend_on_the_sources_that_a_worker_compiled_before():
    source = Path(node.__file__).read_bytes()
    compile_source(b"")
    node._idle_workers[False].close()
    first_result = compile_source(source)
    worker = node._idle_workers[False]

    assert compile_source(b"def broken(:")["line"] == 1
    compile_source(Path(subprocess.__file__).read_bytes())

    assert compile_source(source) == first_result
    assert node._idle_workers[False] is worker


def test_the_reply_to_an_interrupted_job_is_not_given_to_the_next(monkeypatch):
    compile_source(b"")
    monkeypatch.setattr(node._idle_workers[False]._process, "stdout", InterruptedPipe())
    with pytest.raises(KeyboardInterrupt):
        compile_source(b"import first")

    assert compile_source(b"import second")["imports"] == ["second"]


def test_a_failed_job_reports_the_workers_error_output():
    worker = Worker(node.get_stock_stdlib_path().read_bytes(), optimize=False)

    with pytest.raises(BuildError, match=r"(?s)Pyodide failed under Node.*KeyError: 'unknown'"):
        worker.run_job("unknown")

    assert not worker.is_running


class InterruptedPipe:
    def readline(self):
        raise KeyboardInterrupt

    def close(self):
        pass
