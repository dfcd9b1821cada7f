"""Imports go one way, the checker stands apart from the rest, and small questions load nothing heavy."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import certify
from certify.checker.core.quantity import families

PACKAGE = Path(certify.__file__).parent
# Each may import those before it.
LAYERS = ["checker", "errors", "machine", "kernels", "certificates", "classes", "runtime", "figures", "solving"]
LAYERS += ["quantities", "asking", "exporting", "learners", "families", "cli", "__main__"]
FILES = {
    tuple(part for part in path.relative_to(PACKAGE.parent).with_suffix("").parts if part != "__init__"): path
    for path in PACKAGE.rglob("*.py")
}
TREES = {module: ast.parse(path.read_text(encoding="utf-8")) for module, path in FILES.items()}


def imports(module):
    """The modules that it imports anywhere, be it inside a function or for types alone."""
    package = FILES[module].relative_to(PACKAGE.parent).parts[:-1]
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = package[: len(package) - node.level + 1] if node.level else ()
            source += tuple(node.module.split(".")) if node.module else ()
            yield from ((*source, alias.name) if (*source, alias.name) in FILES else source for alias in node.names)


OURS = {module: {name for name in imports(module) if name[0] == "certify" and name != module} for module in FILES}


def test_each_layer_imports_only_those_before_it():
    wrong = [
        (module, name)
        for module in FILES
        for name in OURS[module]
        if len(module) == 1 or len(name) == 1 or LAYERS.index(name[1]) > LAYERS.index(module[1])
    ]
    assert not wrong
    assert {module[1] for module in FILES if module[1:]} == set(LAYERS)


@pytest.mark.parametrize("depth", [3, 99], ids=["folders", "modules"])
def test_no_circle(depth):
    graph = {}
    for module, names in OURS.items():
        graph.setdefault(module[:depth], set()).update({name[:depth] for name in names} - {module[:depth]})
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_the_plain_reading_is_standard_python_and_imports_no_accelerator():
    for module in FILES:
        if module[1:2] == ("checker",):
            fast = "accelerators" in module
            outside = {*sys.stdlib_module_names, *["numpy"] * fast, *["numba"] * (module[-1] == "compiling")}
            outside |= {"llvmlite", "numba"} if module[-1] == "instructions" else set()
            for name in imports(module):
                assert name[0] in outside or (name[1:2] == ("checker",) and (fast or "accelerators" not in name)), (
                    module
                )
            assert not any(isinstance(node, ast.Assert) for node in ast.walk(TREES[module])), module


def test_the_product_borrows_none_of_the_checkers_reasoning():
    def allowed(module, name):
        if "accelerators" in name:
            return name[-1] in ("compiling", "instructions", "kernels") and module[1] == "kernels"
        # The checker's grounding is what gives a definition's variables their meanings. Its rules stay its own.
        if name[2:3] == ("defined",):
            return name[-1] not in ("witness", "refutation_clauses") and ("defined" in module or name[-1] == "scope")
        # A report words a search's range as the checker read it.
        return (
            name[2:3] in ((), ("core",)) or "definitions" in name or (module[1], name[-1]) == ("certificates", "scope")
        )

    borrowed = [
        (module, name)
        for module in FILES
        for name in OURS[module]
        if module[1:2] != ("checker",) and name[1] == "checker" and not allowed(module, name)
    ]
    assert not borrowed


def test_a_family_has_one_name_on_both_sides():
    folders = {module[2] for module in FILES if module[1:2] == ("quantities",) and module[2:]}
    assert folders == {*families().values(), "halfspaces"}


# Any question may speak of these.
COMMON = {"size", "defined"}


def test_shared_code_imports_no_family():
    own = {*families().values()}
    shared = [m for m in FILES if m[1:] and m[1] != "learners" and not (m[2:] and m[2] in (*own, "halfspaces"))]
    # The Lean export has a module for each family.
    shared = [m for m in shared if not (m[1:3] == ("exporting", "lean") and m[-1] in own)]
    assert not [(module, name) for module in shared for name in OURS[module] if name[2:] and name[2] in own - COMMON]


def run(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True, check=False
    )


BLOCKED = """import sys
sys.modules.update(dict.fromkeys(["pysat", "pysolvers", "ortools", "numba", "igraph", "pandas", "scipy"]))
from certify.cli import main
main()
"""


@pytest.mark.parametrize("backend", ["auto", "sat"])
def test_check_needs_no_solver_and_no_compiler(tmp_path, backend):
    quantities = ["vc", "vcl(d=2)", "ds", "natarajan", "good(eps=1/3)", "compression(labeled=False)"]
    certify.measure("warmuth()", quantities, backend=backend).certificate.save(tmp_path / "c.cert")
    result = run(BLOCKED, "check", tmp_path / "c.cert")
    assert (result.returncode, result.stdout.split()[0]) == (0, "valid")


def test_a_small_question_loads_no_solver_and_no_compiler(monkeypatch):
    code = "import sys, certify; certify.measure('warmuth()', 'vc', 'littlestone', 'ds'); print(*sys.modules)"
    loaded = set(run(code).stdout.split())
    assert "certify.quantities.trees.bitset.search" in loaded
    assert not loaded & {"numba", "ortools", "pysat", "rich", "pandas"}


def test_loading_the_checker_loads_nothing_else():
    loaded = run("import sys, certify.checker.core.verdict; print(*sys.modules)").stdout.split()
    assert {name.split(".")[1] for name in loaded if name.startswith("certify.")} == {"checker"}
    assert "numpy" not in loaded


def test_no_python_in_the_top_level_encodings_folder():
    pages = list((Path(__file__).parents[1] / "encodings").iterdir())
    assert {page.suffix for page in pages} == {".md"}
