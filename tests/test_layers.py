"""Imports flow one way, also inside functions and for types only."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import networkx as nx
import pytest

SOURCE = Path(__file__).parents[1] / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in MODULES else node.module


@pytest.mark.parametrize("depth", [3, 2], ids=["modules", "packages"])
def test_there_is_no_import_cycle(depth):
    graph = nx.DiGraph()
    for module, path in MODULES.items():
        for other in filter(MODULES.__contains__, imported(path)):
            graph.add_edge(*(".".join(name.split(".")[:depth]) for name in (module, other)))
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    assert graph.has_edge("entailsum.api", "entailsum.summary")
    assert next(nx.simple_cycles(graph), None) is None


def test_the_wheel_lists_every_package():
    settings = tomllib.loads((SOURCE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    packages = {name for name, path in MODULES.items() if path.name == "__init__.py"}
    assert packages | {"entailsum.data"} == set(settings["tool"]["setuptools"]["packages"])


@pytest.mark.slow
def test_the_job_starts_without_numpy():
    program = "import sys, entailsum.cli.job, entailsum.jobs.job; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
