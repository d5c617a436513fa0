"""What people usually call a text, a span's edges and its quote, and the names that a user gives.

The usual names are compared folded, so ``start_char``, ``startChar`` and ``Start Char`` are one.
"""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from spanlib._internal.arguments import brief, check_choice
from spanlib.spans import SpanError


class Fields(NamedTuple):
    """The name that the user gave for each role, if any."""

    records: str = ""
    text: str = ""
    spans: str = ""
    start: str = ""
    end: str = ""
    length: str = ""
    quote: str = ""

    @property
    def parts(self) -> dict[str, str]:
        """The names that begin at a span, by their roles."""
        return {role: name for role in (*EDGES, "quote") if (name := getattr(self, role))}


EDGES = ("start", "end", "length")
#: Stands for the field of a span that is its own record.
ROW = ""

#: Where no quote decides between these, the earlier one is the text.
TEXTS = (
    *("text", "context", "fulltext", "sourcetext", "sentence", "passage", "paragraph", "content"),
    *("document", "utterance", "body", "raw", "data", "source"),
)
#: These hold nothing but spans.
ONLY_SPANS = {"spans", "ents"}
#: Where spans usually are. Most of these may also hold labels of the whole text.
SPANS = ONLY_SPANS | {"entities", "label", "labels", "annotations", "answers", "plausibleanswers"}
SPANS |= {"mentions", "entitymentions", "namedentities", "span", "answer", "entity", "annotation"}
#: These have offsets too, but they cut up the text and mark nothing in it.
SEGMENTS = {"tokens", "words", "sents", "sentences"}

_SPAN = "answer|span|entity|ent|mention"
_QUOTE = re.compile(
    f"({_SPAN}|covered|matched|selected)?(text|quote|word|mention|surface(form)?)|entityvalue"
)
# These hold the quote in some files, and a label in others.
_QUOTE_OR_LABEL = {"value", "entity", "name", "answer", "span", "term", "phrase", "match", "token"}
_FILLER = "(?:char(?:acter)?s?|offsets?|index|idx|pos(?:ition)?|exclusive){0,3}"
_EDGE = re.compile(f"(?:{_SPAN}|(.*?)){_FILLER}(start|begin|offset|end|stop|length|len){_FILLER}")
_ROLE_OF = {"start": "start", "begin": "start", "offset": "start", "end": "end", "stop": "end"}
_POSITION_WORDS = {"start", "begin", "end", "stop", "offset", "offsets", "position", "positions"}
_POSITION_WORDS |= {"span", "spans", "range", "indices", "line", "col", "column", "pos"}
_NO_PLACE = {"time", "date", "id", "ms", "tag", "tags"}


@lru_cache(maxsize=4096)
def fold(key: object) -> str:
    return re.sub(r"[\W_]", "", str(key)).lower()


@lru_cache(maxsize=4096)
def text_rank(key: object) -> int:
    """More for a more usual name of a text, and 0 for any other."""
    return len(TEXTS) - TEXTS.index(fold(key)) if fold(key) in TEXTS else 0


def is_text(key: object) -> bool:
    """Whether it is a usual name for a text. Two of those may also say where it came from."""
    return bool(text_rank(key)) and fold(key) not in ("data", "source")


def is_quote(key: object) -> bool:
    return bool(_QUOTE.fullmatch(fold(key)))


def may_be_quote(key: object) -> bool:
    return fold(key) in _QUOTE_OR_LABEL


def is_usual(key: object) -> bool:
    name = fold(key)
    return name in TEXTS or name in SPANS or is_quote(name) or bool(edge_of(name))


