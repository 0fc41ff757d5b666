"""Dataclasses and named tuples, written out.

mypyc leaves the methods that Python generates for them to the interpreter, and erases the annotations that saves are
read by. So each dataclass becomes a plain class with those methods in full, and each named tuple gains a function
that makes one.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

_PLAIN = ("str", "int", "float", "bool")


@dataclass
class Field:
    name: str
    kind: str
    default: str = ""
    made: str = ""  # the expression that makes a fresh default
    keyword: bool = False
    given: bool = True
    compared: bool = True

    @property
    def parameter(self) -> str:
        if self.made:
            return f"{self.name}: {self.kind} | None = None"
        return f"{self.name}: {self.kind}" + (f" = {self.default}" if self.default else "")

    @property
    def value(self) -> str:
        if not self.given:
            return self.made or self.default
        return f"{self.made} if {self.name} is None else {self.name}" if self.made else self.name

    @property
    def same(self) -> str:
        mine, theirs = f"self.{self.name}", f"other.{self.name}"
        return f"{mine} == {theirs}" if self.kind in _PLAIN else f"({mine} is {theirs} or {mine} == {theirs})"


def name_of(node: ast.expr) -> str:
    """The name in `Ask`, `Ask[T]` or `dataclass(slots=True)`."""
    if isinstance(node, ast.Subscript | ast.Call):
        return name_of(node.value if isinstance(node, ast.Subscript) else node.func)
    return ast.unparse(node)


def decorator_of(node: ast.ClassDef) -> ast.expr | None:
    return next((each for each in node.decorator_list if name_of(each) == "dataclass"), None)


def is_named_tuple(node: ast.ClassDef) -> bool:
    return "NamedTuple" in map(name_of, node.bases)


def _keywords(call: ast.expr | None) -> dict[str, ast.expr]:
    return {each.arg: each.value for each in call.keywords if each.arg} if isinstance(call, ast.Call) else {}


def _is_set(call: ast.expr | None, option: str, default: bool = False) -> bool:
    value = _keywords(call).get(option)
    return default if value is None else ast.literal_eval(value)


def is_class_variable(node: ast.AnnAssign) -> bool:
    return name_of(node.annotation).endswith("ClassVar")


def _declarations(node: ast.ClassDef) -> list[ast.AnnAssign]:
    return [each for each in node.body if isinstance(each, ast.AnnAssign) and not is_class_variable(each)]


def own_fields(node: ast.ClassDef) -> Iterator[Field]:
    for each in _declarations(node):
        field = Field(ast.unparse(each.target), ast.unparse(each.annotation))
        field.keyword, default = _is_set(decorator_of(node), "kw_only"), each.value
        if isinstance(default, ast.Call) and name_of(default) == "field":
            field.given, field.compared = _is_set(default, "init", True), _is_set(default, "compare", True)
            if factory := _keywords(default).get("default_factory"):
                made = ast.unparse(factory.body) if isinstance(factory, ast.Lambda) else f"{ast.unparse(factory)}()"
                field.made = {"dict()": "{}", "list()": "[]"}.get(made, made)
            default = _keywords(default).get("default")
        field.default = ast.unparse(default) if default else ""
        yield field


def _methods(node: ast.ClassDef, fields: list[Field]) -> Iterator[str]:
    decorator, given = decorator_of(node), [field for field in fields if field.given]
    parameters = [field.parameter for field in given if not field.keyword]
    if keywords := [field.parameter for field in given if field.keyword]:
        parameters += ["*", *sorted(keywords, key=lambda parameter: "=" in parameter)]
    body = [f"self.{field.name} = {field.value}" for field in fields]
    if checks := any(isinstance(each, ast.FunctionDef) and each.name == "__post_init__" for each in node.body):
        body.append("self.__post_init__()")
    yield f"def __init__(self, {', '.join(parameters)}) -> None: {'; '.join(body)}"
    if not checks:
        values = ", ".join(f"{field.name}=self.{field.name}" for field in given)
        yield f"def _copy(self) -> _Any: return {node.name}({values})"
    yield "def __reduce__(self) -> tuple[_Any, _Any]: return _compiled.reduce(self)"
    if _is_set(decorator, "eq", True):
        compared = [field for field in fields if field.compared]
        tests = [f"isinstance(other, {node.name})", "type(other) is type(self)", *(field.same for field in compared)]
        yield f"def __eq__(self, other: object) -> bool: return {' and '.join(tests)}"
        if _is_set(decorator, "frozen") or _is_set(decorator, "unsafe_hash"):
            yield f"def __hash__(self) -> int: return hash(({''.join(f'self.{each.name}, ' for each in compared)}))"


def written_out(node: ast.ClassDef, fields: list[Field]) -> list[ast.stmt]:
    """A dataclass, given all its fields, as a plain class and the call that makes it pass as a dataclass."""
    decorator = decorator_of(node)
    assert decorator
    options = ", ".join(
        f"{k}={ast.unparse(v)}" for k, v in _keywords(decorator).items() if k not in ("slots", "frozen")
    )
    lines = "; ".join(ast.unparse(each) for each in _declarations(node)) or "pass"
    if _is_set(decorator, "frozen"):
        options += ", unsafe_hash=True" if options else "unsafe_hash=True"
    declaration = f"@dataclass({options})\nclass {node.name}(Inherited): {lines}"
    methods = ast.parse("\n".join(_methods(node, fields))).body
    for each in _declarations(node):
        each.value = None
    node.body += methods
    node.decorator_list.remove(decorator)
    return [node, *ast.parse(f"_compiled.pass_as_dataclass({node.name}, {declaration!r}, globals())").body]


def maker_name(named_tuple: str) -> str:
    return f"_make_{named_tuple}"


def maker(node: ast.ClassDef) -> ast.stmt:
    fields = list(own_fields(node))
    parameters, values = ", ".join(f.parameter for f in fields), "".join(f"{f.name}, " for f in fields)
    made = f"_compiled.new_tuple({node.name}, ({values}))"
    return ast.parse(f"def {maker_name(node.name)}({parameters}) -> {node.name}: return {made}").body[0]
