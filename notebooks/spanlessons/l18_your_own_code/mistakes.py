"""Lesson 18: the wrong answers that the checker can explain, under each exercise's name."""

import io
import textwrap
from collections.abc import Callable

from spanlib.course import kit

from .reference import PREFIX, Excerpt, quoted_oracle


def only_the_mark(text: str, start: int, end: int, excerpt: Excerpt) -> bool:
    return excerpt[1] == text[start:end]


def anywhere(text: str, start: int, end: int, excerpt: Excerpt) -> bool:
    return excerpt[1] == text[start:end] and "".join(excerpt) in text


WRITE = [
    kit.Misconception(
        "compared only the marked words",
        "The same words can be in two places. Only the context tells which one was marked.",
        "The text is `no, no`. What would your function say if the wrong `no` were marked?",
        [only_the_mark],
        example=("no, no", 4, 6, ["x", "no", ""]),
    ),
    kit.Misconception(
        "found it anywhere",
        "If a word is in the text twice, `in` also accepts the context of the other one. "
        "Compare `before` with `text[:start]`, and `after` with `text[end:]`.",
        "Where in your function does `start` decide which context is right?",
        [anywhere],
        example=("no, no", 4, 6, ["", "no", ", no"]),
    ),
    kit.Misconception(
        "demanded the whole text",
        "The context can be short, or even empty. So use `endswith` and `startswith`, not `==`.",
        "Is an excerpt wrong because it stops before the end of the ticket?",
        [lambda text, start, end, shown: [text[:start], text[start:end], text[end:]] == shown],
        example=("pay the fee", 8, 11, ["", "fee", ""]),
    ),
    kit.Misconception(
        "forgot the mark's end",
        "These pieces join up to the right text, but the mark ends in the wrong place.",
        "Move one letter from `marked` to `after`. Does your function notice?",
        [
            lambda text, start, end, shown: (
                text[:start].endswith(shown[0]) and text.startswith(shown[1] + shown[2], start)
            )
        ],
        example=("pay the fee", 4, 7, ["y ", "th", "e f"]),
    ),
    kit.Misconception(
        "allowed a gap beside the selection",
        "The context must touch the selection, and Python's `in` does not check that. Use "
        "`endswith` and `startswith`.",
        "Can there be other characters between `before` and `marked`?",
        [
            lambda text, start, end, shown: (
                shown[0] in text[:start] and shown[1] == text[start:end] and shown[2] in text[end:]
            )
        ],
        example=("pay the fee", 4, 7, ["ay", "the", "fe"]),
    ),
    kit.Misconception(
        "compared the far ends",
        "`before` must end `text[:start]`, and `after` must start `text[end:]`. This "
        "function compares the other ends.",
        "Which end of `text[:start]` touches the selection?",
        [
            lambda text, start, end, shown: (
                text[:start].startswith(shown[0])
                and shown[1] == text[start:end]
                and text[end:].endswith(shown[2])
            )
        ],
        example=("a bonbon", 5, 8, ["bon", "bon", ""]),
    ),
    kit.Misconception(
        "compared the ends of the whole text",
        "The context touches the selection. So use `endswith` on `text[:start]`, and "
        "`startswith` on `text[end:]`.",
        "Which part of the text is to the left of the selection?",
        [
            lambda text, start, end, shown: (
                text.endswith(shown[0])
                and shown[1] == text[start:end]
                and text.startswith(shown[2])
            )
        ],
        example=("pay the fee", 8, 11, ["pay the ", "fee", ""]),
    ),
    kit.Misconception(
        "counted back past the start",
        "When `before` is longer than the text before the selection, its position is negative, "
        "and Python counts that from the text's end.",
        "What is `start - len(before)` here?",
        [
            lambda text, start, end, shown: (
                len(shown[1]) == end - start
                and text.startswith("".join(shown), start - len(shown[0]))
            )
        ],
        example=("pay", 0, 0, ["y", "", ""]),
    ),
    kit.Misconception(
        "skipped a character after the selection",
        "Look at rule 3. `end` is already after the last selected character, so the text to the "
        "right is `text[end:]`, not `text[end + 1:]`.",
        "Which character is `text[end]`? Is it selected?",
        [
            lambda text, start, end, shown: (
                text[:start].endswith(shown[0])
                and shown[1] == text[start:end]
                and text[end + 1 :].startswith(shown[2])
            )
        ],
        example=("bonbon", 0, 3, ["", "bon", "bon"]),
    ),
    kit.Misconception(
        "selected one character too many",
        "Look at rule 1. `end` is already after the last selected character, so the selected "
        "text is `text[start:end]`, not `text[start:end + 1]`.",
        "How many characters are there from 4 to 7?",
        [
            lambda text, start, end, shown, skipped=skipped: (
                text[:start].endswith(shown[0])
                and shown[1] == text[start : end + 1]
                and text[end + skipped :].startswith(shown[2])
            )
            for skipped in (0, 1)
        ],
        example=("pay the fee", 4, 7, ["", "the ", ""]),
    ),
]


