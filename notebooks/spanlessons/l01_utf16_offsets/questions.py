"""Lesson 01: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import units

TWO_CITIES = "🍕 Rome 🍕 Pisa"
SELECTIONS = {"A": "Rome", "B": "Rome 🍕", "C": "Pisa"}


def browser_span(review: str, words: str) -> tuple[int, int]:
    start = len(units(review[: review.index(words)]))
    return start, start + len(units(words))


def reviews_that_break() -> list[str]:
    reviews = ["Café in Rome", "Rome 🍕", "🍕 Rome"]
    return [each for each in reviews if each[slice(*browser_span(each, "Rome"))] != "Rome"]


WHICH_REVIEW = kit.Question(
    "which-review-breaks",
    "A browser saves the span of the word Rome, and Python slices with the same numbers. "
    "In which review does Python get the wrong characters?",
    [
        kit.Option(
            "`Café in Rome`",
            "The code point of é is only 233. It fits in one unit, so both rulers agree.",
            value=["Café in Rome"],
        ),
        kit.Option(
            "`Rome 🍕`",
            "An offset counts only what comes before it. This pizza comes after the word, so "
            "both rulers say 0 to 4.",
            value=["Rome 🍕"],
        ),
        kit.Option(
            "`🍕 Rome`",
            "The pizza takes two units and comes before the word. The browser saves 3 to 7, but "
            "Python has the word at 2 to 6.",
            value=["🍕 Rome"],
        ),
        kit.Option(
            "Both reviews with a pizza",
            "It matters where the pizza is. An offset counts only what comes before it.",
            value=["Rome 🍕", "🍕 Rome"],
        ),
    ],
    reviews_that_break,
)


def selections_still_wrong() -> list[str]:
    review, wrong = TWO_CITIES, []
    for words in SELECTIONS.values():
        start, end = browser_span(review, words)
        emoji = review[: review.index(words)].count("🍕")
        if review[start - emoji : end - emoji] != words:
            wrong.append(words)
    return wrong


def selection_bar(letter: str, words: str) -> kit.Bar:
    start, end = browser_span(TWO_CITIES, words)
    axis = kit.unit_axis(TWO_CITIES, "utf16")
    return kit.Bar(start, end, f"{letter}: {start} to {end}", axis=axis)


SUBTRACT = kit.Question(
    "subtract-the-emoji",
    "A shortcut: count the emoji to the left of the selection, and subtract that number from "
    "both offsets. For which selection does this give Python the wrong span?",
    [
        kit.Option(
            "`Rome`, saved as 3 to 7",
            "One pizza is to its left. Subtracting 1 gives 2 to 6, which is right.",
            value=["Rome"],
        ),
        kit.Option(
            "`Rome 🍕`, saved as 3 to 10",
            "The shortcut gives 2 to 9, but Python needs 2 to 8. The second pizza is inside the "
            "selection, so it moves only the end. Convert the start and the end separately.",
            value=["Rome 🍕"],
        ),
        kit.Option(
            "`Pisa`, saved as 11 to 15",
            "Two pizzas are to its left. Subtracting 2 gives 9 to 13, which is right.",
            value=["Pisa"],
        ),
        kit.Option(
            "None of them",
            "The shortcut moves both offsets by the same amount. Are there always as many emoji "
            "before the end as before the start?",
            value=[],
        ),
    ],
    selections_still_wrong,
    picture=kit.Picture(
        [
            kit.Ticks("Python's ruler", kit.unit_axis(TWO_CITIES)),
            kit.Text("review", TWO_CITIES),
            kit.Ticks("browser's ruler", kit.unit_axis(TWO_CITIES, "utf16")),
            kit.Bars("selections", [selection_bar(*each) for each in SELECTIONS.items()]),
        ],
        f"The review {TWO_CITIES}, with Python's ruler and the browser's.",
    ),
)

QUESTIONS = [WHICH_REVIEW, SUBTRACT]
