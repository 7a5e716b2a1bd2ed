"""The import contracts in pyproject.toml compare whole packages. This looks at single files."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle_even_for_types():
    graph = grimp.build_graph("emptychair", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # A circle raises CycleError.
