"""Lesson 16: the exercises, with their inputs and their claims."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

import spanlib
from spanlib.course import kit

from . import mistakes, reference

FURTHEST = 20_000  # the oracle and the picture go through every position
MOST_DRAWN = 5  # windows in one picture
MOST_IN_WORDS = 20  # tokens


def every_cut(tokens: list[reference.Token]) -> Iterator[reference.Windows]:
    yield [tokens]
    for room in range(1, len(tokens)):
        yield from (reference.cut(tokens, room, stride) for stride in range(room))


def random_cut(random: Random, tokens: list[reference.Token]) -> reference.Windows:
    room = random.randint(1, 7)
    return reference.cut(tokens, room, random.randrange(room))


def random_spans(random: Random) -> list[list[int]]:
    """The offsets of some tokens. Some touch, as a word's pieces do."""
    found, end = [], random.choice([0, 0, 20])
    for _ in range(random.randint(3, 12)):
        start = end + random.choice([0, 1, 1, 2])
        end = start + random.randint(1, 4)
        found.append([start, end])
    return found


def tokens_of(windows: Any, shape: Sequence[str]) -> Iterator[reference.Token]:
    """Each token of each window, once it is known to have one item for each name in ``shape``."""
    if not kit.as_sequence(windows, "windows"):
        raise spanlib.SpanError("There must be a window.")
    for window in windows:
        for token in kit.as_sequence(window, "A window"):
            if not isinstance(token, list | tuple) or len(token) != len(shape):
                raise spanlib.SpanError(
                    f"A token is {kit.brief(token)}. Write it as [{', '.join(shape)}]."
                )
            yield list(token)


def check_span(span: Any, what: str) -> None:
    start, end = kit.as_span(span, what=what)
    if not 0 <= start < end <= FURTHEST:
        raise spanlib.SpanError(
            f"{what} is {kit.brief(span)}. It must hold a character, in 0 to {FURTHEST:,}."
        )


def check_runs(runs: list[list[tuple[Any, ...]]]) -> None:
    """Each run is a window's tokens of the text, as tuples that begin with start and end."""
    whole = sorted({token for run in runs for token in run})
    for left, right in pairwise(whole):
        if right[0] < left[1]:
            raise spanlib.SpanError(f"The text's tokens {list(left)} and {list(right)} overlap.")
    number = {token: n for n, token in enumerate(whole)}
    for run in runs:
        if not run or run != whole[number[run[0]] : number[run[-1]] + 1]:
            raise spanlib.SpanError(
                "Each window must hold an unbroken run of the text's tokens, in order."
            )
    if any(b[0] <= a[0] or b[-1] <= a[-1] for a, b in pairwise(runs)):
        raise spanlib.SpanError(
            "Each window must start later and end later than the one before it."
        )


def stand_in_text(spans: Sequence[Sequence[int]], length: int = 0) -> str:
    """Letters where these tokens are, and spaces elsewhere."""
    held = {position for start, end in spans for position in range(start, end)}
    text = kit.letters(max(length, max(held, default=-1) + 1))
    return "".join(letter if n in held else " " for n, letter in enumerate(text))


def ranges_domain(windows: Any, label: Any) -> None:
    for token in tokens_of(windows, ("sequence", "start", "end")):
        if type(token[0]) is int and token[0] in (reference.QUESTION, reference.TEXT):
            check_span(token[1:], "A token")
        elif token != reference.SPECIAL:
            raise spanlib.SpanError(
                f"A token is {kit.brief(token)}. Its sequence is 0 or 1, or it is [None, 0, 0]."
            )
    for window in windows:
        if not re.fullmatch("[N0]*1+N*", "".join(str(token[0])[0] for token in window)):
            raise spanlib.SpanError(
                "Each window needs tokens of the text, side by side and after the question."
            )
    check_runs([[(a, b) for sequence, a, b in w if sequence == reference.TEXT] for w in windows])
    check_span(label, "The label")


def ranges_every() -> Iterator[tuple[reference.Windows, list[int]]]:
    labels = kit.spans(0, 4, empty=False)
    for count in (1, 2, 3):
        for offsets in combinations(labels, count):
            if all(left[1] <= right[0] for left, right in pairwise(offsets)):
                for windows, label in product(every_cut(reference.in_text(offsets)), labels):
                    yield windows, label
                    yield reference.framed(windows, [0, 2]), label


def ranges_sample(random: Random) -> tuple[reference.Windows, list[int]]:
    offsets = random_spans(random)
    windows = random_cut(random, reference.in_text(offsets))
    question = random_spans(random)[: random.randint(0, 3)]
    if random.random() < 0.8:
        windows = reference.framed(windows, *question, padding=random.choice([0, 0, 2]))
    start = random.randint(max(offsets[0][0] - 2, 0), offsets[-1][1])
    return windows, [start, start + random.randint(1, 9)]


