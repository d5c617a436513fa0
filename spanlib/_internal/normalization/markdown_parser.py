"""markdown-it-py, set up to read GitHub's Markdown and to say where its tokens were."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_core, rules_inline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def, footnote_ref

from spanlib.spans import SpanError

_DEEPEST = 100  # levels of nesting: the parser drops what lies deeper, without a word
_LONGEST_PARAGRAPH = 250_000  # the parser copies the rest of a paragraph at each & and <
#: On some texts the parser's work grows as their square. These allow many times what real
#: documents need, for each character, and the spare characters keep a short text from a refusal.
_STEPS_A_CHARACTER = 4
_REREADS_A_CHARACTER = 100
_SPARE_CHARACTERS = 10_000
_DEFINITION = re.compile(r"\[[^\]\n]+\]:")

_Rule = Callable[[rules_inline.StateInline, bool], bool]


def parse(source: str) -> list[Token]:
    """The blocks of a text. Each inline block has its own tokens as children."""
    return list(_parser().parse(source, {"steps": 0}))


def html_of(tokens: Sequence[Token], index: int) -> str:
    """One token, as the parser's own renderer writes it."""
    renderer = _parser().renderer
    render = renderer.rules.get(tokens[index].type, renderer.renderToken)
    return str(render(tokens, index, _parser().options, {}))


@cache
def _parser() -> Any:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    # Without text_join, an escape or an entity stays a token of its own.
    # fragments_join needs memory as the square of the number of unmatched * and _.
    parser.disable(["text_join", "fragments_join"])
    ends_a_paragraph: Any = {"alt": ["paragraph", "reference"]}
    parser.block.ruler.at("table", _table, ends_a_paragraph)
    parser.block.ruler.before("reference", "footnote_def", footnote_def, ends_a_paragraph)
    parser.block.ruler.push("next_definition", _next_definition, {"alt": ["reference"]})
    every_chain: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    parser.block.ruler.before("table", "count_step", _count_step, every_chain)
    parser.core.ruler.before("inline", "check_blocks", _check_blocks)
    parser.inline.ruler.after("image", "footnote_ref", _noting_the_end(footnote_ref))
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


def _table(state: rules_block.StateBlock, first: int, stop: int, silent: bool) -> bool:
    """The parser's rule, but each row says where it starts, after any list or quote markers."""
    if state.bMarks[stop - 1] + state.tShift[stop - 1] >= len(state.src):
        stop -= 1  # the rule would read past the end of a last line that holds only ">"
    count = len(state.tokens)
    matched = rules_block.table(state, first, stop, silent)
    for token in state.tokens[count:]:
        if token.type == "tr_open" and token.map:
            token.meta["start"] = state.bMarks[token.map[0]] + state.tShift[token.map[0]]
    return matched


def _next_definition(state: rules_block.StateBlock, line: int, _: int, silent: bool) -> bool:
    """End a link's definition at the next one, or each would be read to the end of the list."""
    return silent and bool(_DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line]))


def _count_step(state: rules_block.StateBlock, *_: object) -> bool:
    """A rule that never matches. The parser tries it each time that it looks at a line."""
    state.env["steps"] += 1
    allowed = _STEPS_A_CHARACTER * (len(state.src) + _SPARE_CHARACTERS)
    if state.env["steps"] + len(state.tokens) > allowed:
        raise _too_slow("a wide table of short rows, or a long run of tangled lines")
    return False


def _check_blocks(state: rules_core.StateCore) -> None:
    """Refuse what the parser would lose or labour over, before it reads inside the blocks."""
    rereads = 0
    for block in state.tokens:
        if block.nesting == 1 and block.level + 1 >= _DEEPEST:
            raise SpanError(f"The Markdown is nested {_DEEPEST} levels deep. Flatten it.")
        if block.type == "inline":
            if len(block.content) > _LONGEST_PARAGRAPH:
                raise _too_slow(f"a paragraph of more than {_LONGEST_PARAGRAPH:,} characters")
            rereads += _openers(block.content) * len(block.content)
    if rereads > _REREADS_A_CHARACTER * (len(state.src) + _SPARE_CHARACTERS):
        raise _too_slow("a paragraph with over a hundred unclosed [, or of <! and <?")


def _openers(paragraph: str) -> int:
    """How many marks may each send the parser to the paragraph's end, in search of a partner."""
    depth = deepest = 0
    for mark in re.findall(r"\\.|[\[\]]", paragraph):
        depth = max(depth + (mark == "[") - (mark == "]"), 0)
        deepest = max(deepest, depth)
    return deepest + paragraph.count("<!") + paragraph.count("<?")


def _too_slow(cause: str) -> SpanError:
    return SpanError(
        f"The Markdown would take too long to read, because it has {cause}. "
        "Break that part up with blank lines, or put it in a code block."
    )


def _noting_the_end(rule: _Rule) -> _Rule:
    """The same rule, but the last token that it makes says where in the content it ended."""

    def noting(state: rules_inline.StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting
