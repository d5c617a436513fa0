"""The text of rendered Markdown, by way of a map from the Markdown to its HTML.

markdown-it-py says which lines a block came from, and nothing about the tokens inside it. But
those come in order and use up the block's content, so a cursor can follow them. Whatever the
cursor calls a copy is compared with the source.
"""

import re
from collections.abc import Sequence

from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from spanlib._internal.arguments import brief
from spanlib._internal.normalization import from_html
from spanlib._internal.normalization.layout import ROLES
from spanlib._internal.normalization.markdown_parser import html_of, parse
from spanlib._internal.normalization.pieces import Piece, as_parsed, assemble
from spanlib.mapping import OffsetMap
from spanlib.revisions import Revision
from spanlib.spans import SpanError

_TAB_STOP = 4
#: What can be copied in one piece: it has nothing to escape, and no line break or indentation.
_STRETCH = re.compile(r'[^&<>"|\s][^&<>"|\n]*|.', re.DOTALL)
#: YAML or TOML at the top. It opens with a key, which tells it from a rule above a heading.
_FRONT_MATTER = re.compile(
    r"""\A(---|\+\+\+)[ \t]*\n
        (?:(?:(?:\#.*)?\n)*+ (?:["']?\w[\w. -]*["']?[:=]|\[[\w.]+\]$) (?:.*\n)+?)?
        (?:\1|\.\.\.)[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*)", re.IGNORECASE)
#: What follows one of these tags is no longer read as HTML. GitHub shows most of them as text.
_RAW_TEXT = {*from_html.RAW_TEXT, "script", "style", "textarea", "title"}


def text_of(source: str, *, laid_out: bool = True) -> tuple[str, OffsetMap]:
    """The text of an element that the rendered Markdown is put into, as from_html gives it."""
    prepared = as_parsed(source)
    body = Revision.by_pattern(prepared.text, _FRONT_MATTER, "")
    markdown = body.text.replace("\0", "\ufffd")
    html, rendering = assemble(len(markdown), _Rendering(markdown).pieces)
    text, extraction = from_html.text_of(html, fragment=True, laid_out=laid_out)
    return text, prepared.map.then(body.map).then(rendering).then(extraction)


class _Rendering:
    """The HTML of a Markdown text, as ``pieces``. Text is copied, and tags are insertions."""

    def __init__(self, source: str) -> None:
        self.pieces: list[Piece] = []
        self._source = source
        self._lines = [line.span() for line in re.finditer("(?m)^.*$", source)]
        self._done = 0  # how far the pieces have come in the source
        self._tags: list[str] = []  # rendered since the last piece
        self._places: list[int] = []  # in the source, of each character of the block's content
        self._in_row = 0  # in the source, the end of a table's last cell
        blocks = parse(source)
        for index in range(len(blocks)):
            self._block(blocks, index)
        self._write_tags(len(source))

    def _block(self, blocks: Sequence[Token], index: int) -> None:
        block = blocks[index]
        if block.type == "tr_open":
            self._in_row = block.meta["start"]
        if block.type == "inline":
            opener = blocks[index - 1]
            is_cell = opener.tag in ("td", "th")
            self._places = (
                self._locate_cell(block) if is_cell else self._locate(block, opener.markup)
            )
            self._inline(block.children or [], block.content)
        elif block.type == "html_block":
            self._places = self._locate(block)
            self._raw_html(block.content, 0, closed=_closed_in(block.content))
        elif block.type == "footnote_reference_open":
            self._open_footnote(block, first=blocks[index + 1])
        elif block.type == "footnote_reference_close":
            self._tags.append("</div>")
        elif block.type in ("fence", "code_block"):
            self._places = self._locate(block)
            html = html_of(blocks, index)
            end = html.rindex("</code>")
            self._tags.append(html[: end - len(escapeHtml(block.content))])
            self._copy(block.content, 0)
            self._tags.append(html[end:])
        else:
            self._tags.append(html_of(blocks, index))

    def _inline(self, tokens: Sequence[Token], content: str) -> None:
        at = 0
        tags = "".join(token.content for token in tokens if token.type == "html_inline")
        closed = _closed_in(tags) - _RAW_TEXT  # in a sentence, such tags are being talked about
        for index, token in enumerate(tokens):
            end = token.meta.get("end", at + len(token.markup))
            if token.type == "link_open":
                end = at + 1
                self._tags.append("<a>")  # no address: a long one may be used many times
            elif index and (tokens[index - 1].type, tokens[index - 1].info) == (
                "link_open",
                "auto",
            ):
                end = tokens[index + 1].meta["end"] - 1
                self._decoded(token.content, content[at:end], at)  # "%20" is shown as a space
            elif token.type == "text_special":
                self._decoded(token.content, content[at:end], at)
            elif token.type == "text":
                end = at + len(token.content)
                self._copy(token.content, at)
            elif token.type == "html_inline":
                end = at + len(token.content)
                self._raw_html(token.content, at, closed)
            elif token.type == "image":
                self._tags.append("<img>")
            elif token.type == "footnote_ref":
                self._footnote_mark(content[at:end], at)
            elif token.type == "code_inline":  # it has as much stripped from one end as the other
                self._code_span(content, (at + end - len(token.content)) // 2, len(token.content))
            elif token.type in ("softbreak", "hardbreak"):
                self._tags.append(html_of(tokens, index).removesuffix("\n"))
                self._copy("\n", content.index("\n", at))
            else:
                self._tags.append(html_of(tokens, index))
            at = end

    def _locate(self, block: Token, opener: str = "") -> list[int]:
        """A block's content is the ends of its lines, without their markers and indentation."""
        first, stop = block.map or (0, 0)
        if opener.startswith("#"):  # this kind of heading may end with more markers
            after = self._source.index(opener, self._lines[first][0]) + len(opener)
            start = self._source.index(block.content, after)
            return list(range(start, start + len(block.content)))
        # The parser strips a paragraph, which can take a whole line of U+00A0 from its top.
        numbers = iter(range(first + 1 if block.type == "fence" else first, stop))
        places: list[int] = []
        for line in re.findall(r"[^\n]*\n|[^\n]+", block.content):
            stripped = block.type == "inline" and not line.endswith("\n")
            tries = (self._locate_line(line, number, stripped) for number in numbers)
            if not (found := next(filter(None, tries), None)):
                raise _untraceable(line)
            places += found
        return places

    def _locate_cell(self, cell: Token) -> list[int]:
        """A cell's content comes next in its row, where each of its bars has a backslash."""
        written = cell.content.replace("|", "\\|")
        start = self._source.index(written, self._in_row)
        self._in_row = start + len(written)
        return [start + n for n in range(len(written)) if not written.startswith("\\|", n)]

    def _locate_line(self, line: str, number: int, stripped: bool) -> list[int]:
        """The places of a line of content, if the source's line of that number ends with it."""
        start, end = self._lines[number]
        text = line.rstrip() if stripped else line.removesuffix("\n")
        if stripped:
            end = start + len(self._source[start:end].rstrip())
        for spaces in range(_TAB_STOP):  # what is left of a tab comes as spaces
            if text.startswith(" " * spaces) and self._source.endswith(text[spaces:], start, end):
                at = end - len(text) + spaces
                return [*[at - 1] * spaces, *range(at, at + len(line) - spaces)]
        return []

    def _raw_html(self, html: str, at: int, closed: set[str]) -> None:
        """Copy HTML. A tag that would swallow the rest of the document is shown as text."""
        done = 0
        for tag in _TAG.finditer(html):
            name = tag[2].lower()
            swallows = name in _RAW_TEXT or ROLES.get(name) == "none" or name == "dialog"
            if name == "plaintext" or (swallows and name not in closed):
                self._copy(html[done : tag.start()], at + done, escape=False)
                self._copy("<", at + tag.start())
                done = tag.start() + 1
        self._copy(html[done:], at + done, escape=False)

    def _open_footnote(self, note: Token, first: Token) -> None:
        """A footnote stays where it was written, and its mark starts its first paragraph."""
        written = f"[^{note.meta['label']}]"
        start = self._source.index(written, self._lines[(note.map or [0])[0]][0])
        self._places = list(range(start, start + len(written)))
        self._tags.append("<div><p>")
        self._footnote_mark(written, 0)
        self._tags.append(" ")
        first.hidden = first.type == "paragraph_open"

    def _footnote_mark(self, written: str, at: int) -> None:
        """``[^1]`` is shown as ``[1]``."""
        self._copy("[", at)
        self._copy(written[2:], at + 2)

    def _code_span(self, content: str, start: int, length: int) -> None:
        self._tags.append("<code>")
        for line in re.findall(r"[^\n]+|\n", content[start : start + length]):
            self._copy(line.replace("\n", " "), start)
            start += len(line)
        self._tags.append("</code>")

    def _decoded(self, text: str, written: str, at: int) -> None:
        if text == written:
            self._copy(text, at)
        else:
            self._write(self._places[at], self._places[at + len(written) - 1] + 1, escapeHtml(text))

    def _copy(self, text: str, at: int, *, escape: bool = True) -> None:
        """Write text that stands, one for one, at this place in the block's content."""
        for stretch in _STRETCH.finditer(text):
            place, part = self._places[at + stretch.start()], stretch[0]
            if not part.isspace() and not self._source.startswith(part, place):
                raise _untraceable(text)
            self._write(place, place + len(part), escapeHtml(part) if escape else part)

    def _write(self, start: int, end: int, html: str) -> None:
        start, end = min(start, len(self._source)), min(end, len(self._source))
        self._write_tags(start)
        if start < self._done:  # another space from the same tab
            last = self.pieces.pop()
            start, html = last.start, last.text + html
        self.pieces.append(Piece(start, end, html))
        self._done = end

    def _write_tags(self, stop: int) -> None:
        """A line break between tags is text. It leads back to one in the source, if any is left."""
        for part in re.findall(r"[^\n]+|\n", "".join(self._tags)):
            place = self._source.find("\n", self._done, stop) if part == "\n" else -1
            if place < 0:
                self.pieces.append(Piece(self._done, self._done, part))
            else:
                self.pieces.append(Piece(place, place + 1, part))
                self._done = place + 1
        self._tags.clear()


def _closed_in(html: str) -> set[str]:
    """The elements whose last tag in this HTML is an end tag."""
    last_tags = {name.lower(): slash for slash, name in _TAG.findall(html)}
    return {name for name, slash in last_tags.items() if slash}


def _untraceable(text: str) -> SpanError:
    return SpanError(
        f"The text {brief(text)} cannot be traced to one place in the Markdown. "
        'Render it yourself, and use the "html" step on the result.'
    )
