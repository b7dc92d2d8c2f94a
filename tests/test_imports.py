from graphlib import TopologicalSorter

import grimp


def test_no_import_circle_runs_through_a_packages_init():
    """import-linter compares only siblings, so it misses a package and its own modules."""
    graph = grimp.build_graph("pi_controller", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    # A circle raises an error that lists its modules.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
