"""Helpers are imported one way: by tests and benchmarks, and from no test."""

import ast

import pytest

from tests.support.servers import ROOT

# It is run with a release's modules, and not with these.
MAKES_RELEASED_FILES = ROOT / "tests/released/make.py"


def imports_in(folder):
    """Each file, with the full name of each thing that it imports."""
    for path in sorted({*(ROOT / folder).rglob("*.py")} - {MAKES_RELEASED_FILES}):
        file = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file.as_posix(), each.name) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                package = file.parts[: -node.level] if node.level else ()
                yield from (
                    (file.as_posix(), ".".join(filter(None, [*package, node.module, each.name]))) for each in node.names
                )


@pytest.mark.parametrize("folder", ["tests", "benchmarks", "scripts"])
def test_nothing_imports_a_test_module_or_a_conftest(folder):
    def is_test(name):
        return name.startswith("tests.") and (".test_" in name or ".conftest" in name)

    assert [(file, name) for file, name in imports_in(folder) if is_test(name)] == []


def test_the_tests_import_no_benchmark():
    assert [(file, name) for file, name in imports_in("tests") if name.split(".")[0] == "benchmarks"] == []


def test_the_shared_helpers_import_none_of_a_topics_own():
    ours = [(file, name) for file, name in imports_in("tests/support") if name.startswith("tests.")]
    assert [(file, name) for file, name in ours if not name.startswith("tests.support.")] == []
