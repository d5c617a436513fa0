"""Lesson 07: the wrong answers that the checker can explain, under each exercise's name."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import spanlib
from spanlib.course import kit

from .reference import Notes, cuts, growth_so_far, map_oracle, noted, one_shift, origins


def same_offsets(_source: str, start: int, end: int) -> list[int]:
    return [start, end]


def forwards(source: str, start: int, end: int) -> list[int]:
    return [len(source[:edge].casefold()) for edge in (start, end)]


def search_again(copy: Callable[[str], str]) -> Callable[[str, int, int], list[int]]:
    """An answer that looks for the matched text in ``copy(source)``."""

    def answer(source: str, start: int, end: int) -> list[int]:
        first = copy(source).find(source.casefold()[start:end])
        return [first, first + end - start]

    return answer


def same_length(source: str, start: int, end: int) -> list[int]:
    first = origins(source)[start]
    return [first, first + end - start]


def next_origin(source: str, start: int, end: int) -> list[int]:
    found = [*origins(source), len(source)]
    return [found[start], found[end]]


def origin_at_end(plus: int) -> Callable[[str, int, int], list[int]]:
    return lambda source, start, end: [origins(source)[start], origins(source)[end] + plus]


def last_origin(source: str, start: int, end: int) -> list[int]:
    found = origins(source)
    return [found[start], found[end - 1]]


def folding_by(fold: Callable[[str], str]) -> Callable[[str, int, int], list[int]]:
    """An answer with its own idea of what each character folds to."""

    def answer(source: str, start: int, end: int) -> list[int]:
        found = [index for index, char in enumerate(source) for _ in fold(char)]
        return [found[start], found[end - 1] + 1]

    return answer


def by_nfkc_map(source: str, start: int, end: int) -> list[int]:
    return list(nfkc_folded(source).to_source(start, end))


@lru_cache(maxsize=512)  # the check asks about each source many times
def nfkc_folded(source: str) -> spanlib.Normalized:
    return spanlib.normalize(source, "nfkc", "casefold")


def first_copy(source: str, start: int, end: int) -> list[int]:
    found = origins(source)
    return [source.index(source[found[start]]), source.index(source[found[end - 1]]) + 1]


WRITE = [
    kit.Misconception(
        "reused the offsets",
        "The match was measured in the copy. After a character that grew, the same "
        "numbers mean another place in the source.",
        "How long is the source, and how long is the text that you searched?",
        [same_offsets],
        example=("Straße 5", 8, 9),
    ),
    kit.Misconception(
        "one shift for all",
        "It subtracts the growth of the whole text. Only the characters before an offset "
        "can move that offset.",
        "Does a ß on the last page move a match on the first?",
        [one_shift],
        example=("Maß und Fuß", 5, 8),
    ),
    kit.Misconception(
        "went from the source to the copy",
        "It folds `source[:offset]` and measures it. That converts an offset of the "
        "source to an offset of the copy. You need the opposite direction.",
        "After a ß, should your number be higher or lower than the one you were given?",
        [forwards],
        example=("Straße 5", 8, 9),
    ),
    kit.Misconception(
        "searched the source for the match",
        "It looks for the matched words in the source. The source may spell them "
        "differently, as with ß for `ss`. It may also have the same words in an earlier "
        "place.",
        "Where is `strasse` in `Straße`?",
        [search_again(str), search_again(str.lower)],
        example=("Straße 5", 5, 7),
    ),
    kit.Misconception(
        "kept the match's length",
        "The start is right, but a character inside the match can grow too. Look up the "
        "last character separately.",
        "How long is `fuss`, and how long is `Fuß`?",
        [same_length],
        example=("Maß und Fuß", 9, 13),
    ),
    kit.Misconception(
        "lost half a letter",
        "It looks up the character after the match. When the match ends in the middle of "
        "`ss`, the result leaves out the ß. Look up `end - 1`, and add 1 to its origin.",
        "Which character of the copy is the last one inside the match?",
        [next_origin],
        example=("Straße 5", 0, 5),
    ),
    kit.Misconception(
        "looked up the end",
        "It looks up `origins[end]`. That character is outside the match, and does not "
        "exist when the match reaches the end of the copy. Look up `end - 1`, and add 1 "
        "to its origin.",
        "A match is `[0, 4]`. What is the index of its last character?",
        [origin_at_end(0), origin_at_end(1)],
        example=("Road", 0, 4),
    ),
    kit.Misconception(
        "ended before the last character",
        "It finds the origin of the match's last character, and uses that index as the "
        "end. A span ends after its last character, so add 1.",
        "Which span contains only the character at index 4?",
        [last_origin],
        example=("Main Road", 5, 9),
    ),
    kit.Misconception(
        "lower for casefold",
        "It measures with `lower()`, which leaves ß as one character. The match was found "
        "after `casefold()`, which makes it two.",
        "Which method made the text that was searched?",
        [folding_by(str.lower)],
        example=("Maß und Fuß", 4, 12),
    ),
    kit.Misconception(
        "upper for casefold",
        "It measures with `upper()`. That also turns ß into two characters, but it "
        "differs from `casefold()` for İ and for the capital ẞ.",
        'How long are `"İ".upper()` and `"İ".casefold()`?',
        [folding_by(str.upper), folding_by(lambda char: char.upper().lower())],
        example=("ﬁx GROẞE Maß", 10, 12),
    ),
    kit.Misconception(
        "searched for each character",
        "`source.index(char)` finds the first place where that letter appears. Use "
        "`enumerate` to get the index of each character.",
        'Which origin does your code give to the second N of `"ANNA"`?',
        [first_copy],
        example=("ANNA", 2, 3),
    ),
    kit.Misconception(
        "only ß grows",
        "It knows that ß folds to two characters. But İ and ﬁ also fold to two, and ﬃ "
        "folds to three. Call `casefold()` on each character.",
        'How long is `"İ".casefold()`?',
        [folding_by(lambda char: char.replace("ß", "ss"))],
        example=("Maß İİ ﬁt for all", 10, 13),
    ),
    kit.Misconception(
        "two characters at most",
        "It allows at most two characters for each character of the source. Some fold to "
        "three. Add one origin for every character of `char.casefold()`.",
        'How long is `"ﬃ".casefold()`?',
        [folding_by(lambda char: char.casefold()[:2])],
        example=("Maß oﬃce hours", 9, 11),
    ),
    kit.Misconception(
        "cleaned more than was asked",
        "It does another cleaning, NFKC, as well as case folding. That makes a different "
        "copy from the one that was searched. For example, case folding leaves ™ as one "
        "character.",
        "Which cleaning made the copy?",
        [folding_by(lambda char: unicodedata.normalize("NFKC", char).casefold()), by_nfkc_map],
        example=("Go™ 30 days", 4, 11),
    ),
    kit.Misconception(
        "sliced with a folded offset",
        "It measures the growth of `source[:offset]`, but that offset was measured in the "
        "copy. The slice can be too long, and include a later character that grows.",
        "For each slice in your code, in which text was its offset measured?",
        [growth_so_far],
        example=("Maß Fuß Gruß", 7, 9),
    ),
]


def splitting(pattern: str, mark: Callable[[str], object] = kit.is_mark) -> Callable[[str], Notes]:
    """An answer whose pieces match ``pattern``, in which M stands for a mark."""

    def clean_with_map(source: str) -> Notes:
        kinds = "".join("M" if mark(c) else c if c.isspace() else "a" for c in source)
        return noted(source, [0, *(found.end() for found in re.finditer(pattern, kinds, re.S))])

    return clean_with_map


def one_note_a_piece(source: str) -> Notes:
    pieces: dict[tuple[int, int], str] = {}
    for char, start, end in map_oracle(source):
        pieces[start, end] = pieces.get((start, end), "") + char
    return [[piece, *span] for span, piece in pieces.items()]


def counted_in_the_copy(source: str) -> Notes:
    result: Notes = []
    for piece, _, _ in one_note_a_piece(source):
        result += [[char, len(result), len(result) + len(piece)] for char in piece]
    return result


def first_space_kept(source: str) -> Notes:
    return [[source[a] if char == " " else char, a, b] for char, a, b in map_oracle(source)]


FURTHER = [
    kit.Misconception(
        "one character at a time",
        "It gives a letter and its mark to NFC separately, so nothing is joined. They "
        "belong to one piece.",
        "What does NFC see when it gets the accent?",
        [splitting(r"\s+|.")],
        example=("e\u0301",),
    ),
    kit.Misconception(
        "kept every space",
        "It makes a separate piece of each white-space character. White-space characters "
        "in a row are one piece.",
        "Where does a piece end, if it starts with a space?",
        [splitting(r".M*")],
        example=("a  b",),
    ),
    kit.Misconception(
        "one mark to a letter",
        "It ends a piece after the first mark. A letter can have several, as Vietnamese ố has.",
        "What does your code do when a mark follows a mark?",
        [splitting(r"\s+|.M?")],
        example=("o\u0302\u0301",),
    ),
    kit.Misconception(
        "missed some marks",
        "It has its own test for a mark. `unicodedata.combining` gives 0 for many, such as "
        'Hindi vowel signs, and the category `"Mn"` is one of three. Use `is_mark`.',
        "What do your test and `is_mark` say about the last character of पा?",
        [splitting(r"\s+|.M*", unicodedata.combining)],
        example=("e\u0301 पा",),
    ),
    kit.Misconception(
        "one item for each piece",
        "It adds one item for a piece that cleans to several characters. Each character "
        "of the copy needs its own item.",
        "Is your list as long as the copy?",
        [one_note_a_piece],
        example=("q\u0301",),
    ),
    kit.Misconception(
        "kept only the first character",
        "It ends each span one character after its start. The span must contain the whole "
        "piece, with its marks or its other spaces.",
        "Which of your spans holds the mark?",
        [lambda source: [[char, at, at + 1] for char, at, _ in map_oracle(source)]],
        example=("a  b",),
    ),
    kit.Misconception(
        "another normal form",
        "It uses NFKC, which also replaces special shapes such as ™. The task asks for NFC.",
        "What does each form make of ™?",
        [lambda source: noted(source, cuts(source), "NFKC")],
        example=("™",),
    ),
    kit.Misconception(
        "counted in the copy",
        "It adds up the lengths of the cleaned pieces, so its spans are offsets in the "
        "copy. Add up the lengths of the pieces before they are cleaned.",
        "Three spaces become one. Where does the next piece start in the source?",
        [counted_in_the_copy],
        example=("a  b",),
    ),
    kit.Misconception(
        "kept a tab or a line break",
        "It keeps the first character of a piece of white space. Every such piece becomes "
        "an ordinary space.",
        'What must `"\\n"` become?',
        [first_space_kept],
        example=("a\nb",),
    ),
]
