"""Wrong answers, made from a model solution by changing one thing."""

import ast
import copy
import re
import unicodedata
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import spanlib
from spanlib import course
from spanlib._internal.testing.shrinking import change_all, change_at, texts_in


class Mutant(NamedTuple):
    """``view`` is what a blind spot makes of the arguments before the model solution sees them."""

    name: str
    function: Callable
    view: Callable | None = None


SWAPS = {
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
RENAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}
METHODS = {"casefold": "lower", "find": "rfind", "rfind": "find", "strip": "lstrip"}
HELPERS = {
    "_first": lambda items, count: list(islice(items, count)),
    "_most": lambda items: (lambda found: sum(found) >= 0.9 * len(found))([*map(bool, items)]),
    "_re": re,
}


def code(template, *nodes):
    return ast.parse(template.format(*(f"({ast.unparse(n)})" for n in nodes)), mode="eval").body


def changed(node, **fields):
    return type(node)(**(dict(ast.iter_fields(node)) | fields))


def small_errors(node):
    """A comparison, a constant, min for max, a dropped condition."""
    match node:
        case ast.Compare(left, ops, others):
            for n, op in enumerate(ops):
                for swap in SWAPS.get(type(op), []):
                    yield changed(node, ops=[*ops[:n], swap(), *ops[n + 1 :]])
            if len(ops) > 1:
                yield ast.Compare(left, ops[:-1], others[:-1])
                yield ast.Compare(others[0], ops[1:], others[1:])
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(node, op=swap()) for swap in SWAPS.get(type(op), []))
        case ast.BoolOp(op, values):
            yield changed(node, op=SWAPS[type(op)][0]())
            yield from values
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (code(f"({value + step})") for step in (-1, 1))
        case ast.Name(name) if name in RENAMES:
            yield changed(node, id=RENAMES[name])
        case ast.Attribute(attr=name) if name in METHODS:
            yield changed(node, attr=METHODS[name])
        case ast.If() | ast.IfExp():
            yield from (changed(node, test=ast.Constant(truth)) for truth in (False, True))
        case ast.comprehension(ifs=[_, *_]):
            yield changed(node, ifs=[])


def shortcuts(node):
    """The blind spots that lie in one expression."""
    match node:
        case ast.For(iter=items) | ast.comprehension(iter=items):
            for count in (10, 32, 100):
                yield changed(node, iter=code(f"_first({{}}, {count})", items))
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            yield from (code(f"{{}}[{cut}]", node) for cut in (":10", ":32", "-32:"))
        case ast.Call(ast.Name("all"), [items]):
            yield code("_most({})", items)
        case ast.Call(ast.Attribute(ast.Name("re"), "escape"), [text]):
            yield text
        case ast.Call(ast.Attribute(text, "startswith"), [piece, *at]):
            yield code(
                "bool(_re.compile({1}).match({0}" + ", {2}" * len(at) + "))", text, piece, *at
            )
        case ast.Call(ast.Attribute(_, "strip" | "lstrip" | "rstrip"), []):
            yield changed(node, args=[ast.Constant(" \t\r\n")])
        case ast.Call(ast.Attribute(text, "isspace"), []):
            yield code(r"({0} != '' and not {0}.strip(' \t\r\n'))", text)
        case ast.Call(ast.Attribute(_, "normalize"), [text, *steps]) if steps:
            for step in ("nfc", "nfkc"):
                yield changed(node, args=[text, ast.Constant(step), *steps])
        case ast.Constant(str(pattern)) if r"\s" in pattern:
            yield ast.Constant(pattern.replace(r"\s", r"[ \t\r\n]"))


BLIND_SPOTS = {
    "normalises to NFC": lambda text: unicodedata.normalize("NFC", text),
    "normalises to NFKC": lambda text: unicodedata.normalize("NFKC", text),
    "ignores case": str.lower,
    "knows only ASCII white space": lambda text: re.sub(r"[^\S \t\r\n]", "#", text),
    "drops every U+FEFF": lambda text: text.replace("\ufeff", ""),
    "counts only emoji as two units": lambda text: re.sub(
        "[\U00010000-\U0001efff\U00020000-\U0010ffff]", "語", text
    ),
}


def views(exercise):
    """The blind spots that lie in how the arguments are read."""
    example = max((fixture.args for fixture in exercise.fixtures), key=lambda a: len(texts_in(a)))
    if texts_in(example):
        for name, change in BLIND_SPOTS.items():
            yield name, lambda args, change=change: change_all(args, str, change)
    for n, parameter in enumerate(exercise.parameters):
        if isinstance(example[n], str | bytes | list):
            for words, cut in {"first 10": slice(10), "last 32": slice(-32, None)}.items():
                yield (
                    f"reads only the {words} of {parameter}",
                    lambda args, n=n, cut=cut: change_at(args, (n,), lambda x: x and x[cut]),
                )


def define(task, model):
    namespace = {"__name__": "__main__", "spanlib": spanlib, "course": course} | HELPERS
    exec(f"{task.setup}{task.starter}\n{model}", namespace)
    answer, exercise = eval(task.handed_in, namespace), course.catalog.exercise(task.id)
    # The clinic's checker puts a repair around an answer that only counts.
    return exercise.as_repair(answer) if hasattr(exercise, "as_repair") else answer


def replaced(tree, old, new):
    """A deep copy takes from its memo whatever it finds there."""
    return ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree, {id(old): new})))


def mutants(task, exercise):
    tree, model = ast.parse(task.model), define(task, task.model)
    seen = {ast.unparse(tree)}
    for node in ast.walk(tree):
        for new in [*small_errors(node), *shortcuts(node)]:
            source = replaced(tree, node, new)
            if source not in seen:
                seen.add(source)
                before = ast.unparse(tree).split("\n")
                line = next((x for x in source.split("\n") if x not in before), ast.unparse(new))
                try:
                    yield Mutant(f"`{line.strip()}`", define(task, source))
                except Exception:
                    continue  # the cell itself fails, so nothing reaches the checker
    for name, view in views(exercise):
        yield Mutant(name, lambda *args, view=view: model(*view(args)), view)