def ranges_long(length: int) -> Iterator[tuple[reference.Windows, list[int]]]:
    """Many windows, a wide window, a long label, a long question, and a wide gap."""
    offsets = [[2 * n, 2 * n + 1] for n in range(length + 3)]
    tokens, end = reference.in_text(offsets), offsets[-1][1]
    yield reference.cut(tokens, 2, 1), [end - 3, end]
    wide = reference.cut(tokens, length + 2, length + 1)
    yield from ((wide, label) for label in ([end - 5, end - 2], [2, end], [0, end]))
    yield reference.framed([tokens[:2]], *offsets), [0, 3]
    yield [reference.in_text([[0, 1]]), reference.in_text([[length, length + 1]])], [0, length]


def text_of(windows: reference.Windows, label: list[int]) -> str:
    """Words that these tokens could stand for. The input itself has only offsets."""
    offsets = [token[1:] for window in windows for token in window if token[0] == reference.TEXT]
    if windows == reference.SHORT_WINDOWS:
        return reference.SHORT.ljust(label[1])
    if all([reference.TEXT, *span] in reference.FOUR for span in offsets):
        return reference.FOUR_WORDS.ljust(label[1])
    return stand_in_text(offsets, label[1])


def ranges_in_words(windows: reference.Windows, label: list[int]) -> str:
    """Each token as its word, as the task writes it."""
    text, others = text_of(windows, label), {reference.QUESTION: "question", None: "special"}
    if sum(map(len, windows)) > MOST_IN_WORDS:
        return ""
    words = [[others.get(kind, text[start:end]) for kind, start, end in each] for each in windows]
    listed = ", ".join(f"[{', '.join(each)}]" for each in words)
    return f"the windows [{listed}] and the label {list(label)}"


def ranges_draw(
    windows: reference.Windows, label: list[int], actual: Any, expected: reference.Ranges
) -> kit.Picture:
    text = text_of(windows, label)
    rows: list[kit.Row] = [
        kit.Ticks("offset", kit.numbers(0, len(text)), strong=label),
        kit.Text("text", text, marks=[(label[0], label[1], "mark")]),
    ]
    given = actual if isinstance(actual, list) and len(actual) == len(windows) else expected
    differing = next((n for n, found in enumerate(expected) if given[n] != found), 0)
    first = max(min(differing - 1, len(windows) - MOST_DRAWN), 0)
    for n, window in list(enumerate(windows))[first : first + MOST_DRAWN]:
        rows.append(window_boxes(n, window, text, label))
        if given[n] != expected[n]:
            rows.append(kit.Bars("expected", [range_bar(window, expected[n], "good")]))
            rows.append(kit.Bars("returned", [range_bar(window, given[n])]))
    alt = f"The label {label} in {len(windows)} windows. Its ranges are {kit.show_value(expected)}."
    return kit.Picture(rows, alt)


def window_boxes(
    number: int, window: list[reference.Token], text: str, label: list[int], numbered: bool = True
) -> kit.Boxes:
    """A window's tokens of the text, under their characters. The label's tokens are marked."""
    boxes = [
        kit.Box(
            start,
            end,
            text[start:end],
            "mark" if max(start, label[0]) < min(end, label[1]) else None,
            [str(i)] if numbered else [],
        )
        for i, (sequence, start, end) in enumerate(window)
        if sequence == reference.TEXT
    ]
    return kit.Boxes(f"window {number}", boxes, framed=True)


def range_bar(window: list[reference.Token], found: Any, tone: kit.Tone = "bad") -> kit.Bar:
    """A result, under the text's tokens that it takes. One that takes none has no place."""
    is_range = isinstance(found, list) and [type(n) for n in found] == [int, int]
    text = [(i, token) for i, token in enumerate(window) if token[0] == reference.TEXT]
    taken = [token for i, token in text if is_range and found[0] <= i < found[1]]
    if not taken:
        return kit.no_span(kit.show_value(found, 30), tone)
    name = f"window[{kit.brief(found[0])}:{kit.brief(found[1])}]"
    return kit.Bar(taken[0][1], taken[-1][2], name, tone)


