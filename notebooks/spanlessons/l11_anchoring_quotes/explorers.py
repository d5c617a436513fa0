"""Lesson 11: the explorers."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, WRITE, difference_bars, sparse_ticks
from .reference import SIGN, Spans, every_match, first_match

CUT_OFF = 0.8
LONGEST_SCORED = 120  # characters of a quote. Scoring takes time in the square of that.
LEEWAY = 2  # words by which each edge of a scored passage may move
MOST_SHOWN = 200  # matches that get a bar
MOST_LISTED = 10  # differences
WHOLE_WORDS = "anchor, whole words"

anchored = lru_cache(maxsize=8)(spanlib.anchor)


def likeness(passage: str, quote: str) -> float:
    return SequenceMatcher(None, passage, quote).ratio()


@lru_cache(maxsize=8)
def best_match(source: str, quote: str) -> tuple[float, int, int]:
    """The run of whole words that is most like the quote, after its score.

    The lesson's version scores every run. For speed, this one keeps near the longest stretch
    that the two texts share.
    """
    words = list(re.finditer(r"\w+", source))
    shared = SequenceMatcher(None, quote, source, autojunk=False).find_longest_match()

    def near(edges: list[int], guess: int) -> list[int]:
        n = bisect_left(edges, guess)
        return edges[max(n - LEEWAY, 0) : n + LEEWAY + 1]

    starts = near([word.start() for word in words], shared.b - shared.a)
    ends = near([word.end() for word in words], shared.b - shared.a + len(quote))
    scored = ((likeness(source[a:b], quote), a, b) for a, b in product(starts, ends) if a < b)
    return max(scored, key=lambda found: found[0], default=(0, 0, 0))


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """A passage that is moved is quoted afresh, with no context."""
    if changed & {"start", "end"} and not changed & {"quote", "left", "right"}:
        start, end = state["start"], state["end"]
        return {
            "quote": kit.as_typed(kit.unescape(state["source"])[start:end]),
            "left": start,
            "right": end,
        }
    return {}


def explorers_with_context(
    source: str, quote: str, start: int, end: int, left: int, right: int, **_fields: Any
) -> tuple[str, str, str, str]:
    return source, quote, source[left:start], source[end:right]


def show(
    matcher: str, quote: str, source: str, start: int, end: int, left: int, right: int
) -> kit.View:
    prefix, suffix, axis = source[left:start], source[end:right], kit.numbers(0, len(source))
    facts = [("prefix", kit.quoted(prefix)), ("suffix", kit.quoted(suffix))]
    remark = warning = ""
    if matcher == "exact matches":
        spans = every_match(source, quote, prefix, suffix)
    elif matcher == "first copy":
        spans, facts = first_match(source, quote, "", ""), []
    elif matcher == "best score" and len(quote) > LONGEST_SCORED:
        spans, facts = [], []
        remark = f" Only a quote of up to {LONGEST_SCORED} characters is scored here."
    elif matcher == "best score":
        score, *span = best_match(source, quote)
        spans, facts = [span] if quote and score >= CUT_OFF else [], []
        remark = f" The best score is {score:.2f}, and the cut-off is {CUT_OFF}."
    else:
        found = anchored(source, quote, prefix, suffix, whole_words=matcher == WHOLE_WORDS)
        spans = [] if found.status == "missing" else [list(span) for span in found.candidates]
        facts += [
            (d.kind, f"{kit.quoted(d.quote)} in the quote, {kit.quoted(d.source)} in the source")
            for d in found.differences[:MOST_LISTED]
        ]
        if unlisted := found.differences[MOST_LISTED:]:
            remark = f" {len(unlisted)} more differences are not listed."
        if found.status == "approximate":
            warning = "Approximate"
        elif found.differences:
            warning = "Exact, but it cuts a word"

    ok, message = judge(source, quote, [start, end], spans, warning)
    bars = [kit.Bar(a, b, str([a, b]), kit.tone_of(ok)) for a, b in spans[:MOST_SHOWN]]
    rows: list[kit.Row] = [
        kit.Text("source", source, marks=[(start, end, "mark")]),
        sparse_ticks(0, len(source), left, right, start, end),
        kit.Bars("context", [kit.Bar(left, right, axis=axis, drag=("left", "right"))]),
        kit.Bars("meant", [kit.Bar(start, end, tone="mark", axis=axis, drag=("start", "end"))]),
        kit.Divider(),
        kit.Bars("found", bars),
    ]
    alt = f"In {kit.quoted(source)}, {start} to {end} was meant. {message}"
    return kit.View(kit.Picture(rows, alt), ok, message + remark, facts)


def judge(
    source: str, quote: str, meant: list[int], spans: Spans, warning: str
) -> tuple[bool | None, str]:
    """A viewer fails when it misleads. To decline, or to mark with a warning, is no failure."""
    if not spans:
        return None, "Missing: no passage matches, so the viewer marks nothing."
    if len(spans) > 1:
        return None, f"Ambiguous: {len(spans)} passages match, so the viewer marks nothing."
    passage = source[spans[0][0] : spans[0][1]]
    marks = f"The viewer marks {kit.quoted(passage)} at {spans[0]}"
    if warning:
        return None, f"{warning}. {marks}, and lists what differs."
    if passage != quote:
        return False, f"{marks}, as if it said {kit.quoted(quote)}."
    if spans[0] != meant:
        return False, f"{marks}, but {meant} was meant."
    return True, f"{marks}, the passage that was meant."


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
    return preset("exact matches", source, quote, start, end) | context


EXPLORER = kit.Explorer(
    id="anchoring",
    title="A quote, its context and what a matcher finds",
    controls=[
        kit.Choice(
            "matcher",
            "matcher",
            ["exact matches", "first copy", "best score", "anchor", WHOLE_WORDS],
        ),
        kit.TextBox("quote", "quote"),
        kit.TextBox("source", "source"),
        kit.Number("left", "context start", high=kit.length_of("source")),
        kit.Number("right", "context end", high=kit.length_of("source")),
        kit.Number("start", "meant start", high=kit.length_of("source")),
        kit.Number("end", "meant end", high=kit.length_of("source")),
    ],
    presets={
        "two copies": preset("exact matches", SIGN, "closed", 19, 25),
        "overlap": preset("first copy", "ha ha ha!", "ha ha", 3, 8),
        "changed number": preset(
            "best score", "Return it within 30 days.", "within 90 days", 10, 24
        ),
        "dropped word": preset(
            "best score", "Boots are not refundable.", "Boots are refundable", 0, 24
        ),
        "cut number": preset("anchor", "Delivery takes 130 days.", "30 days", 16, 23),
    },
    show=show,
    settle=settle,
    yours=[
        kit.Yours(
            WRITE,
            arguments=explorers_with_context,
            fields=showing,
            bars=lambda result, **_fields: [kit.Bar(a, b, str([a, b])) for a, b in result],
            right=every_match,
        ),
        kit.Yours(
            FURTHER,
            arguments=lambda source, quote, start, end, **_fields: (source[start:end], quote),
            fields=lambda passage, quote: preset("anchor", passage, quote, 0, len(passage)),
            bars=lambda result, start, **_fields: difference_bars(result, start),
        ),
    ],
)

NOTICE, MISQUOTE = "Tents: 30 days. Boots: no.", "Boots: 30 days"


def show_first(start: int, end: int) -> kit.View:
    start, end = (min(edge, len(NOTICE)) for edge in (start, end))
    score, axis = likeness(NOTICE[start:end], MISQUOTE), kit.numbers(0, len(NOTICE))
    rows: list[kit.Row] = [
        kit.Text("policy", NOTICE, marks=[(start, end, "mark")]),
        kit.Bars(
            "match", [kit.Bar(start, end, f"{score:.2f}", "mark", axis, drag=("start", "end"))]
        ),
    ]
    message = f"{NOTICE[start:end]!r} scores {score:.2f} out of 1."
    if end <= NOTICE.index("Boots") and score > likeness("Boots: ", MISQUOTE):
        message += " That beats every passage about boots, and it is about tents."
        return kit.View(kit.Picture(rows, message), False, message)
    return kit.View(kit.Picture(rows, message), None, message)


FIRST = kit.compact(
    "first-quote",
    f"Drag the handles to the best match for “{MISQUOTE}”",
    show_first,
    start=16,
    end=25,
)
