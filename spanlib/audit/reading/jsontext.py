"""Parse JSON, and change values in its text without touching the rest.

A cell of a table may hold JSON too, or the Python literal that pandas saves.
"""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from spanlib._internal.arguments import brief
from spanlib.audit.reading import names
from spanlib.audit.reading.values import Malformed, Record, is_record

MAX_DEPTH = 100
#: New values, nested by the steps of their paths.
Tree = dict[Any, Any]

_DECODE = json.JSONDecoder(strict=False).raw_decode
_VALUE = re.compile("[^ \t\r\n\ufeff]")
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_NOT_BRACKETS = re.compile(_STRING + r'|[^][{}"]++', re.DOTALL)
#: A string, a bracket or a bare word, in JSON or in Python. Commas and colons are passed over.
_TOKEN = re.compile(_STRING + r"""|'(?:[^'\\]++|\\.)*+'|[][{}()]|[^][{}(),:\s"']+""", re.DOTALL)
_STEP = {"[": 1, "{": 1, "(": 1, "]": -1, "}": -1, ")": -1}
_CELL = re.compile(r""" *(?:\[\s*[][{(]|\{\s*["']|(?P<numbers>[\[(]\s*[0-9]+\s*[],]))""")


def parse(text: str) -> list[tuple[int, Any]]:
    """Each JSON value in a text, with the index at which it starts. Or raise ``ValueError``."""
    # Python's parser recurses, and in a browser too deep a stack cannot be caught.
    if len(text) > MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
        depths = accumulate(map(_STEP.__getitem__, _NOT_BRACKETS.sub("", text)))
        if max(depths, default=0) > MAX_DEPTH:
            raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH} levels")
    values, end = [], 0
    try:
        while found := _VALUE.search(text, end):
            value, end = _DECODE(text, found.start())
            values.append((found.start(), value))
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        line = f"line {error.lineno}, " if "\n" in text.rstrip() else ""
        column = error.colno if line else min(error.pos, len(text.rstrip())) + 1
        raise ValueError(f"{reason[0].lower()}{reason[1:]} ({line}column {column})") from None
    except ValueError:
        raise ValueError("a number has too many digits") from None
    return values


def with_cells_read(record: Record, named: names.Fields) -> Record:
    """The record with the lists and objects in its strings. A text or a quote stays a string."""
    for key, cell in record.items():
        if type(cell) is str and cell[:1] in "[{( " and (match := _CELL.match(cell)):
            is_text = names.text_rank(key) or names.is_quote(key)
            if is_text or key in (named.text, named.quote):
                continue
            try:
                if not match["numbers"] or names.is_position(key):
                    record = {**record, key: _literal(cell)}
            except ValueError as error:
                if names.fold(key) in names.SPANS or key == named.spans:
                    raise Malformed(f'"{key}" is {brief(cell)}: {error}.') from None
    return record


def _literal(text: str) -> Any:
    try:
        [(_, value)] = parse(text)
        return value
    except ValueError as error:
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            value = ast.literal_eval(text)
            # A repair goes token by token, and would lose its place at "(3)" or at "'a' 'b'".
            if len(_TOKEN.findall(text)) == len(_TOKEN.findall(repr(value))):
                return value
        raise ValueError(f"it cannot be read as JSON: {error}") from None


def edited(old: Any, new: Tree | int | str) -> Any:
    """A copy of a value with edits made. A number keeps the type and spelling of the old one.

    >>> edited([12, 12.0, " 12.0", "[(3,  6, 'é')]"], {0: 7, 1: 7, 2: 7, 3: {0: {1: 7}}})
    [7, 7.0, ' 7.0', "[(3,  7, 'é')]"]
    """
    if isinstance(new, str):
        return new
    if not isinstance(new, dict):
        if isinstance(old, str):
            return re.sub("[-+]?[0-9]+", str(new), old, count=1)
        return type(old)(new) if isinstance(old, float) or hasattr(old, "dtype") else new
    if not new:
        return old
    if isinstance(old, str):
        return patch(old, {0: new})
    copy: Any = dict(old) if is_record(old) else getattr(old, "copy", lambda: [*old])()
    if hasattr(copy, "dtype") and copy.dtype.kind == "U":
        copy = copy.astype(object)  # A longer number would be cut to the array's width.
    for key, branch in new.items():
        copy[key] = edited(old.get(key) if is_record(old) else old[key], branch)
    return tuple(copy) if isinstance(old, tuple) else copy


def patch(text: str, trees: dict[int, Tree]) -> str:
    """The text with new values. ``trees`` has the edits of each value, by where it starts.

    >>> patch('{"a": [1,  "2"], "b": 1e3}', {0: {"a": {1: 7}}})
    '{"a": [1,  "7"], "b": 1e3}'
    """
    parts, done = [], 0
    for index, tree in trees.items():
        tokens = _TOKEN.finditer(text, index)
        for start, end, new in sorted(_replacements(next(tokens), tokens, tree)):
            parts += [text[done:start], new]
            done = end
    return "".join([*parts, text[done:]])


def _replacements(
    first: re.Match[str], tokens: Iterator[re.Match[str]], tree: Any
) -> list[tuple[int, int, str]]:
    """Take the tokens of the value that begins with ``first``, and say what changes in it."""
    if first[0] not in _STEP:
        new = edited(_literal(first[0]), tree)
        spelt = (
            repr(new) if first[0][0] == "'" else json.dumps(new, ensure_ascii=first[0].isascii())
        )
        return [(*first.span(), spelt)]
    found = {}  # Of two equal keys the parser keeps the last, and so does this dict.
    for key, token in enumerate(tokens):
        if _STEP.get(token[0]) == -1:
            break
        if first[0] == "{":
            key, token = _literal(token[0]), next(tokens)
        if key in tree:
            found[key] = _replacements(token, tokens, tree[key])
        else:
            depth = _STEP.get(token[0], 0)
            while depth:
                depth += _STEP.get(next(tokens)[0], 0)
    for key in tree.keys() - found.keys():  # A new key goes first, indented like the next.
        indent = first.string[first.end() : first.string.index('"', first.end())]
        member = f"{indent}{json.dumps(key)}: {json.dumps(tree[key])},{' ' * (not indent)}"
        found[key] = [(first.end(), first.end(), member)]
    return [each for replacements in found.values() for each in replacements]
