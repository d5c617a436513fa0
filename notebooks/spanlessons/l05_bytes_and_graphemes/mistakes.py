"""Lesson 05: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable
from itertools import accumulate

from spanlib.course import kit

from .reference import FOUR_RULES, divide, edges, fit_oracle, kind, oracle, spots_damage


def decoding(errors: str, bounds: bool = True) -> Callable[[str, int], int | None]:
    """An answer that decodes the bytes before the offset, with ``errors`` as Python takes it."""

    def from_utf8(text: str, offset: int) -> int | None:
        data = text.encode()
        if bounds and not 0 <= offset <= len(data):
            return None
        return len(data[:offset].decode(errors=errors))

    return from_utf8


def unbounded(text: str, offset: int) -> int | None:
    try:
        return len(text.encode()[:offset].decode())
    except UnicodeDecodeError:
        return None


def rounds_up(text: str, offset: int) -> int | None:
    return next((n for n, edge in enumerate(edges(text)) if edge >= offset), None)


def guessing(width: Callable[[str], int]) -> Callable[[str, int], int | None]:
    """An answer that adds up its own idea of each code point's bytes."""

    def from_utf8(text: str, offset: int) -> int | None:
        places = list(accumulate(map(width, text), initial=0))
        return places.index(offset) if offset in places else None

    return from_utf8


WRITE = [
    kit.Misconception(
        "bytes as code points",
        "It hands the offset back unchanged. That is right only while every code point "
        "before it takes one byte.",
        'How many bytes are in `"é".encode()`, and how long is `"é"`?',
        [
            lambda _text, offset: offset,
            lambda text, offset: offset if 0 <= offset <= len(text) else None,
            lambda text, offset: offset if 0 <= offset <= edges(text)[-1] else None,
        ],
        example=("née", 3),
    ),
    kit.Misconception(
        "converted the wrong way",
        "It takes the offset for a Python position and returns bytes. The offset already "
        "counts bytes, so it is the encoded text that needs slicing.",
        "Which of the two should the offset slice, `text` or `text.encode()`?",
        [
            lambda text, offset: len(text[:offset].encode()),
            lambda text, n: edges(text)[n] if 0 <= n <= len(text) else None,
        ],
        example=("née", 3),
    ),
    kit.Misconception(
        "silenced the decoder",
        "Ignoring errors drops the cut character, and turns a bad offset into a nearby "
        "position. The error was the only sign that the offset is wrong.",
        "What was the `UnicodeDecodeError` trying to tell you?",
        [decoding("ignore"), decoding("ignore", bounds=False)],
        example=("née", 2),
    ),
    kit.Misconception(
        "counted a cut character",
        "It counts a code point of which only some bytes lie before the offset. A loop that "
        'stops at `>=` does that, and so does `errors="replace"`. The brief wants `None`.',
        "Your count of bytes jumps from 1 to 5. What should happen to an offset of 3?",
        [decoding("replace"), decoding("replace", bounds=False), rounds_up],
        example=("a😀b", 3),
    ),
    kit.Misconception(
        "guessed the widths",
        "It has its own rule for how many bytes a code point takes, and the rule misses a "
        "width. There are four, and `len(char.encode())` knows them all.",
        "How many bytes does your code allow for €?",
        [
            guessing(lambda char: 1 if char.isascii() else 4 if char > "\uffff" else 2),
            guessing(lambda char: 1 if char.isascii() else 2),
        ],
        example=("€5", 3),
    ),
    kit.Misconception(
        "raised inside a code point",
        "The decoder has noticed an offset inside a code point, which is what you need to "
        "know. Catch its `UnicodeDecodeError` and return `None`.",
        "What does the brief want for an offset in the middle of é?",
        [decoding("strict"), decoding("strict", bounds=False)],
        example=("née", 2),
    ),
    kit.Misconception(
        "unchecked byte range",
        "A slice of bytes accepts an offset past the end, or a negative one, and the result "
        "may decode perfectly. Compare the offset with 0 and with the number of bytes.",
        'What are `b"tea"[:99]` and `b"tea"[:-1]`?',
        [unbounded, lambda text, offset: unbounded(text, offset) if offset >= 0 else None],
        example=("5 €", 6),
    ),
    kit.Misconception(
        "counted back from the end",
        "A slice takes a negative offset to count from the end. The brief refuses it.",
        'What is `b"tea"[:-1]`?',
        [lambda text, n: unbounded(text, n) if n <= edges(text)[-1] else None],
        example=("née", -1),
    ),
    kit.Misconception(
        "stopped short of the last byte",
        "It refuses offsets that are in range. They run up to and including "
        "`len(text.encode())`, which can be more than `len(text)`.",
        'Which byte offset is the end of `"é"`?',
        [
            lambda text, offset: oracle(text, offset) if offset < edges(text)[-1] else None,
            lambda text, offset: oracle(text, offset) if offset <= len(text) else None,
        ],
        example=("né", 3),
    ),
    kit.Misconception(
        "trusted the replacement character",
        "It takes U+FFFD as proof of a bad cut, but a text can hold that character already.",
        "Did the decoder put that character there, or was it in the text?",
        [
            spots_damage,
            lambda t, n: None if t[: oracle(t, n) or 0].endswith("\ufffd") else oracle(t, n),
        ],
        example=("\ufffd tea", 3),
    ),
]


