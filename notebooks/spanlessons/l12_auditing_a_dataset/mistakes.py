"""Lesson 12: the wrong answers that the checker can explain, under each exercise's name."""

from collections.abc import Callable

from spanlib.course import kit

from . import reference


def snapped(rows: reference.Rows) -> reference.Rows:
    return [reference.nearest(*row) for row in reference.with_quotes(rows)]


def voting(enough: Callable[[int, int], bool]) -> Callable[[reference.Rows], reference.Fits]:
    """An answer that is content when ``enough(spans explained, spans)``."""

    def answer(rows: reference.Rows) -> reference.Fits:
        rows = reference.with_quotes(rows)
        votes = {
            name: sum(reference.could_write(name, *row) for row in rows)
            for name in reference.CONVENTIONS
        }
        return [name for name in votes if enough(votes[name], len(rows))] if rows else None

    return answer


def first_fit(rows: reference.Rows) -> reference.Fits:
    fits = reference.oracle(rows)
    return fits and fits[:1]


def until_one_is_left(rows: reference.Rows) -> reference.Fits:
    fits, rows = None, reference.with_quotes(rows)
    for row in rows:
        fits = [name for name in fits or reference.CONVENTIONS if reference.could_write(name, *row)]
        if len(fits) <= 1:
            break
    return fits


def removing_in_the_loop(rows: reference.Rows) -> reference.Fits:
    left, rows = list(reference.CONVENTIONS), reference.with_quotes(rows)
    for row in rows:
        for name in left:
            if not reference.could_write(name, *row):
                left.remove(name)
    return left if rows else None


def no_quote_fails(rows: reference.Rows) -> reference.Fits:
    return [] if 0 < len(reference.with_quotes(rows)) < len(rows) else reference.oracle(rows)


WRITE = [
    kit.Misconception(
        "spot check",
        "It judges the file by one row. A convention can be right there, and wrong in another row.",
        "In “By hand”, how many rows did it take to remove three conventions?",
        [
            lambda rows: reference.oracle(reference.with_quotes(rows)[:1]),
            lambda rows: reference.oracle(reference.with_quotes(rows)[-1:]),
        ],
        example=([reference.PLAIN, reference.BIKE, ["To Lima", 3, 6, "Lima"]],),
    ),
    kit.Misconception(
        "content with some rows",
        "It accepts a convention that is right in only some rows. A convention must be right "
        "in every row.",
        "Would you repair a file with a convention that gets one of its spans wrong?",
        [voting(lambda n, _: n > 0), voting(lambda n, total: 2 * n > total)],
        example=([reference.PLAIN, reference.BIKE, ["To Lima", 3, 6, "Lima"]],),
    ),
    kit.Misconception(
        "stopped at the first fit",
        "It names one convention where several fit, and so claims more than the file shows.",
        "In plain English text, what would tell code points from bytes?",
        [first_fit],
        example=([reference.PLAIN],),
    ),
    kit.Misconception(
        "stopped when one was left",
        "It stops testing once one convention is left. That one can be wrong in a later row.",
        "What if a second tool wrote the rest of the file?",
        [until_one_is_left],
        example=([reference.PLAIN, reference.BIKE, ["To Lima", 3, 6, "Lima"], reference.BIKE],),
    ),
    kit.Misconception(
        "moved to the nearest copy",
        "It moves each span to its quote before judging. After that, code points fit any "
        "file in which the quotes occur.",
        "Once the spans have moved, what is left to show how the tool counted?",
        [
            lambda rows: reference.oracle(snapped(rows)),
            lambda rows: first_fit(snapped(rows)),
        ],
        example=([reference.BIKE],),
    ),
    kit.Misconception(
        "removed from the list in its own loop",
        "When you remove an item from a list inside a loop over that list, Python skips the next "
        "item. Build a new list, or loop over a copy.",
        "After `codepoint` is removed, which convention does your loop test next?",
        [removing_in_the_loop],
        example=([["To Lima", 3, 6, "Lima"]],),
    ),
    kit.Misconception(
        "tested a row without a quote",
        "A row without a quote has nothing to compare. Skip it.",
        "What does your comparison do when the quote is `None`?",
        [no_quote_fails, lambda rows: (no_quote_fails(rows) or []) if rows else None],
        example=([reference.BIKE, ["To Rome", 3, 7, None]],),
    ),
    kit.Misconception(
        "trusted a file without quotes",
        "When no row has a quote, your function lists all four conventions. Return "
        "`None`, because nothing was tested.",
        "What is `all([])`? Is that good news about a file?",
        [
            lambda rows: (
                reference.oracle(rows) if reference.with_quotes(rows) else reference.CONVENTIONS
            )
        ],
        example=([["To Rome", 3, 7, None]],),
    ),
    kit.Misconception(
        "refused a file that failed",
        "It gives `None` when no convention fits. That file was checked, so return "
        "`[]`. Keep `None` for a file with no quote to check.",
        "How would your caller tell a broken file from one without quotes?",
        [
            lambda rows: reference.oracle(rows) or None,
            lambda rows: (
                (reference.oracle(rows) or None)
                if reference.with_quotes(rows)
                else reference.CONVENTIONS
            ),
        ],
        example=([reference.BIKE, ["To Lima", 3, 6, "Lima"]],),
    ),
]


