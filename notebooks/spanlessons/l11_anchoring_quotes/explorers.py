"""Lesson 11: the explorers."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, difference_bars
from .reference import LONGER, POLICY, Spans, every_match, similarity

LOWEST_SCORE = 0.75
LONGEST_SCORED = 120  # characters of a quote. Scoring takes time in the square of that.
LEEWAY = 2  # words by which each edge of a scored passage may move
MOST_SHOWN = 200  # matches that get a bar
MOST_LISTED = 4  # differences
EXACT, FUZZY, ANCHOR = "exact", "fuzzy", "spanlib.anchor"

anchored = lru_cache(maxsize=8)(spanlib.anchor)


@lru_cache(maxsize=8)
def best_match(source: str, quote: str) -> tuple[float, int, int]:
    """The run of whole words that is most like the quote, after its score.

    For speed, it tries only runs near the longest stretch that the two texts share.
    """
    words = list(re.finditer(r"\w+", source))
    shared = SequenceMatcher(None, quote, source, autojunk=False).find_longest_match()

    def near(edges: list[int], guess: int) -> list[int]:
        n = bisect_left(edges, guess)
        return edges[max(n - LEEWAY, 0) : n + LEEWAY + 1]

    starts = near([word.start() for word in words], shared.b - shared.a)
    ends = near([word.end() for word in words], shared.b - shared.a + len(quote))
    scored = ((similarity(source[a:b], quote), a, b) for a, b in product(starts, ends) if a < b)
    return max(scored, key=lambda found: found[0], default=(0, 0, 0))


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """A passage that is moved becomes the quote, with no context."""
    if changed & {"start", "end"} and not changed & {"quote", "left", "right"}:
        start, end = state["start"], state["end"]
        return {
            "quote": kit.as_typed(kit.unescape(state["source"])[start:end]),
            "left": start,
            "right": end,
        }
    return {}


def with_context(
    source: str, quote: str, start: int, end: int, left: int, right: int, **_fields: Any
) -> tuple[str, str, str, str]:
    return source, quote, source[left:start], source[end:right]


def show(
    matcher: str, quote: str, source: str, start: int, end: int, left: int, right: int
) -> kit.View:
    prefix, suffix, axis = source[left:start], source[end:right], kit.numbers(0, len(source))
    facts: list[tuple[str, str]] = []
    remark = warning = ""
    if matcher == EXACT:
        spans = every_match(source, quote, prefix, suffix)
    elif matcher == FUZZY and len(quote) > LONGEST_SCORED:
        spans, remark = [], f" Only a quote of up to {LONGEST_SCORED} characters is scored here."
    elif matcher == FUZZY:
        score, *span = best_match(source, quote)
        spans = [span] if quote and score >= LOWEST_SCORE else []
        remark = f" The best score is {score:.2f}."
    else:
        found = anchored(source, quote, prefix, suffix)
        spans = [] if found.status == "missing" else [list(span) for span in found.candidates]
        facts = [
            (d.kind, f"{kit.quoted(d.quote)} in the quote, {kit.quoted(d.source)} in the source")
            for d in found.differences[:MOST_LISTED]
        ]
        if unlisted := found.differences[MOST_LISTED:]:
            remark = f" {len(unlisted)} more differences are not listed."
        if found.status == "approximate":
            warning = "Approximate"
        elif found.differences:
            warning = "Exact, but it cuts a word"
    if matcher != FUZZY:
        sides = {"prefix": prefix, "suffix": suffix}
        remark += "".join(f" The {side} is {kit.quoted(s)}." for side, s in sides.items() if s)

    ok, message = judge(source, quote, spans, warning)
    bars = [kit.Bar(a, b, str([a, b]), kit.tone_of(ok)) for a, b in spans[:MOST_SHOWN]]
    sought = " + ".join(["prefix"] * bool(prefix) + ["quote"] + ["suffix"] * bool(suffix))
    shown = spans[0] if len(spans) == 1 else None
    marks: kit.Marks = [(shown[0], shown[1], "mark")] if shown else [(start, end, "plain")]
    rows: list[kit.Row] = [
        kit.Bars("look for", [kit.Bar(left, right, sought, axis=axis, drag=("left", "right"))]),
        kit.Text("source", source, marks=marks),
        kit.Bars("matches", bars),
    ]
    alt = f"The chatbot read {start} to {end} of {kit.quoted(source)}. {message}"
    return kit.View(kit.Picture(rows, alt), ok, message + remark, facts)


def judge(source: str, quote: str, spans: Spans, warning: str) -> tuple[bool | None, str]:
    """The app fails when it shows other words as the quote, with no warning."""
    if not spans:
        return None, "Missing: there is no match, so the app highlights nothing."
    if len(spans) > 1:
        return None, f"Ambiguous: there are {len(spans)} matches, so the app highlights nothing."
    passage = source[spans[0][0] : spans[0][1]]
    shows = f"The app highlights {kit.quoted(passage)}"
    if warning:
        return None, f"{warning}. {shows}, and lists what differs."
    if passage != quote:
        return False, f"{shows} as proof of {kit.quoted(quote)}."
    return True, f"One match. {shows} at {spans[0]}."


def preset(matcher: str, source: str, quote: str, start: int, end: int) -> kit.State:
    edges = {"start": start, "end": end, "left": start, "right": end}
    return {"matcher": matcher, "source": source, "quote": quote} | edges


def showing(source: str, quote: str, prefix: str, suffix: str) -> kit.State | None:
    """The fields for an exercise's input, if its context can be found in its source."""
    left = source.find(prefix + quote + suffix)
    left = source.find(prefix) if left < 0 else left
    start = left + len(prefix)
    end = source.find(suffix, min(start + len(quote), len(source) - len(suffix)))
    if left < 0 or end < start:
        return None
    context = {"left": left, "right": end + len(suffix)}
    return preset(EXACT, source, quote, start, end) | context


