"""The text of rendered Markdown, by way of a map from the Markdown to its HTML.

markdown-it-py says which lines a block came from, and nothing about the tokens inside it. But
those come in order and use up the block's content, so a cursor can follow them. Whatever the
cursor calls a copy is compared with the source.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

from spanlib._internal.arguments import brief
from spanlib._internal.normalization import from_html
from spanlib._internal.normalization.pieces import Piece, as_parsed, assemble
from spanlib.mapping import OffsetMap
from spanlib.spans import SpanError

_DEEPEST = 100  # levels of nesting: the parser drops what lies deeper, without a word
_TAB_STOP = 4
#: What can be copied in one piece: it has nothing to escape, and no line break or indentation.
_STRETCH = re.compile(r'[^&<>"\s][^&<>"\n]*|.', re.DOTALL)

_Rule = Callable[[rules_inline.StateInline, bool], bool]


def text_of(source: str) -> tuple[str, OffsetMap]:
    """The text that an element holds, once the rendered Markdown is put into it."""
    prepared = as_parsed(source)
    markdown = prepared.text.replace("\0", "\ufffd")
    html, rendering = assemble(len(markdown), _Rendering(markdown).pieces)
    text, extraction = from_html.text_of(html, fragment=True)
    return text, prepared.map.then(rendering).then(extraction)


@cache
def _parser() -> Any:
    # Without text_join, an escape or an entity stays a token of its own.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).disable("text_join")
    for name, rule in [
        ("backticks", rules_inline.backtick),
        ("link", rules_inline.link),
        ("image", rules_inline.image),
        ("autolink", rules_inline.autolink),
        ("newline", rules_inline.newline),
        ("escape", rules_inline.escape),
    ]:
        parser.inline.ruler.at(name, _noting_the_end(rule))
    return parser


def _noting_the_end(rule: _Rule) -> _Rule:
    """The same rule, but the last token that it makes says where in the content it ended."""

    def noting(state: rules_inline.StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting


class _Rendering:
    """The HTML of a Markdown text, as ``pieces``. Text is copied, and tags are insertions."""

    def __init__(self, source: str) -> None:
        self.pieces: list[Piece] = []
        self._source = source
        self._lines = [line.span() for line in re.finditer("(?m)^.*$", source)]
        self._done = 0  # how far the pieces have come in the source
        self._tags: list[str] = []  # rendered since the last piece
        self._places: list[int] = []  # in the source, of each character of the block's content
        blocks = _parser().parse(source)
        for index in range(len(blocks)):
            self._block(blocks, index)
        self._write_tags(len(source))

    def _block(self, blocks: Sequence[Token], index: int) -> None:
        block = blocks[index]
        if block.nesting == 1 and block.level + 1 >= _DEEPEST:
            raise SpanError(f"The Markdown is nested {_DEEPEST} levels deep. Flatten it.")
        if block.type == "inline":
            self._places = self._locate(block, opener=blocks[index - 1].markup)
            self._inline(block.children or [], block.content)
        elif block.type == "html_block":
            self._places = self._locate(block)
            self._copy(block.content, 0, escape=False)
        elif block.type in ("fence", "code_block"):
            self._places = self._locate(block)
            html = _html(blocks, index)
            end = html.rindex("</code>")
            self._tags.append(html[: end - len(escapeHtml(block.content))])
            self._copy(block.content, 0)
            self._tags.append(html[end:])
        else:
            self._tags.append(_html(blocks, index))

    def _inline(self, tokens: Sequence[Token], content: str) -> None:
        at = 0
        for index, token in enumerate(tokens):
            end = token.meta.get("end", at + len(token.markup))
            if token.type == "link_open":
                end = at + 1
                self._tags.append(_html(tokens, index))
            elif index and (tokens[index - 1].type, tokens[index - 1].info) == (
                "link_open",
                "auto",
            ):
                end = tokens[index + 1].meta["end"] - 1
                self._decoded(token.content, content[at:end], at)  # "%20" is shown as a space
            elif token.type == "text_special":
                self._decoded(token.content, content[at:end], at)
            elif token.type in ("text", "html_inline"):
                end = at + len(token.content)
                self._copy(token.content, at, escape=token.type == "text")
            elif token.type == "code_inline":  # it has as much stripped from one end as the other
                self._code_span(content, (at + end - len(token.content)) // 2, len(token.content))
            elif token.type in ("softbreak", "hardbreak"):
                self._tags.append(_html(tokens, index).removesuffix("\n"))
                self._copy("\n", content.index("\n", at))
            else:
                self._tags.append(_html(tokens, index))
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


def _html(tokens: Sequence[Token], index: int) -> str:
    """One token, as the parser's own renderer writes it."""
    renderer = _parser().renderer
    render = renderer.rules.get(tokens[index].type, renderer.renderToken)
    return str(render(tokens, index, _parser().options, {}))


def _untraceable(text: str) -> SpanError:
    return SpanError(
        f"The text {brief(text)} cannot be traced to one place in the Markdown. "
        'Render it yourself, and use the "html" step on the result.'
    )
