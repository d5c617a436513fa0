"""Lesson 05: the right results, and what the exercises and their mistakes share."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from wcwidth import iter_graphemes


def edges(text: str) -> list[int]:
    """The byte offset of each Python position, from the code points' numbers and no codec."""
    found = [0]
    for point in map(ord, text):
        found.append(found[-1] + 1 + (point > 0x7F) + (point > 0x7FF) + (point > 0xFFFF))
    return found


def oracle(text: str, offset: int) -> int | None:
    return {edge: index for index, edge in enumerate(edges(text))}.get(offset)


def spots_damage(text: str, offset: int) -> int | None:
    data = text.encode()
    if not 0 <= offset <= len(data):
        return None
    before = data[:offset].decode(errors="replace")
    return None if "\ufffd" in before else len(before)


# The four rules of `fit`, as patterns over the letters that `kind` gives.
FOUR_RULES = r"(?:rn|ff|.)(?:[mtz]|(?<=z).)*"


@lru_cache(maxsize=1024)
def kind(char: str) -> str:
    """Mark, skin tone, flag letter, ZWJ, CR, LF, or any other."""
    if unicodedata.category(char).startswith("M"):
        return "m"
    if "\U0001f3fb" <= char <= "\U0001f3ff":
        return "t"
    if "\U0001f1e6" <= char <= "\U0001f1ff":
        return "f"
    return {"\u200d": "z", "\r": "r", "\n": "n"}.get(char, "o")


def divide(text: str, rules: str) -> list[str]:
    found = re.finditer(rules, "".join(map(kind, text)))
    return [text[piece.start() : piece.end()] for piece in found]


def fit_oracle(text: str, budget: int) -> str:
    """Go back from the budget to the last edge that Unicode's full rules allow."""
    at = edges(text)
    cuts = accumulate(map(len, iter_graphemes(text)), initial=0)
    return text[: max(cut for cut in cuts if at[cut] <= budget)]
