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
        "It returns the offset unchanged. That is right only when every code point before "
        "the offset takes one byte.",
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
        "It converts a Python offset to a byte offset. You need the opposite. The offset "
        "counts bytes, so use it to slice the encoded text.",
        "Which of the two should the offset slice, `text` or `text.encode()`?",
        [
            lambda text, offset: len(text[:offset].encode()),
            lambda text, n: edges(text)[n] if 0 <= n <= len(text) else None,
        ],
        example=("née", 3),
    ),
    kit.Misconception(
        "silenced the decoder",
        '`errors="ignore"` drops the bytes of the cut code point, so a bad offset gives a '
        "number. The error was the only sign that the offset is wrong.",
        "What was the `UnicodeDecodeError` trying to tell you?",
        [decoding("ignore"), decoding("ignore", bounds=False)],
        example=("née", 2),
    ),
    kit.Misconception(
        "counted a cut character",
        "It counts a code point although only some of its bytes are before the offset. A "
        'loop that stops at `>=` does that, and so does `errors="replace"`. The result '
        "must be `None`.",
        "Your count of bytes jumps from 1 to 5. What should happen to an offset of 3?",
        [decoding("replace"), decoding("replace", bounds=False), rounds_up],
        example=("a😀b", 3),
    ),
    kit.Misconception(
        "guessed the widths",
        "It has its own rule for how many bytes a code point takes, and that rule misses "
        "a case. `len(char.encode())` is always right.",
        "How many bytes does your code allow for €?",
        [
            guessing(lambda char: 1 if char.isascii() else 4 if char > "\uffff" else 2),
            guessing(lambda char: 1 if char.isascii() else 2),
        ],
        example=("€5", 3),
    ),
    kit.Misconception(
        "raised inside a code point",
        "`decode()` raises an error for an offset inside a code point. Catch that "
        "`UnicodeDecodeError`, and return `None`.",
        "What does the task ask for when the offset is in the middle of é?",
        [decoding("strict"), decoding("strict", bounds=False)],
        example=("née", 2),
    ),
    kit.Misconception(
        "unchecked byte range",
        "A slice accepts an offset that is too large or negative, and the result may "
        "decode without an error. Compare the offset with 0 and with the number of bytes.",
        'What are `b"tea"[:99]` and `b"tea"[:-1]`?',
        [unbounded, lambda text, offset: unbounded(text, offset) if offset >= 0 else None],
        example=("5 €", 6),
    ),
    kit.Misconception(
        "counted back from the end",
        "In a slice, a negative offset counts from the end. The task asks for `None`.",
        'What is `b"tea"[:-1]`?',
        [lambda text, n: unbounded(text, n) if n <= edges(text)[-1] else None],
        example=("née", -1),
    ),
    kit.Misconception(
        "stopped short of the last byte",
        "It returns `None` for a good offset. The largest good offset is "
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
        "It treats the replacement character as proof of a bad cut. But a text can "
        "already contain that character.",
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


def adds_before_testing(text: str, budget: int) -> str:
    kept = ""
    for grapheme in divide(text, FOUR_RULES):
        kept += grapheme
        if len(kept.encode()) > budget:
            break
    return kept


def needs_a_base(text: str, budget: int) -> str:
    if text and kind(text[0]) in "mtz":
        raise IndexError("there is no last grapheme to join")
    return fit_oracle(text, budget)


FURTHER = [
    kit.Misconception(
        "cut between code points",
        "It keeps whole code points, but not whole graphemes. The text can lose an "
        "accent, a skin colour or half of a flag.",
        "What comes just after your cut, and does it join what you kept?",
        [fitting(".")],
        example=("cafe\u0301", 5),
    ),
    kit.Misconception(
        "budget in characters",
        "It compares the budget with a number of code points or graphemes. The budget "
        "counts bytes.",
        "How many bytes does your result encode to?",
        [fitting(FOUR_RULES, len), fitting(FOUR_RULES, lambda _: 1)],
        example=("é à la carte", 4),
    ),
    kit.Misconception(
        "one long flag",
        "It joins every flag letter to the one before it, so a row of flags becomes one "
        "grapheme. A flag has only two letters.",
        "The third flag letter follows a flag letter too. Why does it not join?",
        [fitting(FOUR_RULES.replace("ff", "f+"))],
        example=("🇪🇸🇪🇪", 12),
    ),
    kit.Misconception(
        "split a flag",
        "It can cut between the two letters of a flag.",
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
        'It can cut between `"\\r"` and `"\\n"`, which are one grapheme.',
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
        "It skips a grapheme that does not fit, and then keeps a smaller one. The result "
        "must be a start of the text, so stop at the first grapheme that does not fit.",
        "What does your loop do after a grapheme that does not fit?",
        [skips],
        example=("a😀b", 2),
    ),
    kit.Misconception(
        "kept one grapheme too many",
        "It adds a grapheme first, and tests the size afterwards. So the grapheme that "
        "did not fit is still in the result.",
        "What is in your result at the moment when the loop stops?",
        [adds_before_testing],
        example=("tea", 2),
    ),
    kit.Misconception(
        "left the last byte unused",
        "It drops a grapheme that ends exactly on the budget. That one still fits.",
        "Do three bytes fit in three bytes?",
        [lambda text, budget: fit_oracle(text, max(budget - 1, 0))],
        example=("tea", 3),
    ),
]