@lru_cache(maxsize=4096)
def is_position(key: object) -> bool:
    """Whether a name suggests a place in a text, in a spelling that is understood or not."""
    words = {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", str(key))}
    counts_tokens = "token" in words and words <= {"token", "start", "begin", "end", "spans"}
    return bool(words & _POSITION_WORDS and not words & _NO_PLACE and not counts_tokens)


def edge_of(key: object) -> tuple[str, str] | None:
    """The prefix of an edge's name, and its role: ``("head", "start")`` for ``head_begin``."""
    match = _EDGE.fullmatch(fold(key))
    return (match[1] or "", _ROLE_OF.get(match[2], "length")) if match else None


class SpanKeys(NamedTuple):
    """The keys under which an object holds one span."""

    start: Any
    end: Any
    length: Any
    quote: Any
    #: The keys of the start, and of the end or length, each with its role.
    edges: dict[Any, str]
    #: Further keys that seem to hold positions, each with the edge that it may repeat.
    others: dict[Any, str | None]
    #: Each role with its field, for the report.
    fields: tuple[tuple[str, str], ...]


@lru_cache(maxsize=1024)
def span_keys(keys: tuple[Any, ...], named: Fields, field: str, quote: Any) -> list[SpanKeys]:
    """The spans in an object with these keys. ``quote`` is the key to take if no name says which.

    A list has the keys 0, 1 and so on.

    >>> found = span_keys(("A", "A-offset", "B", "B-offset"), Fields(), ROW, None)
    >>> [(each.start, each.quote) for each in found]
    [('A-offset', 'A'), ('B-offset', 'B')]
    """
    spelt = {str(key): key for key in keys}
    given = {role: spelt.get(name, name) for role, name in named.parts.items()}
    groups, found = _edge_groups(keys, given), []
    taken = {*given.values(), *(key for group in groups.values() for key in group)}
    for prefix, group in groups.items():
        roles = {role: key for key, role in reversed(group.items()) if key not in given.values()}
        roles = {"start": "start"} | roles | {role: given[role] for role in EDGES if role in given}
        if "end" in roles and "length" in roles:
            del roles["end" if "length" in given and "end" not in given else "length"]
        edges = {roles[role]: role for role in EDGES if role in roles}
        usual = _usual_quotes(keys, prefix, field)
        # Under a name such as "head_start", an edge counts only beside a quote of that name.
        if prefix and "start" not in given and not (usual and given.get("quote") in (None, *usual)):
            continue
        key = given.get("quote", usual[0] if usual else quote)
        others = dict.fromkeys(k for k in keys if is_position(k) and k not in (*taken, key))
        others |= {copy: role for copy, role in group.items() if copy not in edges}
        fields = [(role, str(k)) for k, role in (*edges.items(), (key, "quote")) if k in keys]
        fields[:0] = [("spans", field)] * (field != ROW)
        start, end, length = map(roles.get, EDGES)
        found.append(SpanKeys(start, end, length, key, edges, others, tuple(fields)))
    return found


def _edge_groups(keys: tuple[Any, ...], given: dict[str, Any]) -> dict[str, dict[Any, str]]:
    """For the prefix of each span, such as "head" in "head_start": its keys, with their roles."""
    groups: dict[str, dict[Any, str]] = {"": {0: "start", 1: "end"} if keys[:1] == (0,) else {}}
    # Beside a "start_char", a plain "start" counts tokens. Beside a "start", "offset" is a base.
    for key in sorted(keys, key=lambda k: ("char" not in fold(k), fold(k) == "offset")):
        if edge := edge_of(key):
            groups.setdefault(edge[0], {})[key] = edge[1]
    if "start" in given:
        prefix = (edge_of(given["start"]) or ("",))[0]
        return {prefix: groups.get(prefix, {})} if given["start"] in keys else {}
    if {"start", "end"} & {*groups[""].values()}:
        return {"": groups[""]}
    return {prefix: group for prefix, group in groups.items() if "start" in group.values()}


def _usual_quotes(keys: tuple[Any, ...], prefix: str, field: str) -> list[Any]:
    """The keys that are the quote by their names, the likeliest first."""
    if prefix:
        return [key for key in keys if fold(key) in (prefix, f"{prefix}text", f"{prefix}word")]
    # A row's "text" may be its text.
    quotes = (key for key in keys if is_quote(key) and (field != ROW or fold(key) != "text"))
    return sorted(quotes, key=lambda key: fold(key) not in ("text", "quote"))


@lru_cache(maxsize=64)
def with_defaults(named: Fields, defaults: Fields) -> Fields:
    """A tool's names for the roles left out. Those for the edges hold only for its own spans."""
    if named.spans:
        defaults = defaults._replace(start="", end="")
    return Fields(*(name or default for name, default in zip(named, defaults, strict=True)))


def check_fields(fields: object) -> dict[str, str]:
    """The roles that a user has named, once they are found to be roles and names."""
    if fields is None:
        return {}
    if not isinstance(fields, Mapping):
        raise SpanError(f'fields is {brief(fields)}. Pass a dict, such as {{"text": "body"}}.')
    for role, name in fields.items():
        check_choice(role, Fields._fields, "The field's role")
        if type(name) not in (str, int) or name == "":
            raise SpanError(f"The {role} field is {brief(name)}. Name a column or a dotted path.")
    edges = [str(fields[role]) for role in EDGES if role in fields]
    if len(set(edges)) < len(edges):
        raise SpanError("One field is named for two of start, end and length. Name one for each.")
    return {role: str(name) for role, name in fields.items()}


def made_relative(named: dict[str, str], columns: Container[str]) -> Fields:
    """Let a path begin at the record, or at what holds it. A column's name is never split.

    >>> made_relative({"text": "docs.body", "start": "docs.marks.from"}, ())[:4]
    ('docs', 'body', 'marks', 'from')
    """

    def parent(role: str) -> list[str]:
        return [] if named[role] in columns else named[role].split(".")[:-1]

    named = dict(named)
    parts = [role for role in EDGES if role in named] or ["quote"] * ("quote" in named)
    named.setdefault("spans", _shared([parent(role) for role in parts]))
    if "text" in named:
        named.setdefault("records", _shared([parent("text"), named["spans"].split(".")]))
    for outer, inner in (("spans", (*EDGES, "quote")), ("records", Fields._fields[1:])):
        for role in named.keys() & inner if named.get(outer) else ():
            named[role] = named[role].removeprefix(f"{named[outer]}.")
    if named["spans"] == named.get("records"):  # Each record is its own span.
        del named["spans"]
    return Fields(**named)


def _shared(paths: list[list[str]]) -> str:
    alike = takewhile(lambda steps: len(set(steps)) == 1, zip(*paths, strict=False))
    return ".".join(steps[0] for steps in alike)
