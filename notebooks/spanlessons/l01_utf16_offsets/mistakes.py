"""Lesson 01: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable

from spanlib.course import kit

from .reference import oracle, sliced, units


def wrong(codec: str = "utf-16-le", errors: str = "", bounds: bool = True) -> Callable[..., bool]:
    """An answer with a chosen slip. With ``errors`` it decodes the slice to compare it."""

    def reslices(source: str, start: int, end: int, text: str) -> bool:
        data = source.encode(codec)
        if bounds and not 0 <= start <= end <= len(data) // 2:
            return False
        piece = data[2 * start : 2 * end]
        return piece.decode(codec, errors) == text if errors else piece == text.encode(codec)

    return reslices


def undoubled(source: str, start: int, end: int, text: str) -> bool:
    return source.encode("utf-16-le")[start:end] == text.encode("utf-16-le")


def whole_characters(source: str, start: int, end: int, text: str) -> bool:
    edges = {len(units(source[:n])) for n in range(len(source) + 1)}
    return start in edges and oracle(source, start, end, text)


WRITE = [
    kit.Misconception(
        "Python slicing",
        "Your function slices the string, so it counts code points. After an emoji, those are "
        "not the positions that the browser meant. Slice the list of units.",
        'How long is `"😀"` in Python, and how long in JavaScript?',
        [
            lambda s, a, b, t: s[a:b] == t,
            lambda s, a, b, t: 0 <= a <= b <= len(s) and s[a:b] == t,
            lambda s, a, b, t: 0 <= a <= b <= len(units(s)) and s[a:b] == t,
        ],
        example=("😀a", 1, 2, "a"),
    ),
    kit.Misconception(
        "no bounds check",
        "A slice never complains. It stops at the end of the text, counts a negative number "
        "from the back, and is empty when reversed. Check the offsets before you slice.",
        'What does `"AB"[1:99]` give? Should 99 be accepted as an offset?',
        [
            wrong(bounds=False),
            wrong(errors="surrogatepass", bounds=False),
            wrong(errors="strict", bounds=False),
            lambda s, a, b, t: 0 <= a <= b and sliced(s, a, b) == t,
        ],
        example=("AB", 1, 99, "B"),
    ),
    kit.Misconception(
        "let a negative start through",
        "A slice counts a negative number from the back. Check that the start is 0 or more.",
        'What does `"AB"[-1:2]` give? Would a browser ever save -1?',
        [lambda s, a, b, t: a <= b <= len(units(s)) and sliced(s, a, b) == t],
        example=("AB", -1, 2, "B"),
    ),
    kit.Misconception(
        "let a reversed span through",
        "A reversed slice is empty, so it matches an empty quote. Check that `start <= end`.",
        'What does `"AB"[2:1]` give?',
        [lambda s, a, b, t: {a, b} <= {*range(len(units(s)) + 1)} and sliced(s, a, b) == t],
        example=("AB", 2, 1, ""),
    ),
    kit.Misconception(
        "decoded half a pair",
        "A slice can cut a surrogate pair in two, and decoding that half raises an error. "
        "You can compare without decoding.",
        "Could you turn the quote into bytes, and leave the slice as it is?",
        [wrong(errors="strict")],
        example=("A😀B", 1, 2, "😀"),
    ),
    kit.Misconception(
        "ignored half a pair",
        'With `errors="ignore"`, half a pair vanishes, and what is left may match the quote.',
        "What is left of the slice, once its half pair is ignored?",
        [wrong(errors="ignore")],
        example=("a😀", 1, 2, ""),
    ),
    kit.Misconception(
        "replaced half a pair",
        'With `errors="replace"`, half a pair becomes U+FFFD, which a text can hold too.',
        "Which character does the decoder put in? Was that one in the source?",
        [wrong(errors="replace")],
        example=("a😀", 1, 2, "\ufffd"),
    ),
    kit.Misconception(
        "refused an empty span in a pair",
        "Your function wants both offsets on the edge of a character. The task asks only about "
        "the units between the offsets, and an empty span has none.",
        "What does a browser slice from 1 to 1 of an emoji?",
        [whole_characters],
        example=("a😀", 2, 2, ""),
    ),
    kit.Misconception(
        "counted the BOM",
        'The codec `"utf-16"` puts a byte order mark (BOM) first, which shifts every offset '
        'by one unit. `"utf-16-le"` does not.',
        'How many bytes does `"".encode("utf-16")` give?',
        [
            wrong("utf-16", errors, bounds)
            for errors in ("", "strict", "surrogatepass")
            for bounds in (True, False)
        ],
        example=("a", 0, 1, ""),
    ),
    kit.Misconception(
        "length in code points",
        "The bounds check uses `len(source)`, which counts code points. The offsets count "
        "UTF-16 units, and can be larger.",
        'What is the largest valid end in `"😀"`?',
        [lambda s, a, b, t: 0 <= a <= b <= len(s) and sliced(s, a, b) == t],
        example=("A😀B", 4, 4, ""),
    ),
    kit.Misconception(
        "length in bytes",
        "The bounds check allows offsets up to the number of bytes. There are only half as "
        "many units.",
        'How many bytes does `"AB"` encode to? What is its largest valid end?',
        [lambda s, a, b, t: 0 <= a <= b <= 2 * len(units(s)) and sliced(s, a, b) == t],
        example=("A😀B", 3, 5, "B"),
    ),
    kit.Misconception(
        "one byte to a unit",
        "Your function slices the bytes at the offsets. A unit is two bytes, so unit 3 "
        "begins at byte 6.",
        'Which bytes of `"AB".encode("utf-16-le")` are the B?',
        [undoubled, lambda s, a, b, t: 0 <= a <= b <= len(units(s)) and undoubled(s, a, b, t)],
        example=("😀😀", 0, 4, "😀"),
    ),
    kit.Misconception(
        "refused the last position",
        "A span may end at the very end of the source. So the end may equal the number of "
        "units: use `<=`, and not `<`.",
        'Where does the span of "B" end in `"AB"`?',
        [lambda s, a, b, t: b < len(units(s)) and oracle(s, a, b, t)],
        example=("AB", 1, 2, "B"),
    ),
    kit.Misconception(
        "refused the first position",
        "A span may start at the very beginning of the source. So the start may be 0: use `<=`, "
        "and not `<`.",
        'Where does the span of "A" start in `"AB"`?',
        [lambda s, a, b, t: a > 0 and oracle(s, a, b, t)],
        example=("AB", 0, 1, "A"),
    ),
    kit.Misconception(
        "measured the quote",
        "The offsets count in the source. Compare the end with the number of units in `source`, "
        "and not in `quote`.",
        "Which of the two strings do the offsets point into?",
        [lambda s, a, b, t: b <= len(units(t)) and oracle(s, a, b, t)],
        example=("ABC", 1, 2, "B"),
    ),
    kit.Misconception(
        "refused an empty span",
        "The start may equal the end. That span is empty, and it is right for an empty quote.",
        'What does `"AB"[1:1]` give?',
        [lambda s, a, b, t: a < b and oracle(s, a, b, t)],
        example=("AB", 1, 1, ""),
    ),
    kit.Misconception(
        "included the end",
        "The end is the position after the last unit, as in any Python slice. Do not add 1 to it.",
        "How many units are there between positions 0 and 1?",
        [lambda s, a, b, t: 0 <= a <= b <= len(units(s)) and units(s)[a : b + 1] == units(t)],
        example=("AB", 0, 1, "AB"),
    ),
    kit.Misconception(
        "nothing ever matches",
        "Your function says False for right records too. Look at the two sides of your "
        "comparison: a list of units is never equal to a string. Turn both strings into units.",
        'What does `units_of("A") == "A"` give?',
        [lambda s, a, b, t: False],
        example=("a", 1, 1, ""),
    ),
]
