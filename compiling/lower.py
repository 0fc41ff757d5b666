"""Rewrites modules into forms that mean the same, and that mypyc turns into quicker code."""

import ast
from collections.abc import Iterator, Mapping

from compiling import records

_PRELUDE = """
from typing import TYPE_CHECKING, Any as _Any, ClassVar as _ClassVar, Final as _Final
from moderati import _compiled
if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr as _mypyc_attr
globals()["_mypyc_attr"] = _compiled.ignoring
"""

OPEN = {"Effect", "Step", "Choose", "StandardBot", "RandomBot"}  # Python code may subclass these and their heirs

# These are made by the thousand, and lead back to nothing that holds them, so the garbage collector need not know them.
_ACYCLIC = {"Oval", "Glance", "Leg", "Rating", "Figure", "Fan", "Event", "Rolled", "Shot", "Sight", "Attack", "Hits"}

Located = tuple[str, ast.ClassDef]
"""A class, after the name of its module."""


class Program:
    """The modules to be compiled, by name."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources
        self._trees = {module: ast.parse(source) for module, source in sources.items()}
        # mypyc asks that the ancestors of an open class be open too.
        self.open = {each.name for module in sources for name in OPEN for _, each in self.lineage(module, name)}

    def find(self, module: str, name: str) -> Located | None:
        """The class that a name stands for in a module, if it is one of those compiled."""
        for node in self._trees[module].body:
            if isinstance(node, ast.ClassDef) and node.name == name:
                return module, node
            if isinstance(node, ast.ImportFrom) and node.module in self._trees:
                for alias in node.names:
                    if (alias.asname or alias.name) == name:
                        return self.find(node.module, alias.name)
        return None

    def lineage(self, module: str, name: str) -> Iterator[Located]:
        """A class's compiled ancestors, eldest first, and then the class."""
        if found := self.find(module, name):
            for base in found[1].bases:
                yield from self.lineage(found[0], records.name_of(base))
            yield found

    def globals_of(self, module: str) -> set[str]:
        names = set()
        for node in self._trees[module].body:
            if isinstance(node, ast.ImportFrom | ast.Import):
                names.update(alias.asname or alias.name for alias in node.names)
            elif isinstance(node, ast.ClassDef | ast.FunctionDef):
                names.add(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                names.update(_names_in(node, ast.Store))
        return names

    def lowered(self, module: str) -> str:
        tree, lowering = ast.parse(self._sources[module]), _Lowering(self, module)
        body = [lowered for statement in tree.body for lowered in lowering.statement(statement)]
        tree = lowering.visit(ast.Module(body, []))
        imports = [f"from {source} import {name}" for source, name in sorted(lowering.imports)]
        tree.body[1:1] = ast.parse(_PRELUDE + "\n".join(imports)).body
        return ast.unparse(ast.fix_missing_locations(tree)) + "\n"


def _names_in(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, use)}


