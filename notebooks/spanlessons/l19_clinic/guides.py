"""Lesson 19: what the explorer shows, and leaves out, in the cases that are exercises."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Guide(NamedTuple):
    #: The keys of ``INSERTS`` that get a button.
    inserts: Sequence[str]
    #: Theories on offer that are not shown, since they need words that the lesson has not used.
    unlisted: Collection[str]
    #: In stage 3: the Python that the exercise needs, each call with its result.
    tips: Sequence[str]
    #: A text for stage 3 to draw, where the report does not show the whole cause.
    example: str = ""


GUIDES = {
    1: Guide(
        ["LF", "CRLF", "tab"],
        {"graphemes", "paragraphs", "lf-as-two"},
        ['`"a-b-c".replace("-", "+")` gives `"a+b+c"`.'],
    ),
    2: Guide(
        ["😀", "tab", "LF"],
        {"cells", "utf8", "bom"},
        [
            '`re.sub(r"\\s+", "_", "a   b\\nc")` gives `"a_b_c"`.',
            "`\\s` means a space, a tab or a line break, and `+` means “one or more”. Put "
            "`import re` at the top of your code.",
        ],
    ),
    3: Guide(
        ["é", "中", "😀", "LF"],
        {"cells", "paragraphs"},
        [
            '`ord("中")` gives `20013`, and `ord("😀")` gives `128512`.',
            "`ord` gives a character's number. One UTF-16 unit holds numbers up to 65535, so a "
            "character with a higher number takes two.",
        ],
    ),
    4: Guide(
        ["tab", "LF"],
        {"bom", "json"},
        [
            '`"ab\\tc".expandtabs(8)` gives `"ab␣␣␣␣␣␣c"`.',
            "As on a screen, the tab moves the `c` to the next multiple of 8.",
        ],
        example="\ta\tab\tabc\t",
    ),
    5: Guide(
        ["é", "€", "中", "😀", "separate accent"],
        {"paragraphs"},
        [
            "A program that lines up columns on a screen must know how wide each character is.",
            '`unicodedata.east_asian_width("中")` gives `"W"`, for “wide”. Treat `"F"`, for “full '
            "width”, in the same way.",
            '`unicodedata.category(char)` gives `"Mn"`, for “mark, no space”, if `char` is a '
            "separate accent.",
        ],
        example="a é € 中 😀 e\u0301 ",
    ),
    6: Guide(["😀", "LF"], set(), ['`"a\\n\\nb".split("\\n")` gives `["a", "", "b"]`.']),
}
