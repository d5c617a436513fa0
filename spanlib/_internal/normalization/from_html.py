"""A page's text nodes, each traced to its place in the HTML.

JustHTML builds the tree as a browser does. It knows where each run of text starts, but forgets
that when it joins two runs into one node. ``_Parser`` keeps them apart, by way of methods that
are not public. So the version is pinned, and every run is read again from the source.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from justhtml import Text
from justhtml.core.entities import decode_entities_in_text
from justhtml.parser.context import FragmentContext
from justhtml.parser.engine import ParseEngine, compile_raw_engine_plan

from spanlib._internal.arguments import brief
from spanlib._internal.normalization.layout import lay_out
from spanlib._internal.normalization.pieces import Piece, as_parsed, assemble
from spanlib.mapping import OffsetMap
from spanlib.spans import SpanError

_LEFT_OUT = {"script", "style"}
#: In these elements ``&amp;`` is five characters.
RAW_TEXT = {"iframe", "noembed", "noframes", "noscript", "plaintext", "xmp"}
_REFERENCE = re.compile(r"&(?:#[xX][0-9a-fA-F]+|#[0-9]+|[A-Za-z][A-Za-z0-9]*);?")
_SPACE = " \t\n\f\r"
_TABLE_PARTS = {"table", "tbody", "thead", "tfoot", "tr", "colgroup"}
#: A NUL where a tag or a reference may be under way. Chromium and the parser read it differently.
_DISPUTED_NUL = re.compile(r"(?:<|&[#\w]*)\x00|\x00&#")
_TELLING_TAG = re.compile(r"<(?:!doctype|html|body|table|(/?t[dhr]))(?=[\s/>])", re.IGNORECASE)
_LITERAL = re.compile(r"[^&\x00]+")
#: A browser copies formatting tags that are left open or closed out of turn, and that work can grow
#: as the square of the page. A page may cause one copy for each character, and this many more.
_SPARE_COPIES = 10_000
_LEVELS_A_COPY = 8  # moving a copy past this many open elements takes as long as making one


class _Run(Text):
    """Text that stood in one place. The parser joins only nodes whose type is exactly Text."""

    def __init__(self, data: str, start: int | None) -> None:
        super().__init__(data)
        self.start = start


class _Parser(ParseEngine):
    """The parser, with its runs kept apart, and corrected or stopped where Chromium differs."""

    _last_start_tag_end = 0
    copies_left = 0

    def _new_text(self, data: str, source_pos: int | None = None) -> Text:
        return _Run(data, source_pos)

    def _parse_start_tag(self, pos: int, end: int) -> int:
        self._last_start_tag_end = super()._parse_start_tag(pos, end)
        return self._last_start_tag_end

    def _append_text(self, raw: str, source_pos: int | None = None) -> None:
        # A pre drops a newline that directly follows its tag, and the run starts after that.
        if self._ignore_lf and source_pos == self._last_start_tag_end:
            skipped = _newline_at(raw, 0)
            raw, source_pos = raw[skipped:], self._last_start_tag_end + skipped
        self._ignore_lf = False
        if not raw:
            return
        self._refuse_disputed(raw)
        if self._between_cells() and not (text := decode_entities_in_text(raw)).strip(_SPACE):
            self._append(self._current_parent(), _Run(text, source_pos))  # &#13; counts as space
        else:
            super()._append_text(raw, source_pos)

    def _reconstruct_active_formatting(self) -> None:
        depth = len(self._stack)
        super()._reconstruct_active_formatting()
        self._count_copies(sum(1 + len(node.attrs or ()) for node in self._stack[depth:]))

    def _clone_formatting_entry(self, entry: Any) -> Any:
        self._count_copies(1 + len(entry.attrs) + len(self._stack) // _LEVELS_A_COPY)
        return super()._clone_formatting_entry(entry)

    def _count_copies(self, count: int) -> None:
        self.copies_left -= count
        if self.copies_left < 0:
            raise SpanError(
                "The HTML leaves too many tags such as <font> or <b> open, and a browser repeats "
                "them all in every later block. Close them, or remove them."
            )

    def _refuse_disputed(self, raw: str) -> None:
        if raw in ("<", "</") and self._between_cells():
            raise _disputed("a stray < between the cells of a table", "Write it as &lt;.")
        in_body = self._fragment or self._body_explicit or self._body_mode_seen
        if in_body or self._body_has_content():
            return
        if decode_entities_in_text(raw.lstrip(_SPACE)).startswith(("\0", *_SPACE)):
            raise _disputed("a NUL or escaped white space before its body", "Put <body> first.")

    def _between_cells(self) -> bool:
        parent = self._current_parent()
        return parent.name in _TABLE_PARTS and parent.namespace == "html"

    def _accept_frameset(self) -> bool:
        if super()._accept_frameset():
            raise SpanError("The HTML is a frameset. Its text is in the frames: pass one of those.")
        return False


def text_of(source: str, *, fragment: bool = False, laid_out: bool = True) -> tuple[str, OffsetMap]:
    """The text of a whole page or, with ``fragment``, of HTML that is put into a ``div``.

    It is what a reader would copy or, unless ``laid_out``, the text nodes joined as they are.
    """
    prepared = as_parsed(source)
    opening = _missing_table(prepared.text) if laid_out and not fragment else ""
    html = opening + prepared.text
    root = _parse(html, fragment)
    runs, pieces = lay_out(root) if laid_out else (list(_text_nodes(root)), [])
    traced = [piece for run in runs for piece in _trace(html, run)]
    if opening:
        traced = [
            Piece(start - len(opening), end - len(opening), new) for start, end, new in traced
        ]
    text, mapping = assemble(len(prepared.text), traced)
    if laid_out:
        text, spacing = assemble(len(text), pieces)
        mapping = mapping.then(spacing)
    return text, prepared.map.then(mapping)


def _missing_table(html: str) -> str:
    """The tags that a piece cut out of a table lacks. Without them a parser joins its cells."""
    first = _TELLING_TAG.search(html)
    if not first or not first[1]:
        return ""
    return "<table><td>" if first[1].startswith("/") else "<table>"


def nodes_of(source: str) -> list[str]:
    """The text of each of a page's text nodes. Runs that are neighbours in the tree are one node.

    >>> nodes_of("<p>a</i>b<!-- -->c<b>d")
    ['ab', 'c', 'd']
    """
    runs = list(_text_nodes(_parse(as_parsed(source).text, fragment=False)))
    families = {id(run.parent): run.parent.children for run in runs}.values()
    neighbours = {(id(a), id(b)) for children in families for a, b in pairwise(children)}
    nodes: list[str] = []
    for previous, run in zip([None, *runs], runs, strict=False):
        joined = nodes.pop() if (id(previous), id(run)) in neighbours else ""
        nodes.append(joined + run.data)
    return nodes


def _parse(html: str, fragment: bool) -> Any:
    if "\0" in html and _DISPUTED_NUL.search(html):
        raise _disputed("a NUL beside a < or an &", "Check how the file was decoded.")
    parser = _Parser(
        html,
        fragment=fragment,
        fragment_context=FragmentContext("div") if fragment else None,
        plan=compile_raw_engine_plan(fragment, True),
        track_node_locations=True,
    )
    parser.copies_left = len(html) + _SPARE_COPIES
    return parser.parse()


def _text_nodes(root: Any) -> Iterator[Any]:
    """In document order. What a template holds is not among its children."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Text):
            if node.data:
                yield node
        elif node.name not in _LEFT_OUT:
            waiting.extend(reversed(node.children or ()))


