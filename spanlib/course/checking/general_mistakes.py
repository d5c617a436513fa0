"""Mistakes that any exercise can meet, for a wrong answer that is like none of the lesson's.

Each explanation states only what was seen on every failing input. It asks about the cause.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from spanlib._internal.testing.shrinking import parts, texts_in
from spanlib.course.checking import negative_index
from spanlib.course.checking.base import Misconception
from spanlib.course.checking.guard import CHANGED_AN_ARGUMENT
from spanlib.course.checking.values import same, type_mismatch
from spanlib.course.checking.verdict import Observation

_SHORT = 10  # the lowest limit that people tend to write
_SMALL = range(-5, 257)  # Python keeps one object for each of these numbers
_USUAL = 0.9  # Something that this share of all the inputs has cannot explain a failure.
_BY_CHANCE = 0.01  # nor can something that all the failing inputs would have this often by chance
_FEWEST_FOR_A_PATTERN = 5  # Fewer wrong results than this can look alike by chance.

Arguments = dict[str, Any]  # by the names of the parameters


def find(
    answer: Callable[..., Any], parameters: Sequence[str], seen: Sequence[Observation]
) -> tuple[Misconception | None, str]:
    """The mistake, and the line of the answer if that is known. ``seen[0]`` is the shrunk failure.

    The more an explanation says about the cause, the earlier it is tried.
    """
    failing = [o for o in seen if not o.passed]
    if known := _true_of_all(failing, _BY_FAULT):
        return known, ""
    if found := negative_index.find(answer, seen):
        fault, line = found
        return _BY_INDEX[fault], line
    known = _by_character(seen) or _by_size(failing) or _by_input(parameters, seen)
    if not known and len(failing) >= _FEWEST_FOR_A_PATTERN:
        known = _true_of_all(failing, _BY_RESULT)
    return known, ""


def _true_of_all(
    failing: Sequence[Observation], table: dict[Misconception, Callable[[Observation], object]]
) -> Misconception | None:
    return next((known for known, holds in table.items() if all(map(holds, failing))), None)


# What the function did

ALWAYS_NONE = Misconception(
    "always returns None",
    "Your function returned None for every input. Is a `return` missing? If you return None on "
    "purpose, is the condition for that always true?",
    "Which line gives the result to the caller?",
)
_BY_FAULT: dict[Misconception, Callable[[Observation], object]] = {
    Misconception(
        "changed an argument",
        "The caller still needs its list. `sort`, `append`, `pop` and `item[0] = ...` all change "
        "a list. Build a new list, and copy any inner list that you change.",
        "Which line changes a list that your function did not make?",
    ): lambda o: o.actual.problem == CHANGED_AN_ARGUMENT,
    Misconception(
        "name with no value",
        "Your function uses a name that has no value yet. Check its spelling and your imports. If "
        "a loop or an `if` sets it, what happens when that part does not run?",
        "Which line gives that name its value? Does that line always run?",
    ): lambda o: o.actual.problem in ("raised NameError", "raised UnboundLocalError"),
    Misconception(
        "wrong type",
        "Every wrong result has the wrong type, or contains an item of the wrong type. Compare "
        "your result with the right one: look at the brackets, the quotes and any decimal point.",
        "What type does the task ask for? What type do you return?",
    ): lambda o: type_mismatch(o.actual.value, o.expected),
}
_BY_INDEX = {
    "below zero": Misconception(
        "index below zero",
        "On the line shown, an index goes below 0. Python then counts from the end, so "
        "`text[i - 1]` is the last character when `i` is 0. Handle the start of the text first.",
        'What does `"abc"[0 - 1]` give?',
    ),
    "minus zero": Misconception(
        "slice with minus zero",
        "On the line shown, a slice counts from the end, and the count can be 0. But `-0` is `0`, "
        "so `text[-0:]` is the whole text and `text[:-0]` is empty.",
        'What does `"abc"[-0:]` give?',
    ),
}

# What the failing inputs have in common

_BYTE_ORDER_MARK = Misconception(
    "fails on U+FEFF",
    "Every failing input contains U+FEFF. It is a byte order mark only in the first bytes of a "
    "file. In a string it is a normal character, even at the start, so you must count it.",
    "Does any line remove U+FEFF, or use a codec that does?",
)
_BY_CHARACTER: dict[Misconception, Callable[[str], bool]] = {
    Misconception(
        "fails on rare white space",
        "Every failing input contains white space that is not a space, a tab, CR or LF. Does your "
        "code treat it as white space, or as a line end? What does the task say?",
        'What do `"\\xa0".isspace()` and `"a\\fb".splitlines()` give?',
    ): lambda char: char.isspace() and char not in " \t\r\n",
    Misconception(
        "fails on a pattern character",
        "Every failing input contains a character that has a special meaning in a regular "
        "expression. If you put text into a pattern, call `re.escape` on it first.",
        "What does the pattern `a.b` match, besides those three characters?",
    ): lambda char: char in ".^$*+?{}[]\\|()",
    Misconception(
        "fails on a two-unit character",
        "Every failing input contains a character above U+FFFF. Such a character is one code "
        "point, two UTF-16 units and four bytes, even if it is not an emoji. Which does the task "
        "count?",
        "How does your code decide how wide a character is?",
    ): lambda char: char > "\uffff",
    Misconception(
        "fails on text that normalises",
        "Every failing input contains a character that NFC or NFKC can change. Normalise only "
        "where the task tells you to.",
        "Which cleaning steps does the task name? Which does your code apply?",
    ): lambda char: unicodedata.normalize("NFKC", f"e{char}") != f"e{char}" or _is_jamo(char),
    Misconception(
        "fails on upper case",
        "Every failing input contains a letter that `casefold` changes, such as `A` or `ß`. Does "
        "your code ignore case? Does the task?",
        "Are `a` and `A` the same here? Is `lower()` the same as `casefold()`?",
    ): lambda char: char.casefold() != char,
}
_LONG_INPUT = Misconception(
    "fails on a long input",
    "Every failing input is long. Does your code have a limit that the task does not have?",
    "Is there a number in your code that is not in the task?",
)
_LARGE_NUMBER = Misconception(
    "fails on a large number",
    "Every failing input contains a number that is far from 0. Does your code have a limit that "
    "the task does not have? Does it compare numbers with `is`? That works only for small numbers, "
    "so use `==`.",
    'What does `int("1000") is int("1000")` give?',
)
_BY_INPUT: dict[Misconception, Callable[[Arguments], bool]] = {
    Misconception(
        "fails on empty input",
        "In every failing input, the first argument is empty. It has no first or last item, and a "
        "loop over it does not run. What must your function return then?",
        "Follow your code by hand with the empty input. Which lines run?",
    ): lambda args: next(iter(args.values())) in ("", b"", []),
    Misconception(
        "fails on a negative number",
        "Every failing input contains a negative number. As an index, it does not raise an error: "
        "Python counts from the end. What does the task say about negative numbers?",
        'What does `"abc"[-1]` give?',
    ): lambda args: any(type(part) is int and part < 0 for _, part in parts(args)),
    Misconception(
        "fails on an empty span",
        "Every failing input contains an empty span: its start is equal to its end. It covers no "
        "characters. What does the task say about such a span?",
        "How many characters does `[2, 2]` cover?",
    ): lambda args: any(start == end for start, end in _spans_in(args)),
    Misconception(
        "fails on a carriage return",
        "Every failing input contains a carriage return (CR, written `\\r`). It is a character of "
        "its own, also in `\\r\\n`. What does your code do with it?",
        'What is `len("\\r\\n")`?',
    ): lambda args: any("\r" in text for _, text in texts_in(args)),
    Misconception(
        "fails on a repeated item",
        "In every failing input, a list contains the same item twice. `index` finds only the first "
        "copy, and a set or a dictionary keeps only one. `enumerate` numbers each copy.",
        'What does `["a", "a"].index("a")` give for the second item?',
    ): lambda args: any(map(_has_a_repeat, args.values())),
}


def _by_character(seen: Sequence[Observation]) -> Misconception | None:
    alphabets = [set().union(*(text for _, text in texts_in(o.args))) for o in seen]
    failing = [alphabet for alphabet, o in zip(alphabets, seen, strict=True) if not o.passed]
    if all("\ufeff" in alphabet for alphabet in failing):
        return _BYTE_ORDER_MARK
    for known, belongs in _BY_CHARACTER.items():
        of_this_kind = set(filter(belongs, set().union(*alphabets)))
        found = [alphabet & of_this_kind for alphabet in failing]
        # If one character is in them all, the fault is about that one and not about its kind.
        if all(found) and not set.intersection(*found):
            count = sum(not of_this_kind.isdisjoint(alphabet) for alphabet in alphabets)
            if count < _USUAL * len(seen):
                return known
    return None


def _by_size(failing: Sequence[Observation]) -> Misconception | None:
    if all(_is_long(o.args) or _is_large(o.args) for o in failing):
        return _LONG_INPUT if _is_long(failing[0].args) else _LARGE_NUMBER
    return None


def _by_input(parameters: Sequence[str], seen: Sequence[Observation]) -> Misconception | None:
    inputs = [dict(zip(parameters, o.args, strict=True)) for o in seen]
    failing = [args for args, o in zip(inputs, seen, strict=True) if not o.passed]
    for known, holds in _BY_INPUT.items():
        if all(map(holds, failing)):
            share = sum(map(holds, inputs)) / len(inputs)
            if share < _USUAL and share ** len(failing) < _BY_CHANCE:
                return known
    return None


def _is_jamo(char: str) -> bool:
    return "\u1100" <= char <= "\u11ff"  # the letters that NFC joins into a Korean syllable


def _is_long(args: Sequence[Any]) -> bool:
    return any(isinstance(p, str | bytes | list) and len(p) > _SHORT for _, p in parts(args))


def _is_large(args: Sequence[Any]) -> bool:
    return any(isinstance(part, int) and part not in _SMALL for _, part in parts(args))


def _spans_in(args: Arguments) -> Iterator[tuple[int, int]]:
    for _, part in parts(args):
        match part:
            case {"start": start, "end": end} | [int(start), int(end)]:
                yield start, end
            case [int(start), int(end), str()]:
                yield start, end


def _has_a_repeat(items: Any) -> bool:
    """A list of numbers is a span or a position, and not a list of items."""
    if not isinstance(items, list) or any(isinstance(item, int) for item in items):
        return False
    return len(set(map(repr, items))) < len(items)


# What the wrong results have in common


def _differences(actual: Any, expected: Any) -> set[int] | None:
    """By how much the numbers differ. None if the results also differ in another way."""
    if type(actual) is int and type(expected) is int:
        return {actual - expected} - {0}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        found = list(map(_differences, actual, expected))
        return None if None in found else set().union(*filter(None, found))
    return set() if same(actual, expected) else None


def _is_a_span_with_one_right(edge: int, seen: Observation) -> bool:
    match seen.actual.value, seen.expected:
        case [int(), int()], [int(), int()]:
            return same(seen.actual.value[edge], seen.expected[edge])
    return False


def _extra_items(longer: Any, shorter: Any) -> list[Any]:
    """What must be taken out of one list to leave the other. Empty if nothing would do that."""
    if not (isinstance(longer, list) and isinstance(shorter, list)):
        return []
    extra, matched = [], 0
    for item in longer:
        if matched < len(shorter) and same(item, shorter[matched]):
            matched += 1
        else:
            extra.append(item)
    return extra if matched == len(shorter) else []


def _is_reordered(actual: Any, expected: Any) -> bool:
    both_lists = isinstance(actual, list) and isinstance(expected, list)
    return both_lists and sorted(map(repr, actual)) == sorted(map(repr, expected))


_BY_RESULT: dict[Misconception, Callable[[Observation], object]] = {
    Misconception(
        "index out of range",
        "On every failing input, your function asks for an item that does not exist. The last "
        "index is `len(items) - 1`, and an empty list has no index at all.",
        "On the line that raises, how long is the list, and what is the index?",
    ): lambda o: o.actual.problem == "raised IndexError",
    Misconception(
        "one too low",
        "Each wrong number in your results is exactly 1 too low. See which number it is in the "
        "result above. Is a `+ 1` missing, or is there a `- 1` too many?",
        "Is that number the last character, or the position after it?",
    ): lambda o: _differences(o.actual.value, o.expected) == {-1},
    Misconception(
        "one too high",
        "Each wrong number in your results is exactly 1 too high. See which number it is in the "
        "result above. Is there a `+ 1` too many, or is a `- 1` missing?",
        "Does that number count from 0 or from 1?",
    ): lambda o: _differences(o.actual.value, o.expected) == {1},
    Misconception(
        "right start, wrong end",
        "In every wrong result, the start is right and the end is wrong. Does your "
        "code do something to the start that it does not do to the end?",
        "Which steps does the start go through? Which does the end?",
    ): lambda o: _is_a_span_with_one_right(0, o),
    Misconception(
        "right end, wrong start",
        "In every wrong result, the end is right and the start is wrong. Does your "
        "code do something to the end that it does not do to the start?",
        "Which steps does the end go through? Which does the start?",
    ): lambda o: _is_a_span_with_one_right(1, o),
    Misconception(
        "wrong order",
        "Every wrong result has the right items, but in the wrong order.",
        "What order does the task ask for? Where does your order come from?",
    ): lambda o: _is_reordered(o.actual.value, o.expected),
    Misconception(
        "extra items",
        "Every wrong result has all the right items, and some more. Find an extra item in the "
        "result above. Which rule of the task leaves it out?",
        "Which condition in your code lets that item in?",
    ): lambda o: _extra_items(o.actual.value, o.expected),
    Misconception(
        "missing items",
        "Every wrong result has only right items, but some are missing. Find a missing item in the "
        "right result above. Does your loop stop before it, or does a condition skip it?",
        "Does your loop reach the first item, and the last one?",
    ): lambda o: _extra_items(o.expected, o.actual.value),
    Misconception(
        "None too often",
        "On every failing input, your function returns None, but there is a result. Is a condition "
        "too strict, such as `<` in place of `<=`? Does a path end with no `return`?",
        "Which line returns None for the input shown?",
    ): lambda o: o.actual.value is None and not o.actual.problem,
    Misconception(
        "missed a None case",
        "Your function is right whenever there is a result. It fails only where it must return "
        "None. The task lists those cases. Which one is the input above?",
        "When does the task ask for None? Where does your code test each case?",
    ): lambda o: o.expected is None,
    Misconception(
        "True too often",
        "Every wrong result is True where it must be False. So a rule of the task is missing from "
        "your code, or is not strict enough. Which rule does the input above break?",
        "List the task's rules. Which line tests each one?",
    ): lambda o: o.actual.value is True,
    Misconception(
        "False too often",
        "Every wrong result is False where it must be True. So one of your conditions is too "
        "strict. Try each one on the input above. Which one is false?",
        "Which of your conditions is false for the input shown?",
    ): lambda o: o.actual.value is False,
}

GENERAL_MISTAKES = [
    ALWAYS_NONE,
    *_BY_FAULT,
    *_BY_INDEX.values(),
    _BYTE_ORDER_MARK,
    *_BY_CHARACTER,
    _LONG_INPUT,
    _LARGE_NUMBER,
    *_BY_INPUT,
    *_BY_RESULT,
]
