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
        {"cells"},
        [
            '`ord("中")` gives `20013`, and `ord("😀")` gives `128512`.',
            "`ord` gives a character's number. One UTF-16 unit holds numbers up to 65535, so a "
            "character with a higher number takes two.",
        ],
    ),
    4: Guide(
        ["é", "😀", "tab", "LF"],
        {"paragraphs"},
        [
            '`json.dumps("é\\n", ensure_ascii=False)` gives these five characters: `"é\\n"`.',
            "The system does not count the two quotation marks that `json.dumps` puts around a "
            "text. Put `import json` at the top of your code.",
        ],
    ),
    5: Guide(
        ["é", "€", "中", "😀", "accent"],
        {"paragraphs"},
        [
            "A terminal gives each letter one cell, but it draws `中` twice as wide.",
            '`unicodedata.east_asian_width("中")` gives `"W"`, for “wide”. Treat `"F"`, for “full '
            "width”, in the same way.",
            '`unicodedata.category(char)` gives `"Mn"` if `char` is a separate accent.',
        ],
    ),
    6: Guide(["tab", "LF"], set(), ['`"ab\\tc".expandtabs(4)` gives `"ab␣␣c"`.']),
}
