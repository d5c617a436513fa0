"""Lesson 05: the questions that `course.ask` shows."""

import spanlib
from spanlib.course import kit

from .figures import POST, two_rulers
from .reference import oracle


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


def what_is_linked() -> str:
    start, end = oracle(POST, 9), oracle(POST, 16)
    if start is None or end is None:
        return "nothing"
    return "the hashtag" if POST[start:end] == "#baking" else "other characters"


NOT_BYTES = kit.Question(
    "not-really-bytes",
    "Another network counts as Python does, and sends 9 and 16 for the hashtag. Your app "
    "thinks that these are byte offsets, and converts them with `from_utf8`. What happens?",
    [
        kit.Option(
            "`from_utf8` returns `None`",
            "It returns `None` only inside a code point. Look at byte offsets 9 and 16 in the "
            "picture: both are between two code points.",
            value="nothing",
        ),
        kit.Option(
            "The link is on the wrong characters",
            "Both numbers happen to be between code points. They convert to 7 and 11, and the "
            "link is `🍮 #b`. So a wrong unit does not always give `None`.",
            value="other characters",
        ),
        kit.Option(
            "The link is on the hashtag",
            "9 and 16 were already right for Python. `from_utf8` cannot know that, and makes "
            "them smaller.",
            value="the hashtag",
        ),
    ],
    what_is_linked,
    picture=kit.Picture(
        two_rulers(POST.removesuffix(" at home"), None, None),
        "The start of the post, with its Python offsets and its byte offsets.",
    ),
)

QUESTIONS = [THREE_LENGTHS, NOT_BYTES]
