"""Lesson 00: the right results, and what the exercises and their mistakes share."""

TEXT, QUOTE = "You have 30 days.", "30 days"


def walk(before: str, quote: str) -> list[int]:
    """The oracle: step over the characters one by one, and note the position twice."""
    position, noted = 0, []
    for part in (before, quote):
        for _ in part:
            position += 1
        noted.append(position)
    return noted


def by_search(before: str, quote: str) -> list[int]:
    start = (before + quote).find(quote)
    return [start, start + len(quote)]