def counting(
    lines_of: Callable[[str], list[str]], is_prefixed: Callable[[str], object], end_slack: int = 0
) -> Callable[[str, int, int], list[int]]:
    """A wrong answer, from its own idea of a line and of which lines get the prefix."""

    def answer(text: str, start: int, end: int) -> list[int]:
        at, prefixed = 0, []
        for line in lines_of(text):
            if is_prefixed(line):
                prefixed.append(at)
            at += len(line)
        return [
            start + len(PREFIX) * sum(at <= start for at in prefixed),
            end + len(PREFIX) * sum(at < end + end_slack for at in prefixed),
        ]

    return answer


def all_lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def keeping_the_length(text: str, start: int, end: int) -> list[int]:
    first = quoted_oracle(text, start, end)[0]
    return [first, first + end - start]


FURTHER = [
    kit.Misconception(
        "prefixed blank lines",
        "`indent` leaves a line alone if it holds nothing but white space.",
        'What does `textwrap.indent("a\\n\\nb", "> ")` return?',
        [counting(all_lines, bool), counting(all_lines, lambda line: line.strip("\r\n"))],
        example=("a\n \nb", 4, 5),
    ),
    kit.Misconception(
        "split at line feeds only",
        "`indent` cuts with `str.splitlines`, so a lone CR, a form feed and U+2028 end a line.",
        "Which characters end a line for `str.splitlines`?",
        [counting(lambda text: io.StringIO(text, newline="\n").readlines(), str.strip)],
        example=("a\nb\rc", 4, 5),
    ),
    kit.Misconception(
        "took in the next prefix",
        "A span that ends with a line break stops before the next line's prefix.",
        "Where does the span's last character go? The end is one after that.",
        [counting(all_lines, str.strip, end_slack=1)],
        example=("a\nb", 0, 2),
    ),
    kit.Misconception(
        "moved only the start",
        "A span that crosses a line break has a prefix inside it, so its end moves further "
        "than its start.",
        "How long is the span once it has been quoted?",
        [keeping_the_length],
        example=("a\nb\nc", 2, 5),
    ),
    kit.Misconception(
        "counted one prefix",
        "Each line gets its own prefix. A span moves by all the prefixes before it.",
        "How many prefixes come before the second line's first letter?",
        [lambda _text, start, end: [start + len(PREFIX), end + len(PREFIX)]],
        example=("a\nb", 2, 3),
    ),
    kit.Misconception(
        "indented only the text before",
        "When a span starts a line, the text before it has none of that line. So the line's own "
        "prefix is not counted.",
        'What does `textwrap.indent("", "> ")` return?',
        [lambda text, *span: [len(textwrap.indent(text[:at], PREFIX)) for at in span]],
        example=("a", 0, 1),
    ),
]
