"""Lesson 15: the wrong answers that the checker can explain, under each exercise's name."""

import re
from collections.abc import Callable

from spanlib.course import kit

from . import reference

LETTER = r"[^\W\d_½]"  # near enough to str.isalpha, for the wrong answers


def between_letters(middle: str, letter: str = LETTER) -> str:
    return f"(?<={letter}){middle}(?={letter})"


def own_positions(source: str) -> reference.Cleaned:
    text, _ = reference.hyphens_oracle(source)
    return text, list(range(len(text)))


def uses_up_letters(source: str) -> reference.Cleaned:
    breaks = re.finditer(f"{LETTER}([-{reference.SOFT}]\n){LETTER}", source)
    gone = {at for match in breaks for at in range(*match.span(1))}
    return reference.keeping(
        source, [n for n, char in enumerate(source) if n not in gone and char != reference.SOFT]
    )


def wrapping_round(source: str) -> reference.Cleaned:
    """The last character stands before the first, as it does for ``source[-1]``."""
    before = "a" if source[-1:].isalpha() else " "
    _, positions = reference.hyphens_oracle(before + source)
    return reference.keeping(source, [at - 1 for at in positions[1:]])


HYPHEN = f"[-{reference.SOFT}]"


WRITE = [
    kit.Misconception(
        "numbered the cleaned text",
        "The text is right, but the positions just count 0, 1, 2. They must be indexes in "
        "the source, so they skip each character that you removed.",
        "Which character is at your last position, in the source?",
        [own_positions],
        example=("a-\nb",),
    ),
    kit.Misconception(
        "returned only the text",
        "The task asks for two things: the cleaned text, and the list of positions.",
        "How would a caller get from your result back to the source?",
        [lambda source: reference.hyphens_oracle(source)[0]],
        example=("a-\nb",),
    ),
    kit.Misconception(
        "joined without looking for letters",
        "A hyphen and a line feed are removed only if there is a letter on each side. Otherwise "
        "pages 10 to 20 become page 1020.",
        "What is before the first hyphen here? And after the line feed?",
        [reference.dropping(f"{HYPHEN}\n|{reference.SOFT}")],
        example=("a -\nb",),
    ),
    kit.Misconception(
        "took a digit for a letter",
        r"`\w` and `isalnum` also accept digits. The task asks for `isalpha`.",
        "What does `10-` and `20` become?",
        [reference.dropping(between_letters(f"{HYPHEN}\n", r"\w") + f"|{reference.SOFT}")],
        example=("10-\n20 -\n",),
    ),
    kit.Misconception(
        "took a fraction for a letter",
        r"`[^\W\d_]` is nearly `isalpha`, but it also accepts signs such as ½ and ².",
        'What does `"½".isalpha()` give?',
        [reference.dropping(between_letters(f"{HYPHEN}\n", r"[^\W\d_]") + f"|{reference.SOFT}")],
        example=("1-\nb ½-\nb",),
    ),
    kit.Misconception(
        "knew only English letters",
        "`[a-zA-Z]` leaves out é, ø and every other alphabet. `isalpha` has them all.",
        "Would Tromsø be joined, if it were broken before its last letter?",
        [reference.dropping(between_letters(f"{HYPHEN}\n", "[a-zA-Z]") + f"|{reference.SOFT}")],
        example=("s-\nø",),
    ),
    kit.Misconception(
        "kept the line feed",
        "The hyphen is removed, but the word is still on two lines. Remove the line feed too.",
        "How many characters are in one word break?",
        [reference.dropping(f"(?<={LETTER})-(?=\n{LETTER})|{reference.SOFT}")],
        example=("a-\nb",),
    ),
    kit.Misconception(
        "kept a soft hyphen",
        "Every soft hyphen must be removed, even in the middle of a line.",
        "What does your function do with a soft hyphen when no line feed follows?",
        [reference.dropping(between_letters(f"{HYPHEN}\n"))],
        example=(f"a{reference.SOFT}b",),
    ),
    kit.Misconception(
        "missed a break at a soft hyphen",
        "A word can be broken at a soft hyphen too. Look for word breaks in the source, while "
        "its soft hyphens are still there.",
        "Which two characters can start a word break? Are both there when you look?",
        [reference.dropping(between_letters("-\n") + f"|{reference.SOFT}"), reference.two_passes],
        example=(f"a-\nb c{reference.SOFT}\nd",),
    ),
    kit.Misconception(
        "used a letter up",
        "One letter can be after one word break and before the next. Your search skips that "
        "letter, and so misses the second word break.",
        "Where does the search go on from, after your first match?",
        [uses_up_letters],
        example=("a-\nb-\nc",),
    ),
    kit.Misconception(
        "wanted a small letter next",
        "A capital after the word break often means a name, such as Anglo-Saxon. But this task "
        "joins any two letters.",
        "What should become of a heading in capitals?",
        [reference.dropping(f"(?<={LETTER}){HYPHEN}\n(?={LETTER})(?![A-Z])|{reference.SOFT}")],
        example=("A-\nB",),
    ),
    kit.Misconception(
        "looked before the first character",
        "At index 0, `source[i - 1]` is `source[-1]`. Python reads that as the last character "
        "of the source. A hyphen at index 0 has no letter before it, so start at index 1.",
        "Which character does your code find before the first hyphen here?",
        [wrapping_round],
        example=("-\na 1-\nb",),
    ),
    kit.Misconception(
        "looked only before the hyphen",
        "A word break needs a letter on both sides. Also test the character after the line feed.",
        "What comes directly after the first line feed here?",
        [
            reference.dropping(f"(?<={LETTER}){HYPHEN}\n(?=[\\s\\S])|{reference.SOFT}"),
            reference.dropping(f"(?<={LETTER}){HYPHEN}\n|{reference.SOFT}"),
        ],
        example=("B-\n(52) -\n",),
    ),
]


