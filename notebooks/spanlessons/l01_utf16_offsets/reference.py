"""Lesson 01: the right results, and what the exercises and their mistakes share."""

REVIEW = "🍕🍕 Naples does it best"


def units(text: str) -> list[int]:
    """UTF-16 by arithmetic, with no codec."""
    out: list[int] = []
    for point in map(ord, text):
        high, low = divmod(point - 0x10000, 0x400)
        out += [point] if point <= 0xFFFF else [0xD800 + high, 0xDC00 + low]
    return out


def oracle(source: str, start: int, end: int, text: str) -> bool:
    """Lay the quote's units over the source's, one by one, and see where they stop."""
    have, want = dict(enumerate(units(source))), units(text)
    fits = all(have.get(start + i) == unit for i, unit in enumerate(want))
    return fits and start + len(want) == end and start in range(len(have) + 1)


def sliced(source: str, start: int, end: int) -> str:
    data = source.encode("utf-16-le", "surrogatepass")
    return data[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
