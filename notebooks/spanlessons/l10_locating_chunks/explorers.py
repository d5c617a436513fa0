"""Lesson 10: the explorers."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import spanlib
from spanlib.course import kit

from .exercises import FURTHER, MOST_DRAWN, WRITE
from .reference import MENU, TEA_CHUNKS, TEA_STARTS, TEAS, Starts, find_from


def start_bars(result: Starts, chunks: list[str]) -> list[kit.Bar]:
    return [
        kit.Bar(at, at + len(chunk), f"chunk {n}")
        for n, (chunk, starts) in enumerate(zip(chunks, result, strict=True))
        for at in starts[:MOST_DRAWN]
    ]


LANGCHAIN, OURS, TYPED = "LangChain", "our small splitter", "the chunks box"
REPORTED, RULES, HAND = "the splitter", "the three rules", "hand"
SEARCHES = {
    "find from the top": find_from(None),
    "find from the previous start": find_from(0),
    "find from the previous end": find_from(1),
}
SOURCE = kit.TextBox("source", "source")
CHUNKS = kit.TextBox(
    "chunks", "your own chunks, with | between them", limit=100_000
)  # overlaps add up
STARTS = [f"start{n}" for n in range(4)]  # the chunks that have handles
IN_SIGHT = 30  # characters
MOST_FAULTS = 3  # in one verdict


def small_split(source: str, size: int, overlap: int) -> kit.recorded.Split:
    """Whole words up to ``size`` characters, and again those in the last ``overlap`` of them.

    >>> small_split("Stir the pot and let it rest", 16, 8)
    Split(chunks=['Stir the pot and', 'pot and let it', 'let it rest'], start_indexes=[0, 9, 17])
    """
    spans: list[tuple[int, int]] = []
    held: list[tuple[int, int]] = []
    for start, end in (word.span() for word in re.finditer(r"\S+", source)):
        if held and end - held[0][0] > size:
            spans.append((held[0][0], held[-1][1]))
            earliest = max(held[-1][1] - overlap, end - size)
            held = [word for word in held if word[0] >= earliest]
        held.append((start, end))
    spans += [(held[0][0], held[-1][1])] if held else []
    return kit.recorded.Split([source[a:b] for a, b in spans], [start for start, _ in spans])


@lru_cache(maxsize=8)
def _split(source: str, splitter: str, size: int, overlap: int) -> kit.recorded.Split:
    SOURCE.check_length(source)
    return (kit.recorded.split if splitter == LANGCHAIN else small_split)(source, size, overlap)


def split(
    source: str, chunks: str, splitter: str, size: int, overlap: int, **_fields: Any
) -> kit.recorded.Split:
    """The chunks that the fields ask for. Typed ones come with no starts."""
    if splitter == TYPED:
        return kit.recorded.Split(chunks.split("|"), [])
    return _split(source, splitter, size, min(overlap, size))


@lru_cache(maxsize=8)
def located(source: str, texts: tuple[str, ...]) -> list[spanlib.Location]:
    return spanlib.locate_chunks(source, texts)


def placed(source: str, method: str, **fields: Any) -> tuple[list[str], list[int]]:
    """The chunks, and where ``method`` puts them. A chunk that it cannot find is at -1."""
    texts, reported = split(source, **fields)
    if not texts or not all(texts):
        raise spanlib.SpanError("Give a source and some chunks, none empty, with | between them.")
    if method in SEARCHES:
        starts, previous = [], [0, 0]
        for text in texts:
            found = SEARCHES[method](source, previous, text)
            starts.append(found[0] if found else -1)
            previous = [found[0], found[0] + len(text)] if found else previous
        return texts, starts
    if method == REPORTED:
        if not reported:
            raise spanlib.SpanError(
                "No splitter made these chunks. Choose another way to place them."
            )
        return texts, reported
    starts = [at.candidates[0].start if at.candidates else -1 for at in located(source, (*texts,))]
    if method == HAND:
        starts[: len(STARTS)] = [fields[key] for key in STARTS[: len(texts)]]
    return texts, starts


def read(state: kit.State) -> kit.State:
    return state | {box.key: box.read(state[box.key]) for box in (SOURCE, CHUNKS)}


def settle(state: kit.State, changed: set[str]) -> kit.State:
    """The starts follow the search, until the reader drags one.

    No text box is rewritten: "your text" is remembered only while the boxes stay as typed.
    """
    new: kit.State = {}
    if "chunks" in changed and "splitter" not in changed:
        new["splitter"] = TYPED
    if changed & set(STARTS) and "method" not in changed:
        new["method"] = HAND
    elif (state | new)["splitter"] == TYPED and state["method"] == REPORTED:
        new["method"] = RULES
    if (state | new)["splitter"] == LANGCHAIN and "splitter" not in changed:
        try:
            split(**read(state))
        except spanlib.SpanError:  # It cannot run here.
            new["splitter"] = OURS
    try:
        _, starts = placed(**read(state | new))
    except spanlib.SpanError:  # the view reports it
        return new
    return new | dict(zip(STARTS, starts, strict=False))


def latest_start(n: int) -> Callable[..., int]:
    """A chunk stops at the source's end, or the picture would rescale under the pointer."""

    def high(**fields: Any) -> int:
        try:
            return max(len(fields["source"]) - len(split(**fields).chunks[n]), 0)
        except (spanlib.SpanError, IndexError):
            return len(fields["source"])

    return high