def altered(
    change: Callable[[int, int, int, int], reference.Found],
) -> Callable[..., reference.Found]:
    def find(pages: list[str], quote: str) -> reference.Found:
        found = reference.pages_oracle(pages, quote)
        return change(found[0][0], found[0][1], found[1][0], found[1][1]) if found else None

    return find


def page_by_page(pages: list[str], quote: str) -> reference.Found:
    for number, page in enumerate(pages, start=1):
        if found := reference.pages_oracle([page], quote):
            return [[number, at] for _, at in found]
    return None


FURTHER = [
    kit.Misconception(
        "searched the headers",
        "A page's first line is its header, and is not part of any sentence. Skip it.",
        "What stands between the two halves of the quote?",
        [reference.search],
        example=(["p\na", "p\nb"], "pb"),
    ),
    kit.Misconception(
        "searched one page at a time",
        "A quote can start on one page and end on another. Search the pages as one text.",
        "On which single page is this quote?",
        [page_by_page],
        example=(["a\na", "a\nb"], "ab"),
    ),
    kit.Misconception(
        "numbered the pages from 0",
        "The first page is page 1, as it is for whoever reads the citation.",
        "Which page would you open to find it?",
        [altered(lambda head, start, tail, end: [[head - 1, start], [tail - 1, end]])],
        example=(["p\na"], "a"),
    ),
    kit.Misconception(
        "ended on the last character",
        "The end is one past the match's last character, on that character's page.",
        "What does the page give if you slice it with your two offsets?",
        [altered(lambda head, start, tail, end: [[head, start], [tail, end - 1]])],
        example=(["p\nab"], "ab"),
    ),
    kit.Misconception(
        "counted from the end of the header",
        "The offsets count in the page as it was extracted, with its header.",
        "What is at your start, in the page that you were given?",
        [lambda pages, quote: reference.search([p.partition("\n")[2] for p in pages], quote)],
        example=(["p\na"], "a"),
    ),
    kit.Misconception(
        "cleaned only the pages",
        "The quote has hyphens and spaces too. Ignore the same characters on both sides.",
        "Can a text with no hyphens contain `re-sign`?",
        [
            lambda pages, quote: (
                None if reference.IGNORED.search(quote) else reference.pages_oracle(pages, quote)
            )
        ],
        example=(["p\nab"], "a-b"),
    ),
]
