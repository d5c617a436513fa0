"""Lesson 07: the wrong answers that the checker can explain, under each exercise's name."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import spanlib
from spanlib.course import kit

from .reference import Notes, cuts, growth_so_far, map_oracle, noted


def owners(source: str) -> list[int]:
    return [index for index, char in enumerate(source) for _ in char.casefold()]


def same_offsets(_source: str, start: int, end: int) -> list[int]:
    return [start, end]


def one_shift(source: str, start: int, end: int) -> list[int]:
    growth = len(source.casefold()) - len(source)
    return [start - growth, end - growth]


def forwards(source: str, start: int, end: int) -> list[int]:
    return [len(source[:edge].casefold()) for edge in (start, end)]


def search_again(copy: Callable[[str], str]) -> Callable[[str, int, int], list[int]]:
    """An answer that looks for the matched text in ``copy(source)``."""

    def answer(source: str, start: int, end: int) -> list[int]:
        first = copy(source).find(source.casefold()[start:end])
        return [first, first + end - start]

    return answer


def same_length(source: str, start: int, end: int) -> list[int]:
    first = owners(source)[start]
    return [first, first + end - start]


def next_owner(source: str, start: int, end: int) -> list[int]:
    found = [*owners(source), len(source)]
    return [found[start], found[end]]


def last_owner(source: str, start: int, end: int) -> list[int]:
    found = owners(source)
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
    found = owners(source)
    return [source.index(source[found[start]]), source.index(source[found[end - 1]]) + 1]


WRITE = [
    kit.Misconception(
        "reused the offsets",
        "The match was measured on the folded copy. After a character that grew, the same "
        "numbers mean another place in the source.",
        "How long is the source, and how long is the text that you searched?",
        [same_offsets],
        example=("Straße 5", 8, 9),
    ),
    kit.Misconception(
        "one shift for all",
        "It subtracts the growth of the whole text. An edge is moved only by the characters "
        "that grew before it.",
        "Does a ß on the last page move a match on the first?",
        [one_shift],
        example=("Maß und Fuß", 5, 8),
    ),
    kit.Misconception(
        "went the way of the folding",
        "It folds `source[:offset]` and measures it. That carries a position from the source "
        "into the folded copy, and the match has to travel the other way.",
        "After a ß, should your number be higher or lower than the one you were given?",
        [forwards],
        example=("Straße 5", 8, 9),
    ),
    kit.Misconception(
        "searched the source for the match",
        "It looks for the matched text in the source. The source may spell it differently, "
        "as with ß for `ss`, or have an earlier copy of it.",
        "Where is `strasse` in `Straße`?",
        [search_again(str), search_again(str.lower)],
        example=("Straße 5", 5, 7),
    ),
    kit.Misconception(
        "kept the match's length",
        "The start is right, but a character inside the match can grow too. Trace the end "
        "back separately.",
        "How many letters has `fuss`, and how many has `Fuß`?",
        [same_length],
        example=("Maß und Fuß", 9, 13),
    ),
    kit.Misconception(
        "lost half a letter",
        "It traces the character after the match. When the match ends in the middle of `ss`, "
        "that leaves out the ß, which made the match's last letter.",
        "Which folded character is the last one inside the match?",
        [next_owner],
        example=("Straße 5", 0, 5),
    ),
    kit.Misconception(
        "ended before the last owner",
        "It finds the source character that made the match's last letter, and then stops in "
        "front of it. The run ends one position later.",
        "If the run is only character 4, what is its span?",
        [last_owner],
        example=("Main Road", 5, 9),
    ),
    kit.Misconception(
        "lower for casefold",
        "It measures with `lower()`, which leaves ß as one character. The match was found "
        "after `casefold()`, which makes it two.",
        "Which method made the text that was searched?",
        [folding_by(str.lower)],
        example=("Straße 5", 8, 9),
    ),
    kit.Misconception(
        "upper for casefold",
        "It measures with `upper()`. That makes two of ß as folding does, but leaves İ and "
        "the capital ẞ as one.",
        'How long are `"İ".upper()` and `"İ".casefold()`?',
        [folding_by(str.upper), folding_by(lambda char: char.upper().lower())],
        example=("ﬁx GROẞE Maß", 10, 12),
    ),
    kit.Misconception(
        "took the first copy for the owner",
        "`source.index(char)` finds the first copy of a character. Note each one's own index "
        "as you go, with `enumerate`.",
        'Which index does your code note for the second N of `"ANNA"`?',
        [first_copy],
        example=("ANNA", 2, 3),
    ),
    kit.Misconception(
        "only ß grows",
        "It knows that ß folds to two characters, but so do İ and ﬁ, and ﬃ folds to three. "
        "Ask `casefold()` about each character.",
        'How long is `"İ".casefold()`?',
        [folding_by(lambda char: char.replace("ß", "ss"))],
        example=("Maß İİ ﬁt for all", 10, 13),
    ),
    kit.Misconception(
        "cleaned more than was asked",
        "It applies NFKC as well as folding, so it measures another copy than the one that "
        "was searched. Folding leaves ™ as one character.",
        "Which steps made the text that the match was found in?",
        [folding_by(lambda char: unicodedata.normalize("NFKC", char).casefold()), by_nfkc_map],
        example=("Go™ 30 days", 4, 11),
    ),
    kit.Misconception(
        "sliced with a folded offset",
        "It measures the growth of `source[:offset]`, but that offset belongs to the folded "
        "text. The slice can reach too far, and count growth that comes later.",
        "For each slice in your code, which text was its number measured on?",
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


FURTHER = [
    kit.Misconception(
        "one character at a time",
        "It hands NFC a letter and its mark separately, so nothing is joined. They belong to "
        "one piece.",
        "What does NFC see when it gets the accent?",
        [splitting(r"\s+|.")],
        example=("e\u0301",),
    ),
    kit.Misconception(
        "kept every space",
        "It gives each white-space character a piece of its own. A whole run is one piece.",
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
        "one note to a piece",
        "It makes one note for a piece that cleans to several characters. Each needs its "
        "own, or the notes fall out of step with the cleaned text.",
        "Is your list as long as the cleaned text?",
        [one_note_a_piece],
        example=("q\u0301",),
    ),
    kit.Misconception(
        "kept only the first character",
        "It notes where a piece starts, and ends it one character later. A redactor would "
        "leave the accent behind.",
        "Which of your spans holds the mark?",
        [lambda source: [[char, at, at + 1] for char, at, _ in map_oracle(source)]],
        example=("e\u0301",),
    ),
    kit.Misconception(
        "another normal form",
        "It uses NFKC, which also spells out characters that NFC leaves alone.",
        "What does each form make of ™?",
        [lambda source: noted(source, cuts(source), "NFKC")],
        example=("™",),
    ),
]
