"""Lesson 01: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import units

TWO_CITIES = "🍕 Rome 🍕🍕 Naples"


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
    for words in ("Naples", "Rome 🍕", "Rome"):
        start, end = browser_span(review, words)
        emoji = review[: review.index(words)].count("🍕")
        if review[start - emoji : end - emoji] != words:
            wrong.append(words)
    return wrong


SUBTRACT = kit.Question(
    "subtract-the-emoji",
    "The quick fix: count the emoji to the left of the selection, and subtract that number from "
    "both offsets. For which selection does Python still get the wrong span?",
    [
        kit.Option(
            "`Naples`, saved as 13 to 19",
            "Three pizzas come before it, and each adds 1 to both offsets. Subtracting 3 is right.",
            value=["Naples"],
        ),
        kit.Option(
            "`Rome 🍕`, saved as 3 to 10",
            "The second pizza is inside the selection, so it adds 1 to the end but not to the "
            "start. The start and the end must each be converted on their own.",
            value=["Rome 🍕"],
        ),
        kit.Option(
            "`Rome`, saved as 3 to 7",
            "One pizza comes before it, so subtracting 1 is right. Later pizzas change nothing.",
            value=["Rome"],
        ),
        kit.Option(
            "None of them",
            "The fix moves both offsets by the same amount. Are there always as many emoji "
            "before the end as before the start?",
            value=[],
        ),
    ],
    selections_still_wrong,
    picture=kit.Picture(
        [
            kit.Ticks("Python", kit.unit_axis(TWO_CITIES)),
            kit.Text("review", TWO_CITIES),
            kit.Ticks("browser", kit.unit_axis(TWO_CITIES, "utf16")),
        ],
        f"The review {TWO_CITIES}, with Python's ruler and the browser's.",
    ),
)

QUESTIONS = [WHICH_REVIEW, SUBTRACT]
