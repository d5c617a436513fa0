"""Lesson 19: the ways in which a sealed system can count. Each fault is one row of the table.

A new row changes which case each number gives, and a test holds those.
"""

import html
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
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
    rule: str  # how to count as the system does, exactly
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


NOT_ASCII = r"[^\x00-\x7f]"
LETTER = r"[^\W\d_]"

# Of two faults, the earlier one here acts first: a text is cleaned, and then it is counted.
_TABLE = [
    Fault(
        key="hyphens",
        kind="lines",
        lesson="15-pdf-text",
        cause="A word that is broken by a hyphen at a line's end is joined before counting.",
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
        cause="An HTML entity, such as `&amp;`, counts as the one character that it stands for.",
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
        cause="A byte order mark (BOM) at the start of the text is not counted.",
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
        cause="White space at the start of the text is removed before counting.",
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
        cause="Several white space characters in a row count as one.",
        shortest_way="Put two spaces between two letters, and then three. Every space after the "
        "first is lost.",
        rule="Replace each run of white space with one space. Tabs and line breaks are white "
        "space too. A run at the start or the end still counts as one.",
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
        rule="Replace each `\\r\\n` with `\\n`.",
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
        cause="Each empty line held a picture in an editor, and the picture counts as one.",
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
        cause="Each line is an editor's paragraph. Entering one counts 1, and so does leaving it.",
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
        cause="A tab counts as the columns that it fills on a screen, up to eight.",
        shortest_way="Try `\\tx`, `a\\tx` and `abc\\tx`. The `x` is stored at 8 every time, so "
        "a tab has no fixed width.",
        rule="A tab moves on to the next multiple of 8, counted from the start of its line. "
        "`expandtabs(8)` does this.",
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
        cause="The text is escaped for HTML before counting, so `&` counts as `&amp;`.",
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
        cause="The text is counted as it is written inside a JSON string, with its backslashes.",
        shortest_way="A quotation mark, a backslash, a tab and a line break each add 1. JSON "
        "writes each of them as two characters.",
        rule="Count in `json.dumps(text, ensure_ascii=False)`, without the two outer quotation "
        "marks.",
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
        cause="The text is case-folded before counting, so `ß` counts as `ss`.",
        shortest_way="`ßx` is 1 too high, but `éx` is right. Both letters take two bytes, so the "
        "system does not count bytes.",
        rule="Count in `text.casefold()`.",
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
        cause="A separate accent is joined to its letter before counting (NFC).",
        shortest_way="`e\\u0301x` is 1 too low. A flag is right, and so is `ﬁ`.",
        rule='Count in `unicodedata.normalize("NFC", text)`.',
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
        cause="An accent is split from its letter before counting (NFD).",
        shortest_way="`éx` is 1 too high, but `€x` is right. So the system does not count bytes.",
        rule='Count in `unicodedata.normalize("NFD", text)`.',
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
        cause="Signs such as `ﬁ`, `½` and `…` are written out in full before counting (NFKC).",
        shortest_way="`…x` is 2 too high, as with bytes. But `€x` and `ßx` are right.",
        rule='Count in `unicodedata.normalize("NFKC", text)`. It also joins accents to letters.',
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
        cause="It counts graphemes: whatever looks like one character counts as one.",
        shortest_way="Put a flag before a letter. The flag is two code points and counts as 1. "
        "No cleaning of the text would join those two.",
        rule="Count the items of `wcwidth.iter_graphemes(text)`. CRLF is one grapheme too.",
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
        cause="It counts a terminal's cells, where a wide character takes two.",
        shortest_way="`😀x` is 1 too high, as with UTF-16. But so is `中x`, and `中` is only one "
        "UTF-16 unit. Both are drawn twice as wide as a letter.",
        rule='A character counts 2 if `unicodedata.east_asian_width` gives `"W"` or `"F"`. A '
        'separate accent (category `"Mn"`) counts 0. Any other character counts 1.',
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
        cause="It counts UTF-16 units, as a browser does.",
        shortest_way="`😀x` is 1 too high, but `éx` and `中x` are right.",
        rule="Count 2 for a code point above `0xFFFF`, and 1 for any other.",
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
        cause="It counts UTF-8 bytes.",
        shortest_way="`éx` is 1 too high, `€x` is 2 too high, and `😀x` is 3 too high.",
        rule='Count in `text.encode("utf-8")`.',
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
        rule="Add 1 to both numbers.",
        shift=(1, 1),
        source="hhsnopek/code-frame/pull/4",
    ),
    Fault(
        key="inclusive",
        kind="shift",
        lesson="02-inclusive-ends",
        cause="The end is inclusive: it is the index of the last selected character.",
        shortest_way="Try plain text. The start is right, and the end is 1 too low.",
        rule="Subtract 1 from the end.",
        shift=(0, -1),
        source="clojurenlp/core/pull/19",
    ),
    Fault(
        key="prefix",
        kind="shift",
        lesson="04-chunk-citations",
        cause="It counts in a longer text, which has a few words in front of yours.",
        shortest_way="Try plain text. Both numbers are 7 too high, wherever the selection is.",
        rule="Add 7 to both numbers.",
        shift=(7, 7),
        source="vllm-project/vllm/pull/54692",
    ),
]
FAULTS = {fault.key: fault for fault in _TABLE}
PIECES = list(dict.fromkeys(piece for fault in _TABLE for piece in fault.pieces))
