"""Lesson 11: the wrong answers that the checker can explain, under each exercise's name."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import islice
from operator import ne

from spanlib.course import kit

from . import reference


def by_pattern(make: Callable[[str], str]) -> Callable[..., reference.Spans]:
    return reference.searching(
        lambda source, joined: [m.start() for m in re.finditer(make(joined), source)]
    )


def matches_with_context(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
    return reference.every_match(source, prefix + quote + suffix, "", "") if quote else []


def empty_too(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
    starts = kit.find_all(source, prefix + quote + suffix)
    return [[at + len(prefix), at + len(prefix + quote)] for at in starts]


def context_breaks_ties(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
    copies = reference.every_match(source, quote, "", "")
    return copies if len(copies) == 1 else reference.every_match(source, quote, prefix, suffix)


def by_last_characters(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
    copies = reference.every_match(source, quote, "", suffix)
    return [[start, end] for start, end in copies if source[:start][-len(prefix) :] == prefix]


def near_starts(source: str, joined: str) -> list[int]:
    """The exact starts, or failing that the first at which one character is wrong."""
    starts = range(len(source) - len(joined) + 1)
    near = (at for at in starts if sum(map(ne, joined, source[at:])) == 1)
    return list(kit.find_all(source, joined)) or list(islice(near, 1))


def unshifted(start_too: bool) -> Callable[..., reference.Spans]:
    def answer(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
        spans = reference.every_match(source, quote, prefix, suffix)
        return [[start - start_too * len(prefix), end - len(prefix)] for start, end in spans]

    return answer


def context_anywhere(source: str, quote: str, prefix: str, suffix: str) -> reference.Spans:
    copies = reference.every_match(source, quote, "", "")
    return [[a, b] for a, b in copies if prefix in source[:a] and suffix in source[b:]]


WRITE = [
    kit.Misconception(
        "stopped at one match",
        "It returns the first match and looks no further, so a repeated quote seems unique.",
        "How would your caller ever learn that there was a second copy?",
        [reference.first_match],
        example=(reference.SIGN, "closed", "", ""),
    ),
    kit.Misconception(
        "jumped over an overlap",
        "After a match it continues from that match's end, as `re.finditer` and `str.count` "
        "do. The next match may start sooner.",
        "Point at each `aa` in `aaa`. Where does your second search begin?",
        [by_pattern(re.escape)],
        example=("aaa aa", "aa", "", ""),
    ),
    kit.Misconception(
        "ignored the context",
        "It returns copies of the quote that have the wrong text before or after them.",
        "Which line of your function reads `prefix`? Which reads `suffix`?",
        [
            lambda s, q, p, x: reference.every_match(s, q, "", ""),
            lambda s, q, p, x: reference.first_match(s, q, "", ""),
            lambda s, q, p, x: reference.every_match(s, q, p, ""),
            lambda s, q, p, x: reference.every_match(s, q, "", x),
        ],
        example=("2 g, 2 m; 2 m", "2", "; ", " g"),
    ),
    kit.Misconception(
        "marked the context too",
        "The span covers the prefix and the suffix. They choose the copy, but only the quote "
        "is highlighted.",
        "Slice the source with your result. Is that the quote?",
        [matches_with_context],
        example=(reference.SIGN, "closed", "July: ", ""),
    ),
    kit.Misconception(
        "quote read as a pattern",
        "The text went into a regular expression as it was, where `.` matches any character "
        "and `(` opens a group. `re.escape` prevents that.",
        "Does the quote `1.5` match the source `125`?",
        [by_pattern(lambda joined: f"(?={joined})")],
        example=("1.5 or 125", "1.5", "", ""),
    ),
    kit.Misconception(
        "forgave a near miss",
        "It accepts a passage that is only like the quote. Here a match is equal to it, "
        "character for character.",
        "If the quote says 90 days and the source says 30, has the quote been found?",
        [reference.searching(near_starts)],
        example=("in 30 days", "90 days", "", ""),
    ),
    kit.Misconception(
        "matched in any case",
        "It treats capital and small letters as equal. An exact match keeps them apart.",
        'Are "May" and "may" the same word?',
        [lambda *texts: reference.every_match(*map(str.lower, texts))],
        example=("May may", "may", "", ""),
    ),
    kit.Misconception(
        "found the empty quote",
        "Python finds an empty string at every position. The task asks for `[]`.",
        "What would a viewer highlight for a quote with no characters?",
        [empty_too],
        example=("ab", "", "", ""),
    ),
    kit.Misconception(
        "used the context only to choose",
        "It accepts a copy with the wrong context when there is no better one. Context "
        "can reject the only copy too.",
        "The sign says nothing about June. Should a quote about June be marked?",
        [
            context_breaks_ties,
            lambda s, q, p, x: (
                reference.every_match(s, q, p, x) or reference.every_match(s, q, "", "")
            ),
        ],
        example=("May: closed", "closed", "June: ", ""),
    ),
    kit.Misconception(
        "sliced from minus zero",
        "With no prefix, it finds a quote only at the very start. `text[-0:]` is the whole "
        "text, and not an empty string. Use `endswith`.",
        'What is `"May"[-0:]`?',
        [by_last_characters],
        example=("in May", "May", "", ""),
    ),
    kit.Misconception(
        "forgot the prefix's length",
        "It counts from the start of the joined text. The quote starts and ends `len(prefix)` "
        "characters later.",
        "Slice the source with your span. Which characters do you get?",
        [unshifted(True), unshifted(False)],
        example=(reference.SIGN, "closed", "July: ", ""),
    ),
    kit.Misconception(
        "looked for the context anywhere",
        "It accepts a prefix or a suffix that is far from the quote. Both must be directly "
        "beside the quote.",
        "`May: ` comes before the last `closed` too. Is it that copy's prefix?",
        [context_anywhere],
        example=(f"April: closed. {reference.SIGN}", "closed", "May: ", ""),
    ),
]


def by_position(ours: reference.Words, theirs: reference.Words) -> reference.Pairs:
    return [
        (n, n) for n, (one, other) in enumerate(zip(ours, theirs, strict=False)) if one == other
    ]


def at_the_ends(ours: reference.Words, theirs: reference.Words) -> reference.Pairs:
    most, head, tail = min(len(ours), len(theirs)), 0, 0
    while head < most and ours[head] == theirs[head]:
        head += 1
    while head + tail < most and ours[-1 - tail] == theirs[-1 - tail]:
        tail += 1
    last = [(len(ours) - n, len(theirs) - n) for n in range(tail, 0, -1)]
    return [(n, n) for n in range(head)] + last


def by_difflib(ours: reference.Words, theirs: reference.Words) -> reference.Pairs:
    blocks = SequenceMatcher(None, ours, theirs).get_matching_blocks()
    return [(i + n, j + n) for i, j, size in blocks for n in range(size)]


def first_come(ours: reference.Words, theirs: reference.Words) -> reference.Pairs:
    pairs, i = [], 0
    for j, word in enumerate(theirs):
        if word in ours[i:]:
            i = ours.index(word, i) + 1
            pairs.append((i - 1, j))
    return pairs


def at_the_next_word(passage: str, quote: str) -> reference.Differences:
    found = reference.differences_oracle(passage, quote)
    for each in found:
        if each[0] == each[1]:
            each[0] = each[1] = len(passage) - len(passage[each[1] :].lstrip())
    return found


def by_index(passage: str, quote: str) -> reference.Differences:
    def first_copy(start: int, end: int) -> list[int]:
        words = passage[start:end].split() or passage[:end].split()[-1:] or [""]
        end_of_last = passage.index(words[-1]) + len(words[-1])
        return [passage.index(words[0]) if start < end else end_of_last, end_of_last]

    return [
        [*first_copy(start, end), said]
        for start, end, said in reference.differences_oracle(passage, quote)
    ]


def without_the_tail(passage: str, quote: str) -> reference.Differences:
    ours, theirs = passage.split(), quote.split()
    found = reference.differences_oracle(passage, quote)
    last = (reference.paired(tuple(ours), tuple(theirs)) or [(-1, -1)])[-1]
    return found if last == (len(ours) - 1, len(theirs) - 1) else found[:-1]


def first_word_only(passage: str, quote: str) -> reference.Differences:
    return [
        [start, start + len(passage[start:end].split()[0]) if start < end else end, said]
        for start, end, said in reference.differences_oracle(passage, quote)
    ]


FURTHER = [
    kit.Misconception(
        "paired by position",
        "It compares the nth word with the nth. After one word is added or left out, all "
        "the rest look different.",
        "Once `not` has gone, which word of the quote belongs with `free`?",
        [reference.listing(by_position)],
        example=("is not free", "is free"),
    ),
    kit.Misconception(
        "made one difference of several",
        "It pairs words only at the two ends. Words between two changes can agree as well.",
        "Which words do the two texts share in the middle?",
        [reference.listing(at_the_ends)],
        example=("tents in 30", "boots in 90"),
    ),
    kit.Misconception(
        "trusted difflib",
        "`difflib` pairs the longest unbroken run first. That can prevent a pairing with "
        "more words in all.",
        "How many words did you pair here? Can you pair more by hand?",
        [reference.listing(by_difflib)],
        example=("now tents boots", "tents or boots now"),
    ),
    kit.Misconception(
        "took the first pair that came",
        "It pairs each word of the quote as soon as it can. A word that has moved then "
        "makes it skip words that agree.",
        "What does pairing this word cost the words after it?",
        [reference.listing(first_come)],
        example=("send it now", "now send it"),
    ),
    kit.Misconception(
        "dropped the punctuation",
        "A word here is everything between white space, so its signs belong to it.",
        "Is `-5` the same as `5`?",
        [reference.listing(by_difflib, r"\w+"), reference.listing(reference.paired, r"\w+")],
        example=("at -5 C", "at 5 C"),
    ),
    kit.Misconception(
        "put added words before the next",
        "Where the passage has no word left over, the span is at the end of its previous "
        "word. This one is at the start of the next.",
        "On which side of the space does the task put it?",
        [at_the_next_word],
        example=("is free", "is not free"),
    ),
    kit.Misconception(
        "found the word by its text",
        "`passage.index(word)` gives the first place with those letters. Keep each word's "
        "position as you split, as `re.finditer` does.",
        "Where does `index` find the word `a` in `had a`?",
        [by_index],
        example=("had a", "had"),
    ),
    kit.Misconception(
        "stopped at the last pair",
        "It reports nothing after the last pair of words. Add one more pair, after the end of "
        "both texts.",
        "Which pair comes after the word that was added at the end?",
        [without_the_tail],
        example=("is free", "is free now"),
    ),
    kit.Misconception(
        "covered only the first word",
        "Several words in a row can have no partner. The span ends where the last of them ends.",
        "Which words of the passage does your span cover?",
        [first_word_only],
        example=("is not always free", "is free"),
    ),
]