def fitting(
    rules: str, size: Callable[[str], int] = lambda t: len(t.encode())
) -> Callable[[str, int], str]:
    """An answer that divides the text by ``rules``, and measures each piece with ``size``."""

    def fit(text: str, budget: int) -> str:
        pieces = divide(text, rules)
        return "".join(pieces[: sum(used <= budget for used in accumulate(map(size, pieces)))])

    return fit


def skips(text: str, budget: int) -> str:
    kept = ""
    for grapheme in divide(text, FOUR_RULES):
        if len((kept + grapheme).encode()) <= budget:
            kept += grapheme
    return kept


def needs_a_base(text: str, budget: int) -> str:
    if text and kind(text[0]) in "mtz":
        raise IndexError("there is no last grapheme to join")
    return fit_oracle(text, budget)


FURTHER = [
    kit.Misconception(
        "cut between code points",
        "It keeps whole code points, which is enough for the decoder. A reader still loses "
        "an accent, a skin tone or half a flag.",
        "What comes just after your cut, and does it join what you kept?",
        [fitting(".")],
        example=("cafe\u0301", 5),
    ),
    kit.Misconception(
        "budget in characters",
        "It spends the budget on code points or on graphemes. The budget counts bytes.",
        "How many bytes does your result encode to?",
        [fitting(FOUR_RULES, len), fitting(FOUR_RULES, lambda _: 1)],
        example=("née", 3),
    ),
    kit.Misconception(
        "one long flag",
        "It joins every flag letter to the one before, so a row of flags becomes one "
        "grapheme. A flag is full after two.",
        "The third flag letter follows a flag letter too. Why does it not join?",
        [fitting(FOUR_RULES.replace("ff", "f+"))],
        example=("🇪🇸🇪🇪", 12),
    ),
    kit.Misconception(
        "split a flag",
        "It lets a cut fall between the two letters of a flag.",
        "Which grapheme does the second letter of 🇪🇸 go into?",
        [fitting(FOUR_RULES.replace("ff|", ""))],
        example=("🇪🇸\ufe0f", 8),
    ),
    kit.Misconception(
        "glued on one side",
        "It joins a ZWJ to what comes before, and then starts a new grapheme. The code point "
        "after a ZWJ joins as well.",
        "What is left of the astronaut without her rocket?",
        [fitting(FOUR_RULES.replace("|(?<=z).", ""))],
        example=("a👩\u200d🚀", 9),
    ),
    kit.Misconception(
        "split CRLF",
        "It lets a cut fall between CR and LF, which are one grapheme.",
        "Which of the four rules does your code leave out?",
        [fitting(FOUR_RULES.replace("rn|", ""))],
        example=("a\r\nb", 2),
    ),
    kit.Misconception(
        "nothing before to join",
        "A text can begin with a mark or a ZWJ. With nothing before it, that starts a "
        "grapheme of its own.",
        "What is the last item of an empty list?",
        [needs_a_base],
        example=("\u0301a", 9),
    ),
    kit.Misconception(
        "skipped what did not fit",
        "It passes over a wide grapheme, and goes on to keep a narrow one. The result must "
        "be a start of the text, so stop at the first that does not fit.",
        "What does your loop do after a grapheme that is too wide?",
        [skips],
        example=("a😀b", 2),
    ),
    kit.Misconception(
        "left the last byte unused",
        "It drops a grapheme that ends exactly on the budget. That one still fits.",
        "Do three bytes fit in three bytes?",
        [lambda text, budget: fit_oracle(text, max(budget - 1, 0))],
        example=("tea", 3),
    ),
]