EXPLORER = kit.Explorer(
    id="anchoring",
    title="What does the app highlight?",
    controls=[
        kit.Choice("matcher", "search", [EXACT, FUZZY, ANCHOR]),
        kit.TextBox("quote", "quote"),
        kit.TextBox("source", "source"),
        kit.Number("left", "context start", high=kit.length_of("source")),
        kit.Number("right", "context end", high=kit.length_of("source")),
        kit.Number("start", "blue start", high=kit.length_of("source")),
        kit.Number("end", "blue end", high=kit.length_of("source")),
    ],
    presets={
        "two copies": preset(EXACT, LONGER, "30 days", 22, 29),
        "invented quote": preset(EXACT, POLICY, "Boots: 30 days", 0, 14),
    },
    show=show,
    settle=settle,
    folded=["matcher", "quote", "source", "left", "right", "start", "end"],
    yours=[
        kit.Yours(
            WRITE,
            arguments=with_context,
            fields=showing,
            bars=lambda result, **_fields: [kit.Bar(a, b, str([a, b])) for a, b in result],
            right=every_match,
        ),
        kit.Yours(
            FURTHER,
            arguments=lambda source, quote, start, end, **_fields: (source[start:end], quote),
            fields=lambda passage, quote: preset(ANCHOR, passage, quote, 0, len(passage)),
            bars=lambda result, start, **_fields: difference_bars(result, start),
        ),
    ],
)

RULE = POLICY[:14]
IS_TRUE = {RULE: True, "Boots: 30 days": False, "Tents: 30 dais": True, "Tents: 90 days": False}


def show_minimum(raised: int) -> kit.View:
    """``raised`` is in hundredths, because a handle moves by whole numbers."""
    table: list[list[str | kit.GridCell]] = []
    minimum, wrong = (75 + raised) / 100, []
    for quote, true in IS_TRUE.items():
        accepted = similarity(RULE, quote) >= minimum
        does = "accepts" if accepted else "rejects"
        cell = kit.GridCell(does, kit.tone_of(accepted == true))
        table.append([kit.quoted(quote), "true" if true else "false", cell])
        if accepted != true:
            wrong.append(f"{does} {kit.quoted(quote)}")
    bar = kit.Bar(raised, 25, f"{minimum:.2f} or more", drag=("raised", None))
    ticks = {n: n for n in range(0, 26, 5)}
    rows: list[kit.Row] = [
        kit.Ticks("score", ticks, names={n: f"{(75 + n) / 100:.2f}" for n in ticks}),
        kit.Bars("accepted", [bar]),
        kit.Grid("", ["quote", "true or false?", "the app"], table),
    ]
    message = f"The app {', and '.join(wrong)}." if wrong else "The app is right about all four."
    return kit.View(kit.Picture(rows, message), not wrong, message)


MINIMUM = kit.Explorer(
    id="minimum-score",
    title="Drag the minimum. Can you make all four rows green?",
    controls=[kit.Number("raised", "hundredths above 0.75", high=25)],
    presets={"the shop's minimum": {"raised": 0}},
    show=show_minimum,
    folded=["raised"],
)

MISQUOTE = "Boots: 30 days"
WORDS = [word.span() for word in re.finditer(r"\w+", POLICY)]


def show_first(start: int, end: int) -> kit.View:
    start, end = (min(edge, len(POLICY)) for edge in (start, end))
    passage = POLICY[start:end]
    score = similarity(passage, MISQUOTE)
    starts, ends = ({word[side]: word[side] for word in WORDS} for side in (0, 1))
    bar = kit.Bar(start, end, f"{score:.2f}", "mark", starts, ends, drag=("start", "end"))
    rows: list[kit.Row] = [
        kit.Text("policy", POLICY, marks=[(start, end, "mark")]),
        kit.Bars("how similar", [bar]),
    ]
    best = max(similarity(POLICY[a:b], MISQUOTE) for a, b in product(starts, ends))
    message = f"{passage!r} scores {score:.2f} out of 1. "
    if score == best:
        message += "That is the best score, and it is about tents."
    else:
        message += "Other words score higher."
    return kit.View(kit.Picture(rows, message), False if score == best else None, message)


FIRST = kit.compact(
    "first-quote",
    f"Drag the handles to the words that look most like “{MISQUOTE}”",
    show_first,
    start=16,
    end=25,
)
