"""What import-linter cannot see."""

import ast
from pathlib import Path

import pytest

import moderati

SOURCE = Path(moderati.__file__).parent
POSITIONS = {"poses", "shape", "surveyor"}


def modules(*packages):
    return [path for package in packages for path in sorted((SOURCE / package).rglob("*.py"))]


def nodes(path, kind):
    return [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, kind)]


def lays_out_the_table(path):
    return (
        "terrain" in path.parts
        or path.stem.startswith("position")
        or "positions" in path.parts
        or "layout" in path.stem
    )


def test_rules_and_scenarios_read_no_position():
    readers = [
        f"{path.relative_to(SOURCE)}:{node.lineno}"
        for path in modules("rules", "abilities", "scenarios")
        if not lays_out_the_table(path.relative_to(SOURCE))
        for node in nodes(path, ast.Attribute)
        if node.attr in POSITIONS
    ]
    assert readers == []


@pytest.mark.parametrize("package", ["engine", "rules", "abilities", "battlefield"])
def test_steps_use_no_clock_and_no_global_random(package):
    imported = {
        name
        for path in modules(package)
        for node in nodes(path, ast.Import | ast.ImportFrom)
        for name in ([node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names])
    }
    assert imported.isdisjoint({"time", "datetime", "random", "secrets"})
