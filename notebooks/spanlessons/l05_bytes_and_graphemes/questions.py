"""Lesson 05: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .figures import POST, two_rulers


def with_three_lengths() -> list[str]:
    units: list[spanlib.Unit] = ["codepoint", "utf16", "utf8"]
    texts = ["tea", "café", "5€", "hi😀"]
    return [text for text in texts if len(set(map(spanlib.Offsets(text).length, units))) == 3]


THREE_LENGTHS = kit.Question(
    "three-different-lengths",
    "Python counts code points, a browser counts UTF-16 units (lesson 01), and this network "
    "counts bytes. For which text do they get three different lengths?",
    [
        kit.Option(
            "`tea`",
            "All three say 3. That is why a test in plain English finds no bug.",
            value=["tea"],
        ),
        kit.Option(
            "`café`",
            "The é takes two bytes, so the network says 5. But it fits in one UTF-16 unit, so "
            "the browser and Python both say 4.",
            value=["café"],
        ),
        kit.Option(
            "`5€`",
            "The € takes three bytes, so the network says 4. But it fits in one UTF-16 unit, so "
            "the browser and Python both say 2.",
            value=["5€"],
        ),
        kit.Option(
            "`hi😀`",
            "The emoji is one code point, two UTF-16 units and four bytes. So Python says 3, the "
            "browser says 4, and the network says 6.",
            value=["hi😀"],
        ),
    ],
    with_three_lengths,
)


REPLACED = kit.Question(
    "replaced-cut",
    'Your colleague\'s function returns `len(data[:offset].decode(errors="replace"))`. By '
    "mistake, it gets byte offset 11, which is inside the emoji. What does it return?",
    [
        kit.Option(
            "`None`",
            "Your own function returns `None` here. But `len` always gives a number.",
            value=None,
        ),
        kit.Option(
            "7",
            "Seven whole code points come before the cut. But the cut emoji becomes �, and `len` "
            "counts that too.",
            value=7,
        ),
        kit.Option(
            "8",
            "The bytes decode to `Brûlée �`, which has 8 code points. 8 looks like any other "
            "offset, so nobody learns that 11 was a mistake.",
            value=8,
        ),
    ],
    lambda: len(POST.encode()[:11].decode(errors="replace")),
    picture=kit.Picture(
        two_rulers(POST.removesuffix("aking at home"), 11, None, 11),
        "The start of the post. Its first 11 bytes end in the middle of the emoji.",
    ),
)

QUESTIONS = [THREE_LENGTHS, REPLACED]