WRITE = kit.WriteIt(
    id="window-ranges",
    name="token_ranges",
    parameters=("windows", "label"),
    fixtures=[
        kit.Fixture("cut by the first window", (reference.OVERLAPPING, [6, 11]), [None, [1, 3]]),
        kit.Fixture("whole in both", (reference.OVERLAPPING, [3, 8]), [[1, 3], [0, 2]]),
        kit.Fixture("whole in neither", (reference.APART, [3, 8]), [None, None]),
        kit.Fixture("ends inside a token", (reference.APART, [0, 4]), [[0, 2], None]),
        kit.Fixture(
            "after a question", (reference.framed(reference.APART, [0, 4]), [0, 2]), [[3, 4], None]
        ),
        kit.Fixture("beyond the last token", (reference.APART, [12, 15]), [None, None]),
    ],
    oracle=reference.ranges_oracle,
    domain=ranges_domain,
    every=ranges_every,
    bounds="up to 3 tokens in a text of 4 characters",
    sample=ranges_sample,
    samples=300,
    long=ranges_long,
    untried="more than 263 tokens, and a tokenizer whose tokens overlap in the text",
    misconceptions=mistakes.WRITE,
    draw=ranges_draw,
    in_words=ranges_in_words,
)


def edges_picture(
    label: list[int], given: reference.Ranges | None = None, right: reference.Ranges | None = None
) -> kit.Picture:
    """A label on the short text, the two edges of each window, and any wrong result."""
    text = reference.SHORT.ljust(label[1])
    rows: list[kit.Row] = [
        kit.Ticks("label", kit.numbers(0, len(text)), strong=label),
        kit.Text("text", text, marks=[(label[0], label[1], "mark")]),
    ]
    for n, window in enumerate(reference.SHORT_WINDOWS):
        edges = {edge: edge for edge in (window[0][1], window[-1][2])}
        boxes = window_boxes(n, window, text, label, numbered=False)
        rows += [kit.Divider(), boxes, kit.Ticks("its edges", edges)]
        if given and right and given[n] != right[n]:
            rows.append(kit.Bars("by_edges", [range_bar(window, given[n])]))
    return kit.Picture(rows, f"The label is {label}. The edges are 0 and 12, and then 8 and 21.")


def break_draw(
    windows: reference.Windows, label: list[int], actual: Any, expected: reference.Ranges
) -> kit.Picture:
    if windows == reference.SHORT_WINDOWS:
        return edges_picture(label, actual, expected)
    return ranges_draw(windows, label, actual, expected)


BREAK = kit.BreakIt(
    id="window-ranges-break",
    contract=replace(WRITE, draw=break_draw),
    suspect=reference.by_edges,
    flaw="Your label starts or ends with a space. A space is in no token, so it must not change "
    "the result. But `by_edges` compares characters, so it counts the space. Such labels are "
    "common: on some systems, a double click also selects the space after a word.",
    nudge=lambda *_: "Can you make a label longer, without giving it another token?",
)


def read_back_domain(windows: Any) -> None:
    for *span, word, tag in tokens_of(windows, ("start", "end", "word", "tag")):
        check_span(span, "A token")
        kit.as_int(word, "A word's number")
        if not re.fullmatch("O|[BI]-.+", kit.as_text(tag, "A tag"), re.DOTALL):
            raise spanlib.SpanError(
                f"A tag is {kit.brief(tag)}. It must be O, or B- or I- and then a kind."
            )
    check_runs([[tuple(token[:3]) for token in window] for window in windows])
    whole = sorted(token[:3] for window in windows for token in window)
    if any(right[2] < left[2] for left, right in pairwise(whole)):
        raise spanlib.SpanError("The words' numbers must not go down along the text.")


def read_back_every() -> Iterator[tuple[reference.Windows]]:
    for words in ([0], [0, 0], [0, 1], [0, 0, 0], [0, 0, 1], [0, 1, 1], [0, 1, 2]):
        for windows in every_cut([[n, n + 1, word] for n, word in enumerate(words)]):
            for tags in product(["O", "B-X", "I-X"], repeat=sum(map(len, windows))):
                yield (reference.with_tags(windows, tags),)


def read_back_sample(random: Random) -> tuple[reference.Windows]:
    tokens, word = [], random.choice([0, 0, 7])
    for span in random_spans(random):
        tokens.append([*span, word])
        word += random.choice([0, 1, 1, 2])
    windows = random_cut(random, tokens)
    kind = random.choice(["BIO", "O", "ANTI-VIRAL", "SUB-I", "TYPE-O"])  # each looks like a tag
    tags = random.choices(["O", "B-LOC", "I-LOC", "I-LOC", f"B-{kind}", f"I-{kind}"], k=100)
    return (reference.with_tags(windows, tags),)


def hard(piece: str) -> Iterator[tuple[reference.Windows]]:
    kind = f"a{piece}b"
    yield (reference.with_tags([reference.plain_words(2)], [f"B-{piece}", f"I-{piece}"]),)
    for other in [f"a-{kind}", *kit.lookalikes(kind)[:3]]:
        yield (reference.with_tags([reference.plain_words(2)], [f"B-{kind}", f"I-{other}"]),)


