"""Tests that source files have no import cycle. import-linter checks only the packages."""

import graphlib

import grimp
import pytest


@pytest.mark.parametrize("package", ["inputframe", "inputframe_web", "driftlands"])
def test_no_files_form_an_import_cycle(package):
    graph = grimp.build_graph(package, cache_dir=None)  # It includes imports for types.
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(graph.modules)
