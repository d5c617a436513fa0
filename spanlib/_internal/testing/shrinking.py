"""Make a failing input smaller for as long as it still fails.

This is delta debugging (cut out large parts, then smaller ones), with one addition: when
characters or items go, the numbers that point past them move too. An input is a tuple of
arguments, made of text, bytes, integers, lists and dictionaries.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias

Input: TypeAlias = tuple[Any, ...]
Path: TypeAlias = tuple[Any, ...]
Step: TypeAlias = Callable[[], list[Input]]

# How many characters and items may be tried in all. A count gives the same result on every
# machine, which a time limit would not.
BUDGET = 60_000
# The units in which a number may count a text.
_MEASURES: list[Callable[[str], int]] = [
    len,
    lambda text: len(text.encode("utf-16-le", "surrogatepass")) // 2,
    lambda text: len(text.encode("utf-8", "surrogatepass")),
    lambda text: len(text.casefold()),
]


def size(value: Any) -> tuple[int, int]:
    """For putting inputs smallest first: how many parts, then how far they are from plain."""
    if isinstance(value, bytes):
        value = _as_text(value)
    if isinstance(value, str):
        return len(value), 2 * len(value.encode("utf-8", "surrogatepass")) - value.count("a")
    if isinstance(value, int):
        return 1, 4 * abs(value) + (value < 0)
    if isinstance(value, dict | list | tuple):
        count, weight = 1, 0
        for more, heavier in map(size, value.values() if isinstance(value, dict) else value):
            count, weight = count + more, weight + heavier
        return count, weight
    return 1, 0


def shrink(failing: Input, fails: Callable[[Input], bool]) -> Input:
    """An input no larger than ``failing`` for which ``fails`` is true."""
    best, tried, spent = failing, set(), 0

    def improves(candidate: Input) -> bool:
        nonlocal spent
        if (key := repr(candidate)) in tried:
            return False
        tried.add(key)
        measured = size(candidate)
        spent += measured[0]
        return measured < size(best) and fails(candidate)

    before = None
    while best is not before:
        before = best
        widths = [2**power for power in reversed(range(size(best)[0].bit_length()))]
        cuts: list[Callable[[Input], Iterator[Step]]] = [partial(_cuts, width=w) for w in widths]
        for plan in [_plainer_letters, *cuts, _lowerings]:
            steps, done = list(plan(best)), 0
            while done < len(steps) and spent < BUDGET:
                if smaller := next(filter(improves, steps[done]()), None):
                    best, steps = smaller, list(plan(smaller))
                else:
                    done += 1
    return best


def parts(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """``value`` and everything inside it, each with the keys that lead there."""
    yield path, value
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from parts(item, (*path, key))


def change_at(value: Any, path: Path, change: Callable[[Any], Any]) -> Any:
    """A copy of ``value`` in which the part at ``path`` has been through ``change``."""
    if not path:
        return change(value)
    copy: Any = dict(value) if isinstance(value, dict) else list(value)
    copy[path[0]] = change_at(value[path[0]], path[1:], change)
    return tuple(copy) if isinstance(value, tuple) else copy


def change_all(value: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    """A copy in which every ``int``, or every ``str``, is changed. Bytes count as UTF-8 text."""
    if type(value) is kind:
        return change(value)
    if isinstance(value, bytes) and kind is str:
        return change(_as_text(value)).encode("utf-8", "surrogateescape")
    if isinstance(value, dict):
        return {key: change_all(item, kind, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)([change_all(item, kind, change) for item in value])
    return value


def texts_in(value: Any) -> list[tuple[Path, str]]:
    return [(path, _as_text(part)) for path, part in parts(value) if isinstance(part, str | bytes)]


def _as_text(value: str | bytes) -> str:
    return value if isinstance(value, str) else value.decode("utf-8", "surrogateescape")


def _cuts(args: Input, width: int) -> Iterator[Step]:
    for path, part in parts(args):
        if path and isinstance(part, list | tuple) and len(part) >= width:
            for start in range(0, len(part), width):
                yield partial(_cut_items, args, path, start, min(start + width, len(part)))
    for path, text in texts_in(args):
        for start in range(0, len(text), width) if len(text) >= width else ():
            yield partial(_cut_text, args, path, text, start, min(start + width, len(text)))


def _cut_items(args: Input, path: Path, start: int, end: int) -> list[Input]:
    cut = change_at(args, path, lambda items: items[:start] + items[end:])
    return [cut, *_one_number_lowered(cut, end - start, outside=path)]


def _cut_text(args: Input, path: Path, text: str, start: int, end: int) -> list[Input]:
    piece, rest, record = text[start:end], text[:start] + text[end:], path[:-1]

    def cut_from_quotes(value: Any) -> Any:
        return change_all(value, str, lambda quote: quote.replace(piece, "", 1))

    results = []
    for base in (args, change_at(args, record, cut_from_quotes)):
        cut = change_at(base, path, partial(change_all, kind=str, change=lambda _: rest))
        for low, high in dict.fromkeys((m(text[:start]), m(text[:end])) for m in _MEASURES):
            results.append(change_at(cut, record, partial(_close_gap, low=low, high=high)))
        results += [cut, *_one_number_lowered(cut, len(piece), outside=path)]
    return results


def _close_gap(value: Any, low: int, high: int) -> Any:
    """Move each number as an offset moves when ``low:high`` is deleted."""
    return change_all(value, int, lambda n: n if n <= low else max(low, n - (high - low)))


def _one_number_lowered(args: Input, by: int, outside: Path) -> Iterator[Input]:
    """A number near the top of the input may be an index into what was cut."""
    for index, argument in enumerate(args):
        for path, part in parts(argument, (index,)) if index != outside[0] else ():
            if type(part) is int and part >= by and len(path) <= 2:
                yield change_at(args, path, lambda n: n - by)


def _lowerings(args: Input) -> Iterator[Step]:
    for scope in [(), *((index,) for index in range(len(args)))]:
        inside = parts(args[scope[0]] if scope else args)
        numbers = sorted({0} | {n for _, n in inside if type(n) is int and n > 0})
        for low, high in pairwise(numbers):
            yield partial(_squeeze, args, scope, low, high)
    for path, part in parts(args):
        if type(part) is int and part:
            yield partial(_lower, args, path, part)


def _squeeze(args: Input, scope: Path, low: int, high: int) -> list[Input]:
    """Lower all the numbers from ``high`` up together, so that they keep their order."""
    ends = dict.fromkeys([low, low + 1, (low + high) // 2])
    return [change_at(args, scope, partial(_close_gap, low=end, high=high)) for end in ends]


def _lower(args: Input, path: Path, number: int) -> list[Input]:
    nearer = (0, int(number / 2), number - 1 if number > 0 else number + 1)
    return [change_at(args, path, partial(_instead, each)) for each in nearer]


def _instead(new: Any, _old: Any) -> Any:
    return new


def _plainer_letters(args: Input) -> Iterator[Step]:
    """Turn every character that plays no part in the failure into a plain letter."""
    for char in sorted({char for _, text in texts_in(args) for char in text} - {"a"}):
        yield partial(_replace_letter, args, char)


def _replace_letter(args: Input, char: str) -> list[Input]:
    def replaced(letter: str) -> Any:
        return change_all(args, str, lambda text: text.replace(char, letter))

    # A quote may hold the same letter in its other case.
    both_cases = change_all(replaced("a"), str, lambda text: text.replace(char.swapcase(), "a"))
    return [replaced("a"), both_cases, replaced("b")]