def judged(source: str, texts: list[str], starts: list[int]) -> tuple[list[str], list[range]]:
    """The rules that a placement breaks, in words, and the words that it leaves bare."""
    faults, page = [], list(source)
    for n, (text, at) in enumerate(zip(texts, starts, strict=True)):
        if at >= 0 and source.startswith(text, at):
            page[at : at + len(text)] = " " * len(text)
        else:
            faults.append(
                f"Rule 1: chunk {n} " + ("was not found." if at < 0 else f"does not match at {at}.")
            )
    for n, (before, at) in enumerate(pairwise(starts), start=1):
        if 0 <= at < before:
            faults.append(f"Rule 2: chunk {n} starts before chunk {n - 1}.")
    if len(faults) > MOST_FAULTS:
        faults[MOST_FAULTS:] = [f"And {len(faults) - MOST_FAULTS} more."]
    bare = [range(*word.span()) for word in re.finditer(r"\S+", "".join(page))]
    if bare:
        word = f"{kit.quoted(source[bare[0].start : bare[0].stop])} at {bare[0].start}"
        more = f" (and {len(bare) - 1} more)" if bare[1:] else ""
        faults.append(f"Rule 3: no chunk covers {word}{more}.")
    return faults, bare


def source_rows(source: str, starts: list[int], bare: list[range]) -> list[kit.Row]:
    offsets = {*starts, *(TEA_STARTS if source == TEAS else [word.start for word in bare[:1]])}
    return [
        kit.Ticks("offset", {at: at for at in sorted(offsets) if at >= 0}),
        kit.Text("source", source, marks=[(word.start, word.stop, "bad") for word in bare]),
        # A picture that is too long to see at once opens at its band.
        *(kit.Band(word.start, word.stop) for word in bare[:1] if len(source) > IN_SIGHT),
    ]


def show(source: str, method: str, **fields: Any) -> kit.View:
    texts, starts = placed(source, method, **fields)
    faults, bare = judged(source, texts, starts)
    rows = source_rows(source, starts, bare)
    later: dict[tuple[int, int], kit.Bar] = {}  # A search can pile hundreds of chunks on one span.
    for n, (text, at) in enumerate(zip(texts, starts, strict=True)):
        fits = at >= 0 and source.startswith(text, at) and not (n and at < starts[n - 1])
        tone: kit.Tone = "plain" if fits else "bad"
        if n < len(STARTS):
            rows.append(kit.Text(f"chunk {n}", text, at, [(0, len(text), tone)], (STARTS[n], None)))
        elif at >= 0 and (at, len(text)) not in later:
            later[at, len(text)] = kit.Bar(at, at + len(text), str(n), tone)
    rows += [kit.Bars("the rest", list(later.values()))] if later else []
    lead = f"The starts are {starts}." if len(texts) <= len(STARTS) else f"{len(texts)} chunks."
    picture = kit.Picture(rows, f"The chunks of {kit.quoted(source)}. {lead}")
    facts = [("split by", fields["splitter"])] if fields["splitter"] == OURS else []
    if method == RULES and (doubt := doubts(located(source, (*texts,)))):
        return kit.View(picture, None, f"{lead} {doubt}", facts)
    return kit.View(
        picture, not faults, f"{lead} {' '.join(faults) or 'This placement is valid.'}", facts
    )