class _Lowering(ast.NodeTransformer):
    def __init__(self, program: Program, module: str) -> None:
        self._program, self._module = program, module
        self._globals = program.globals_of(module)
        self.imports: set[tuple[str, str]] = set()

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.ClassDef):
            return self._class(node)
        if isinstance(node, ast.Assign | ast.AnnAssign):
            return _final(node)
        if isinstance(node, ast.ImportFrom) and node.module == "dataclasses":
            if any(alias.name == "replace" for alias in node.names):
                self.imports.add(("moderati._compiled", "replace"))
            node.names = [alias for alias in node.names if alias.name != "replace"]
            return [node] if node.names else []
        return [node]

    def _class(self, node: ast.ClassDef) -> list[ast.stmt]:
        if records.is_named_tuple(node):
            return [node, records.maker(node)]
        lineage = list(self._program.lineage(self._module, node.name))
        family = {each.name for _, each in lineage}
        if family & OPEN or node.name in self._program.open:
            node.decorator_list.append(_expression("_mypyc_attr(allow_interpreted_subclasses=True)"))
        if node.name in _ACYCLIC:
            node.decorator_list.append(_expression("_mypyc_attr(acyclic=True)"))
        is_record = records.decorator_of(node) is not None
        body = [each if is_record and isinstance(each, ast.AnnAssign) else _class_variable(each) for each in node.body]
        node.body = [lowered for each in body for lowered in _kept_property(each)]
        if not is_record:
            return [node]
        fields = {}
        for module, each in lineage:
            for field in records.own_fields(each):
                fields[field.name] = field
                used = _names_in(ast.parse(f"def _({field.parameter}): {field.value}"), ast.Load)
                self.imports |= {(module, name) for name in used & self._program.globals_of(module) - self._globals}
        return records.written_out(node, list(fields.values()))

    def visit_For(self, node: ast.For) -> ast.AST:
        return self.generic_visit(_zipping_plainly(node))

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        return self.generic_visit(_zipping_plainly(node))

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if not isinstance(node.func, ast.Name):
            return node
        if node.func.id == "isinstance" and isinstance(node.args[1], ast.BinOp):
            node.args[1] = _expression(f"({ast.unparse(node.args[1]).replace(' |', ',')})")
        elif node.func.id == "sum" and len(node.args) == 1:
            node.func = _expression("_compiled.total")
        elif (found := self._program.find(self._module, node.func.id)) and records.is_named_tuple(found[1]):
            node.func.id = records.maker_name(found[1].name)
            if found[0] != self._module:
                self.imports.add((found[0], node.func.id))
        return node


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _zipping_plainly(loop: ast.For | ast.comprehension) -> ast.AST:
    """mypyc makes a plain loop of `zip` only if it is not asked to check the lengths."""
    if isinstance(loop.iter, ast.Call) and records.name_of(loop.iter) == "zip":
        loop.iter.keywords = []
    return loop


def _final(node: ast.Assign | ast.AnnAssign) -> list[ast.stmt]:
    """A constant is looked up by name at each use, unless it is marked as Final."""
    target, value = node.targets[0] if isinstance(node, ast.Assign) else node.target, node.value
    if value is None or not ast.unparse(target).isupper() or records.name_of(value) == "TypeVar":
        return [node]
    if isinstance(target, ast.Tuple):
        whole = value.elts if isinstance(value, ast.Tuple) else None
        parts = [ast.unparse(whole[i]) if whole else f"{ast.unparse(value)}[{i}]" for i in range(len(target.elts))]
        lines = [f"{ast.unparse(name)}: _Final = {part}" for name, part in zip(target.elts, parts, strict=True)]
        return ast.parse("\n".join(lines)).body
    kind = f"[{ast.unparse(node.annotation)}]" if isinstance(node, ast.AnnAssign) else ""
    return ast.parse(f"{ast.unparse(target)}: _Final{kind} = {ast.unparse(value)}").body


def _class_variable(node: ast.stmt) -> ast.stmt:
    """Unmarked, a value in a native class's body would be copied to each instance, and missing from the class."""
    if isinstance(node, ast.AnnAssign) and node.value and not records.is_class_variable(node):
        node.annotation = _expression(f"_ClassVar[{ast.unparse(node.annotation)}]")
    if not isinstance(node, ast.Assign) or (name := ast.unparse(node.targets[0])).startswith("__"):
        return node
    return ast.parse(f"{name}: _ClassVar[_Any] = {ast.unparse(node.value)}").body[0]


def _kept_property(node: ast.stmt) -> list[ast.stmt]:
    """A native class has no `__dict__` for `cached_property` to use."""
    if not isinstance(node, ast.FunctionDef) or "cached_property" not in map(records.name_of, node.decorator_list):
        return [node]
    assert node.returns
    name, kind = node.name, ast.unparse(node.returns)
    node.name, node.decorator_list = f"_work_out_{name}", []
    source = f"""
_kept_{name}: list[{kind}] | None = None
@property
def {name}(self) -> {kind}:
    if self._kept_{name} is None:
        self._kept_{name} = [self._work_out_{name}()]
    return self._kept_{name}[0]
"""
    return [node, *ast.parse(source).body]
