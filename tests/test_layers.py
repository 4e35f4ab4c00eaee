"""Imports run one way: a module imports from its own layer and from those before it."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FACE = "face"
LAYERS = [
    {"core"},
    {"ai"},
    {FACE, "position"},
    {"logs", "display"},
    {"seats", "starters"},
    {"arena"},
    {"report", "env"},
    {"cli", "__main__"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}
MODULES = sorted(path.relative_to(ROOT) for path in (ROOT / "pr_cli").rglob("*.py"))


def imports_of(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def rank_of(name):
    return RANK.get(name, RANK[FACE])


def test_every_package_has_a_layer():
    assert {path.parts[1] for path in MODULES if len(path.parts) > 2} <= RANK.keys()


def test_no_module_imports_from_a_later_layer():
    upward = [
        f"{path} imports {name}"
        for path in MODULES
        if path != Path("pr_cli/__init__.py")
        for name in imports_of(path)
        if name.startswith("pr_cli.")
        and rank_of(name.split(".")[1]) > rank_of(path.parts[1].removesuffix(".py"))
    ]
    assert upward == []


@pytest.mark.parametrize("layer", ["core", "ai"])
def test_the_compiled_layers_need_no_library_that_does_io(layer):
    allowed = {"__future__", "collections", "librt", "mypy_extensions", "pr_cli", "typing"}
    paths = [path for path in MODULES if path.parts[1] == layer]
    assert paths
    assert {name.split(".")[0] for path in paths for name in imports_of(path)} <= allowed