def read_back_long(length: int) -> Iterator[tuple[reference.Windows]]:
    """Many windows, a long entity, a long word, a long kind, and margins that differ by one."""
    yield reference.tagged(1, 0, *["O"] * length, "B-X")
    yield reference.tagged(length + 1, 0, "B-X" + " I-X" * length)
    yield reference.tagged(length + 1, 0, "B-X" + " O" * length, words=[0] * (length + 1))
    yield reference.tagged(3, 0, f"B-{'X' * length}1 I-{'X' * length}2 I-{'X' * length}2")
    yield reference.tagged(
        2 * length + 1, 2 * length, "O " * (2 * length + 1), "I-X " * (2 * length + 1)
    )


def read_back_draw(
    windows: reference.Windows, actual: Any, expected: reference.Entities
) -> kit.Picture:
    text = stand_in_text([token[:2] for window in windows for token in window])
    axis = kit.numbers(0, len(text))

    def bars(found: list[Any]) -> list[kit.Bar]:
        return [
            kit.Bar(each[0], each[1], kit.show_value(each, 30), kit.tone_of(each in expected), axis)
            for each in found
            if isinstance(each, list) and [type(n) for n in each[:2]] == [int, int]
        ]

    words = [kit.Bar(start, end) for start, end, _ in reference.tagged_words(windows)]
    rows: list[kit.Row] = [kit.Text("text", text), kit.Ticks("", axis), kit.Bars("words", words)]
    for n, window in enumerate(windows[:MOST_DRAWN]):
        rows.append(kit.Bars(f"window {n}", [kit.Bar(a, b, tag[:9]) for a, b, _, tag in window]))
    rows += [kit.Divider(), kit.Bars("expected", bars(expected))]
    if isinstance(actual, list) and actual != expected:
        rows.append(kit.Bars("returned", bars(actual[:20])))
    return kit.Picture(
        rows, f"The tags of {len(windows)} windows stand for {kit.show_value(expected)}."
    )


PIECES = reference.tagged(3, 0, "B-X O O", words=[0, 0, 1])

FURTHER = kit.WriteIt(
    id="windows-read-back",
    optional=True,
    name="read_back",
    parameters=("windows",),
    fixtures=[
        kit.Fixture("a word of two pieces", PIECES, [[0, 5, "X"]]),
        kit.Fixture(
            "found by both windows", reference.tagged(3, 2, "O B-X O", "B-X O O"), [[3, 5, "X"]]
        ),
        kit.Fixture("across two windows", reference.ACROSS, [[3, 8, "X"]]),
        kit.Fixture("seen only from an edge", reference.DISPUTED, []),
        kit.Fixture(
            "an I- after another kind",
            reference.tagged(2, 0, "B-X I-Y"),
            [[0, 2, "X"], [3, 5, "Y"]],
        ),
    ],
    oracle=reference.read_back_oracle,
    domain=read_back_domain,
    every=read_back_every,
    bounds="up to 3 one-letter tokens and one kind, cut with each length and overlap",
    sample=read_back_sample,
    samples=300,
    hard=hard,
    long=read_back_long,
    untried="more than 522 tokens, special tokens, and whether the model's tags are true",
    misconceptions=mistakes.FURTHER,
    draw=read_back_draw,
)

BOUND = kit.BoundIt(
    id="window-ranges-bound",
    claims=[
        kit.Claim(
            "A label of 33 tokens is kept by at least one window, wherever it is in the text.",
            True,
            "If a window ends inside the label, that window has 32 of its tokens or fewer. The "
            "next window repeats those, and has room for the rest.",
        ),
        kit.Claim(
            "A label of 20 words is kept by at least one window, wherever it is in the text.",
            False,
            "The overlap counts tokens, not words. Twenty words like Tromsø are 80 tokens. If "
            "they start at token 50, neither window 0 nor window 1 has them all.",
        ),
        kit.Claim(
            "A label of 60 tokens is lost, because it is longer than the overlap.",
            False,
            "It may be lost, but it may be lucky. If it starts at the first token, window 0 has "
            "all of it.",
        ),
        kit.Claim(
            "Every range holds a whole label, even if some labels are longer than the overlap.",
            True,
            "A window that lacks one of the label's tokens gets `None`. A label that is too long "
            "is lost, but it is not cut.",
        ),
        kit.Claim(
            "If you have 500 labels and you count 500 ranges, then no label is lost.",
            False,
            "A label inside an overlap gets two ranges. So the 500 ranges could come from only "
            "250 labels, with the other 250 lost.",
        ),
    ],
)
