"""Lesson 19: the ways in which a sealed system can count. Each fault is one row of the table.

A new row changes which case each number gives, and a test holds those.
"""

import html
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from wcwidth import iter_graphemes

Edit = tuple[int, int, str]  # a part of the text, and what is counted in its place
Edits = Callable[[str], Iterable[Edit]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Fault:
    """A system counts in a copy of the text, made by ``edits``, and then adds ``shift``."""

    key: str
    kind: Literal["shift", "unit", "letters", "lines", "spaces", "markup"]
    lesson: str | None  # the slug of the lesson that teaches it
    cause: str  # as it is offered to the reader
    shortest_way: str
    rule: str  # how to count the text `before` a position, exactly as the system does
    edits: Edits = lambda _text: ()
    shift: tuple[int, int] = (0, 0)
    smallest: str = "a"  # no shorter text shows the fault
    pieces: Sequence[str] = ()  # bits of text that show it, for probes and for checking a repair
    phrases: Sequence[str] = ()  # the same, as people write them, for reports
    opens_the_text: bool = False  # it shows only at the very start
    source: str  # a public thread about such a bug, on github.com


def replacing(pattern: str, new: str | Callable[[str], str]) -> Edits:
    def edits(text: str) -> Iterator[Edit]:
        for match in re.finditer(pattern, text):
            copy = new if isinstance(new, str) else new(match[0])
            if copy != match[0]:
                yield match.start(), match.end(), copy

    return edits


def replacing_graphemes(new: Callable[[str], str]) -> Edits:
    def edits(text: str) -> Iterator[Edit]:
        start = 0
        for grapheme in iter_graphemes(text):
            if (copy := new(grapheme)) != grapheme:
                yield start, start + len(grapheme), copy
            start += len(grapheme)

    return edits


def expand_tabs(text: str) -> Iterator[Edit]:
    column = 0
    for position, char in enumerate(text):
        width = 8 - column % 8 if char == "\t" else 1
        column = 0 if char in "\r\n" else column + width
        if char == "\t":
            yield position, position + 1, " " * width


def cells(char: str) -> str:
    if unicodedata.category(char) == "Mn":
        return ""
    return char * (2 if unicodedata.east_asian_width(char) in ("W", "F") else 1)


@cache
def prefix_of(length: int) -> Fault:
    return Fault(
        key="prefix",
        kind="shift",
        lesson="04-chunk-citations",
        cause=f"Both numbers are {length} too high. (Perhaps it puts some text before yours.)",
        shortest_way=f"Try plain text. Both numbers are {length} too high, wherever you select.",
        rule=f"Add {length} to the count.",
        shift=(length, length),
        source="vllm-project/vllm/pull/54692",
    )


NOT_ASCII = r"[^\x00-\x7f]"
LETTER = r"[^\W\d_]"

# Of two faults, the earlier one here acts first: a text is cleaned, and then it is counted.
_TABLE = [
    Fault(
        key="hyphens",
        kind="lines",
        lesson="15-pdf-text",
        cause="A hyphen and a line break are not counted, if they are between two letters.",
        shortest_way="Try `a-\\nb`, then `a\\nb` and `a-b`. Only the first fails: it takes both "
        "the hyphen and the line break.",
        rule="Leave out each `-\\n` that has a letter on both sides.",
        edits=replacing(f"(?<={LETTER})-\n(?={LETTER})", ""),
        smallest="a-\nb",
        pieces=["co-\nop", "é-\nz", "a-b", "1-\n2", "a -\nb"],
        phrases=["See be-\nlow. ", "Im-\nportant: ", "Re-\nminder: "],
        source="mozilla/pdf.js/issues/19120",
    ),
    Fault(
        key="tags",
        kind="markup",
        lesson="14-markup",
        cause="HTML tags, such as `<b>`, are not counted.",
        shortest_way="Try `<b>x` and `<em>x`. The numbers are too low by the length of the tag.",
        rule="Leave out each tag: from a `<` or `</` with a letter after it, to the next `>`.",
        edits=replacing("</?[A-Za-z][^<>]*>", ""),
        smallest="<b>",
        pieces=["<b>", "</em>", '<a href="x">', "1 < 2 > 0"],
        phrases=["<b>Hi</b> ", "FYI<br> ", "<i>Re:</i> "],
        source="HumanSignal/label-studio/issues/4843",
    ),
    Fault(
        key="entities",
        kind="markup",
        lesson="14-markup",
        cause="Every HTML entity, such as `&amp;` or `&#39;`, counts as one.",
        shortest_way="Try `&amp;x`, which is 4 too low. Then try `&x`, which is right.",
        rule="Replace each entity, from its `&` to its `;`, as `html.unescape` does.",
        edits=replacing(r"&#?[A-Za-z0-9]{1,8};", html.unescape),
        smallest="&lt;",
        pieces=["&amp;", "&lt;", "&#39;", "&eacute;"],
        phrases=["Q&amp;A: ", "It&#39;s me. ", "Hi,&nbsp;all. "],
        source="Yoast/wordpress-seo/pull/20595",
    ),
    Fault(
        key="colours",
        kind="markup",
        lesson=None,
        cause="A terminal's colour codes, such as `\\x1b[31m`, are not counted.",
        shortest_way="Put one colour code before a letter. The numbers are too low by the length "
        "of the code. A terminal obeys such a code and does not show it.",
        rule="Leave out each code: `\\x1b[`, then any digits and semicolons, then `m`.",
        edits=replacing(r"\x1b\[[0-9;]*m", ""),
        smallest="\x1b[m",
        pieces=["\x1b[31m", "\x1b[0m", "\x1b[1;32m", "[2m"],
        phrases=["\x1b[1mHi\x1b[m ", "\x1b[32mOK ", "\x1b[0mNote: "],
        source="charmbracelet/bubbles/pull/1050",
    ),
    Fault(
        key="bom",
        kind="spaces",
        lesson="06-lines-and-newlines",
        cause="An invisible first character, `\\ufeff`, is not counted. (It is a byte order mark.)",
        shortest_way="Plain text is right, so the error of 1 is not always there. Delete the "
        "report's invisible first character, and the error goes.",
        rule="Leave out `\\ufeff` if it is the first character. Anywhere else, it counts.",
        edits=replacing(r"\A\ufeff", ""),
        smallest="\ufeff",
        pieces=["\ufeff"],
        phrases=["\ufeffHello. ", "\ufeffNote: "],
        opens_the_text=True,
        source="rubocop/rubocop/pull/2746",
    ),
    Fault(
        key="trimmed",
        kind="spaces",
        lesson="07-normalization",
        cause="Spaces, tabs and line breaks at the start of the text are not counted.",
        shortest_way="Put two spaces before a word, and then between two words. Only the first "
        "text fails.",
        rule="Leave out the white space at the start, as `lstrip()` does.",
        edits=replacing(r"\A\s+", ""),
        smallest=" ",
        pieces=[" ", "\n ", "   "],
        phrases=["  Hello. ", "\n Note: ", "   FYI: "],
        opens_the_text=True,
        source="asahi417/tner/issues/23",
    ),
    Fault(
        key="collapsed",
        kind="spaces",
        lesson="07-normalization",
        cause="Several spaces, tabs or line breaks in a row count as one.",
        shortest_way="Put two spaces between two letters, and then three. Every space after the "
        "first is lost.",
        rule='`re.sub(r"\\s+", " ", before)` makes the copy. It replaces white space of any length '
        "with one space, at the start and the end of the text too.",
        edits=replacing(r"\s+", " "),
        smallest="  ",
        pieces=["a  ", "a \t ", "a\n\n", "a\xa0 "],
        phrases=["Hi.  Me again.  ", "Note:   ", "Hello, \n "],
        source="asahi417/tner/issues/23",
    ),
    Fault(
        key="crlf",
        kind="lines",
        lesson="06-lines-and-newlines",
        cause="A Windows line end, CR and then LF, counts as one.",
        shortest_way="Try `a\\r\\nx`, which is 1 too low. `a\\nx` is right, and so are two spaces.",
        rule="Make a copy with `before.replace`, in which each `\\r\\n` is only `\\n`.",
        edits=replacing("\r\n", "\n"),
        smallest="\r\n",
        pieces=["a\r\n", "a\r\n\r\n", "a\r"],
        phrases=["Hi,\r\n\r\n", "Hello,\r\n", "To do:\r\n"],
        source="nlplab/brat/issues/853",
    ),
    Fault(
        key="no-breaks",
        kind="lines",
        lesson="06-lines-and-newlines",
        cause="Line breaks are not counted at all.",
        shortest_way="Try `a\\nx`, which is 1 too low, and `a\\r\\nx`, which is 2 too low.",
        rule="Leave out every `\\r` and every `\\n`.",
        edits=replacing("[\r\n]", ""),
        smallest="\n",
        pieces=["a\n"],
        phrases=["Hi,\nall.\n", "Hello,\n", "Notes\n"],
        source="proycon/folia/issues/52",
    ),
    Fault(
        key="pictures",
        kind="lines",
        lesson=None,
        cause="An empty line counts 1 extra. (The editor shows a photo on that line, and gives "
        "the photo a position.)",
        shortest_way="`a\\nx` is right, and `a\\n\\nx` is 1 too high. So the system counts "
        "something on the empty line that your text does not have.",
        rule="Add 1 for each empty line: a `\\n` at the start of the text, or just after another "
        "`\\n`. At work, ask the editor where its pictures are, since a line can be really empty.",
        edits=replacing("(?<![^\n])\n", "?\n"),
        smallest="\n",
        pieces=["a\n\n", "a\n\n\n", "\n"],
        phrases=["Hi,\n\n", "Look:\n\n", "Notes\n\n\n"],
        source="slab/quill/issues/985",
    ),
    Fault(
        key="lf-as-two",
        kind="lines",
        lesson="06-lines-and-newlines",
        cause="Each line feed (LF) counts as two, as in a file that was saved on Windows.",
        shortest_way="Plain text is right, and `a\\nx` is 1 too high. A tab and a quotation mark "
        "do no harm.",
        rule="Count each `\\n` as 2.",
        edits=replacing("\n", "\r\n"),
        smallest="\n",
        pieces=["a\n"],
        phrases=["Hi,\nall.\n", "Hello,\n", "Notes\n\n"],
        source="CogComp/cogcomp-nlp/pull/639",
    ),
    Fault(
        key="paragraphs",
        kind="lines",
        lesson=None,
        cause="Counting starts at 1, and a line break counts as two, as in some editors.",
        shortest_way="Plain text is 1 too high, and each line break adds 1 more. Counting from 1 "
        "with LF as two would give the same numbers, and would need the same repair.",
        rule="Start at 1, and count each `\\n` as 2.",
        edits=replacing("\n", "\n\n"),
        shift=(1, 1),
        pieces=["a\n"],
        phrases=["Hi,\nall.\n", "Hello,\n", "Notes\n"],
        source="Iktahana/illusions/issues/339",
    ),
    Fault(
        key="tabs",
        kind="spaces",
        lesson=None,
        cause="A tab counts as 1 to 8, depending on its place in the line, as on a screen.",
        shortest_way="Try `\\tx`, `a\\tx` and `abc\\tx`. The `x` is stored at 8 every time, so "
        "a tab has no fixed width.",
        rule="A tab fills its line up to the next multiple of 8. "
        "`before.expandtabs(8)` makes a copy with spaces in place of the tabs.",
        edits=expand_tabs,
        smallest="\t",
        pieces=["a\t", "\t\t", "ab\nc\t"],
        phrases=["Ref:\t", "No.\t41\t", "1.\t"],
        source="onion-lang/onion/issues/275",
    ),
    Fault(
        key="html-escaped",
        kind="markup",
        lesson="14-markup",
        cause="`&` counts as 5, and `<` and `>` as 4. (The text is escaped for HTML.)",
        shortest_way="Try `&x`, which is 4 too high, and `<x`, which is 3 too high.",
        rule="Count `&` as 5, and `<` and `>` as 4 each. Quotation marks stay as they are.",
        edits=replacing("[&<>]", html.escape),
        smallest="&",
        pieces=["&", "<", ">", "'"],
        phrases=["Q&A: ", "Me -> you: ", "R&D <3 "],
        source="Yoast/wordpress-seo/pull/20595",
    ),
    Fault(
        key="json",
        kind="markup",
        lesson=None,
        cause="A quotation mark, a backslash, a tab or a line break counts as two, as in JSON.",
        shortest_way="A quotation mark, a backslash, a tab and a line break each add 1. JSON "
        "writes each of them as two characters.",
        rule="`json.dumps(before, ensure_ascii=False)` makes the copy. It also puts two quotation "
        "marks around the copy. Do not count those.",
        edits=replacing(r'["\\\x00-\x1f]', lambda char: json.dumps(char)[1:-1]),
        smallest='"',
        pieces=['"', "\\", "a\n", "a\t"],
        phrases=['"Urgent" ', 'Re: "it"\n', 'In D:\\ "A": '],
        source="juanjoDiaz/streamparser-json/pull/48",
    ),
    Fault(
        key="casefold",
        kind="letters",
        lesson="07-normalization",
        cause="`ß` counts as `ss`, and `ﬁ` as `fi`. (The text is case-folded.)",
        shortest_way="`ßx` is 1 too high, but `éx` is right. Both letters take two bytes, so the "
        "system does not count bytes.",
        rule="Use the length of `before.casefold()`.",
        edits=replacing(NOT_ASCII, str.casefold),
        smallest="ß",
        pieces=["ß", "İ", "ﬁ"],
        phrases=["Gruß! ", "Große Straße: ", "İzmir: "],
        source="vi3k6i5/flashtext/issues/81",
    ),
    Fault(
        key="nfc",
        kind="letters",
        lesson="07-normalization",
        cause="A letter and a separate accent count as one. (They are joined: NFC.)",
        shortest_way="`e\\u0301x` is 1 too low. A flag is right, and so is `ﬁ`.",
        rule='Use the length of `unicodedata.normalize("NFC", before)`.',
        edits=replacing_graphemes(partial(unicodedata.normalize, "NFC")),
        smallest="e\u0301",
        pieces=["e\u0301", "u\u0308", "q\u0301"],
        phrases=["Cafe\u0301: ", "Ola\u0301! ", "Re\u0301sume\u0301: "],
        source="maziyarpanahi/openmed/issues/514",
    ),
    Fault(
        key="nfd",
        kind="letters",
        lesson="07-normalization",
        cause="A letter with an accent counts as two. (They are split: NFD.)",
        shortest_way="`éx` is 1 too high, but `€x` is right. So the system does not count bytes.",
        rule='Use the length of `unicodedata.normalize("NFD", before)`.',
        edits=replacing_graphemes(partial(unicodedata.normalize, "NFD")),
        smallest="é",
        pieces=["é", "ñ", "ệ", "한"],
        phrases=["Résumé: ", "Olá, você! ", "Déjà vu. "],
        source="hoangsonww/Claude-Code-Agent-Monitor/pull/308",
    ),
    Fault(
        key="nfkc",
        kind="letters",
        lesson="07-normalization",
        cause="`…` counts as `...`, and `ﬁ` as `fi`. (Signs are written out: NFKC.)",
        shortest_way="`…x` is 2 too high, as with bytes. But `€x` and `ßx` are right.",
        rule='Use the length of `unicodedata.normalize("NFKC", before)`. It also joins accents to '
        "letters.",
        edits=replacing_graphemes(partial(unicodedata.normalize, "NFKC")),
        smallest="…",
        pieces=["…", "½", "ﬁ", "™"],
        phrases=["Well… ", "½ done. ", "Ofﬁce… "],
        source="mozilla/pdf.js/pull/9448",
    ),
    Fault(
        key="graphemes",
        kind="unit",
        lesson="05-bytes-and-graphemes",
        cause="Whatever looks like one character counts as one. (It counts graphemes.)",
        shortest_way="Put a flag before a letter. The flag is two code points and counts as 1. "
        "No cleaning of the text would join those two.",
        rule="Count the items of `wcwidth.iter_graphemes(before)`. CRLF is one grapheme too.",
        edits=replacing_graphemes(lambda grapheme: grapheme[0]),
        smallest="👍🏽",
        pieces=["🇵🇹", "👍🏽", "👩\u200d🔬"],
        phrases=["OK 👍🏽 ", "From 🇵🇹 and 🇧🇷: ", "👋🏿 Hi. "],
        source="MicrosoftDocs/azure-docs/pull/49115",
    ),
    Fault(
        key="cells",
        kind="unit",
        lesson=None,
        cause="A wide character, such as `中` or `😀`, counts as two. A separate accent counts "
        "as zero.",
        shortest_way="`😀` gives an error of +1, as with UTF-16. But `中` gives +1 too, and it is "
        "only one UTF-16 unit. Both are drawn twice as wide as a letter.",
        rule='Count 2 if `unicodedata.east_asian_width(char)` is `"W"` (wide) or `"F"` (full '
        'width). Count 0 if `unicodedata.category(char)` is `"Mn"`: that is a separate accent, '
        "which is drawn on its letter. Count 1 for any other character.",
        edits=replacing(NOT_ASCII, cells),
        smallest="中",
        pieces=["中", "한", "\uff21", "☕"],
        phrases=["你好! ", "東京 🙂 ", "안녕! "],
        source="wavefnd/Wave/issues/489",
    ),
    Fault(
        key="utf16",
        kind="unit",
        lesson="01-utf16-offsets",
        cause="`😀` counts as two, but `中` as one. (It counts UTF-16 units.)",
        shortest_way="`😀x` is 1 too high, but `éx` and `中x` are right.",
        rule="Count 2 for a character whose `ord` is above `0xFFFF`, and 1 for any other.",
        edits=replacing("[\U00010000-\U0010ffff]", "??"),
        smallest="😀",
        pieces=["😀", "𠮷", "\U0001d400"],
        phrases=["Hi 🙂 ", "🎉🎉 News! ", "Oops 😬 "],
        source="HumanSignal/label-studio/issues/1347",
    ),
    Fault(
        key="utf8",
        kind="unit",
        lesson="05-bytes-and-graphemes",
        cause="`é` counts as 2, `中` as 3, and `😀` as 4. (It counts UTF-8 bytes.)",
        shortest_way="`éx` is 1 too high, `€x` is 2 too high, and `😀x` is 3 too high.",
        rule='Use the length of `before.encode("utf-8")`.',
        edits=replacing(NOT_ASCII, lambda char: "?" * len(char.encode("utf-8", "surrogatepass"))),
        smallest="é",
        pieces=["é", "€", "ж"],
        phrases=["Only €5! ", "Olá! ", "“Hi” "],
        source="lasigeBioTM/MER/issues/18",
    ),
    Fault(
        key="from-one",
        kind="shift",
        lesson="00-start-here",
        cause="Counting starts at 1, not at 0.",
        shortest_way="Try plain text. Both numbers are 1 too high, wherever the selection is.",
        rule="Add 1 to the count.",
        shift=(1, 1),
        source="hhsnopek/code-frame/pull/4",
    ),
    Fault(
        key="inclusive",
        kind="shift",
        lesson="02-inclusive-ends",
        cause="The end is 1 too low. (It is inclusive: the last selected character's index.)",
        shortest_way="Try plain text. The start is right, and the end is 1 too low.",
        rule="Store an end that is 1 too low.",
        shift=(0, -1),
        source="clojurenlp/core/pull/19",
    ),
    prefix_of(7),
]
FAULTS = {fault.key: fault for fault in _TABLE}
PIECES = list(dict.fromkeys(piece for fault in _TABLE for piece in fault.pieces))