def _trace(html: str, run: Any) -> Iterator[Piece]:
    """Read a run again from its start, and refuse it unless the source gives the same text."""
    at, data, parent = getattr(run, "start", None), run.data, run.parent
    if at is None:
        raise _untraceable(data)
    if parent.name == "textarea" and html[at - 1] == "&":
        at += max(_newline_at(html, at - 1) - 1, 0)  # the parser takes "&#10;" for one character
    in_html = parent.namespace in (None, "html")
    raw = parent.name in RAW_TEXT if in_html else html.endswith("<![CDATA[", 0, at)
    done = 0
    while done < len(data):
        if literal := _LITERAL.match(html, at, at + len(data) - done):
            piece = Piece(at, literal.end(), literal[0])
        elif html.startswith("\0", at):  # dropped in some places, and replaced in others
            piece = Piece(at, at + 1, "\ufffd" if data[done] == "\ufffd" else "")
        else:
            piece = Piece(at, at + 1, "&") if raw else _reference_at(html, at)
        if at >= len(html) or not data.startswith(piece.text, done):
            raise _untraceable(data)
        yield piece
        at, done = piece.end, done + len(piece.text)


def _reference_at(html: str, at: int) -> Piece:
    """The character reference that an ampersand starts, or else the ampersand alone."""
    found = _REFERENCE.match(html, at)
    if not found or (text := decode_entities_in_text(found[0])) == found[0]:
        return Piece(at, at + 1, "&")
    # A few names need no semicolon: in "&notit;" the reference is "&not".
    unused = len(text) - 1 if found[0].endswith(text[1:]) else 0
    return Piece(at, found.end() - unused, text[: len(text) - unused])


def _newline_at(html: str, at: int) -> int:
    """The length of the newline here, however it is written, or 0."""
    if html.startswith("&", at) and (reference := _reference_at(html, at)).text == "\n":
        return reference.end - at
    return 1 if html.startswith("\n", at) else 0


def _untraceable(text: str) -> SpanError:
    return SpanError(
        f"The text {brief(text)} cannot be traced to one place in the HTML. A browser may "
        "copy it, as it does into a selectedcontent element. Pass the page without that element."
    )


def _disputed(what: str, advice: str) -> SpanError:
    return SpanError(f"The HTML has {what}, so its text in a browser is uncertain. {advice}")