def doubts(locations: list[spanlib.Location]) -> str:
    unsure = [(n, found) for n, found in enumerate(locations) if found.status != "exact"]
    if not unsure:
        return ""
    n, found = unsure[0]
    places = f": it could start at {[span.start for span in found.candidates]}"
    more = f" {len(unsure) - 1} more are ambiguous or missing." if len(unsure) > 1 else ""
    return f"Chunk {n} is {found.status}{places if found.candidates else ''}.{more}"


def last_step(source: str, **fields: Any) -> tuple[str, list[int], str]:
    """The input of ``next_starts`` for the last chunk that has a handle."""
    texts, starts = placed(source, **fields)
    n = min(len(texts), len(STARTS)) - 1
    return source, [starts[n - 1], starts[n - 1] + len(texts[n - 1])] if n else [0, 0], texts[n]


def next_bars(result: list[int], **fields: Any) -> list[kit.Bar]:
    chunk = last_step(**fields)[2]
    return [kit.Bar(at, at + len(chunk), f"at {at}") for at in result]


def typing(source: str, texts: list[str], method: str, start: int = 0) -> kit.State:
    chosen = {"source": source, "chunks": "|".join(texts), "splitter": TYPED, "method": method}
    return chosen | dict.fromkeys(STARTS, 0) | {STARTS[0]: start}


def typing_step(source: str, previous_span: list[int], chunk: str) -> kit.State:
    start, end = previous_span
    return typing(source, [source[start:end], chunk] if start < end else [chunk], HAND, start)


def preset(source: str, size: int, overlap: int, method: str) -> kit.State:
    settings = {"splitter": LANGCHAIN, "size": size, "overlap": overlap}
    return typing(kit.as_typed(source), [], method) | settings


EXPLORER = kit.Explorer(
    id="placing-chunks",
    title="Drag the chunks until nothing is red",
    controls=[
        kit.Choice("method", "placed by", [REPORTED, *SEARCHES, RULES, HAND]),
        SOURCE,
        kit.Choice("splitter", "split by", [LANGCHAIN, OURS, TYPED]),
        kit.Number("size", "size", low=1, high=SOURCE.limit),
        kit.Number("overlap", "overlap", high=lambda size, **_fields: size),
        CHUNKS,
        *(
            kit.Number(key, f"chunk {n}", low=-1, high=latest_start(n))
            for n, key in enumerate(STARTS)
        ),
    ],
    presets={
        "five teas": preset(TEAS, 7, 0, "find from the previous start")
        | {"splitter": TYPED, "chunks": kit.as_typed("|".join(TEA_CHUNKS))},
        "the menu": preset(MENU, 10, 0, "find from the top"),
    },
    show=show,
    settle=settle,
    folded=["method", "source", "splitter", "size", "overlap", "chunks", *STARTS],
    yours=[
        kit.Yours(WRITE, arguments=last_step, fields=typing_step, bars=next_bars),
        kit.Yours(
            FURTHER,
            arguments=lambda **fields: (fields["source"], split(**fields).chunks),
            fields=lambda source, chunks: typing(source, chunks, RULES) if chunks else None,
            bars=lambda result, **fields: start_bars(result, split(**fields).chunks),
        ),
    ],
)


def show_first(start: int) -> kit.View:
    texts, (*others, last) = kit.recorded.split(MENU, 10, 0)
    start = min(start, last)
    bars = [kit.Bar(at, at + len(texts[n]), f"chunk {n}") for n, at in enumerate(others)]
    rows: list[kit.Row] = [
        kit.Ticks("start", {at: at for at in (*others, last)}),
        kit.Text("menu", MENU),
        kit.Bars("placed", bars),
        kit.Text("chunk 3", texts[-1], start, [(0, len(texts[-1]), "mark")], ("start", None)),
    ]
    there = MENU[start : start + len(texts[-1])]
    if there != texts[-1]:
        message = f"At {start}, the menu has other text: {there!r}."
    elif start < last:
        message = f"At {start}, the words are the same. But they are about the soup."
    else:
        message = f"At {start}, the words are the same, and they are about the cake."
    return kit.View(kit.Picture(rows, message), start == last, message)


FIRST = kit.compact(
    "first-chunks",
    "Drag chunk 3 to the words after “Cake:” (LF is a line break)",
    show_first,
    start=6,
)