def if_one_survives(rows: reference.Rows) -> list[list[int] | None]:
    fits = {
        text: reference.oracle([row for row in rows if row[0] == text])
        for text in {r[0] for r in rows}
    }
    both = zip(rows, reference.repaired(rows), strict=True)
    return [span if len(fits[row[0]] or []) == 1 else None for row, span in both]


def all_or_nothing(rows: reference.Rows) -> list[list[int] | None]:
    both = list(zip(rows, reference.repaired(rows), strict=True))
    unsure = {row[0] for row, span in both if span is None}
    return [None if row[0] in unsure else span for row, span in both]


def by_one_convention(rows: reference.Rows) -> list[list[int] | None]:
    return reference.repaired(rows) if reference.oracle(rows) else [None] * len(rows)


def by_first_fit(rows: reference.Rows) -> list[list[int] | None]:
    found: list[list[int] | None] = []
    for row in rows:
        fits = reference.oracle([other for other in rows if other[0] == row[0]])
        start = reference.written_for(fits[0], *row) if fits else None
        found.append(None if start is None else [start, start + len(row[3])])
    return found


REPAIR = [
    kit.Misconception(
        "one tool for the whole file",
        "Each text has its own tool. A convention that fails on one text may fit another.",
        "Which rows came from the same tool as this one?",
        [by_one_convention],
        example=([reference.BIKE, ["To Lima", 3, 6, "Lima"]],),
    ),
    kit.Misconception(
        "each row alone",
        "Two conventions fit this row, but one of them is wrong in another row of the same text.",
        "What do the other rows of that text say about its tool?",
        [lambda rows: [reference.repaired([row])[0] for row in rows]],
        example=([reference.TIE, reference.TIE_BREAKER],),
    ),
    kit.Misconception(
        "took the first that fits",
        "The conventions that fit disagree about the place. To choose one is to guess.",
        "How would anyone find out later that you chose the wrong one?",
        [by_first_fit],
        example=([reference.TIE],),
    ),
    kit.Misconception(
        "wanted a single convention",
        "Several conventions may fit and still agree on the place. Then the repair is safe.",
        "Where does each convention put this span?",
        [if_one_survives],
        example=([reference.PLAIN],),
    ),
    kit.Misconception(
        "gave up on the whole text",
        "Conventions that disagree about one row may agree about another. Decide row by row.",
        "Where does each convention put the first span?",
        [all_or_nothing],
        example=(reference.HALF_TIED,),
    ),
]
