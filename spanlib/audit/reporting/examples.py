"""One span as a report shows it: where it is stored, and where it belongs."""

from typing import NamedTuple

from spanlib.audit.diagnosis.conventions import STORED
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Finding, Fragments
from spanlib.spans import Span, Unit

#: Characters shown on each side of a span.
_CONTEXT = 24


class Example(NamedTuple):
    heading: str
    #: Each row's role, its offsets, and the text outside and inside the span in turn.
    rows: list[tuple[str, str, list[str]]]
    note: str


def example(finding: Finding, unit: Unit | None) -> Example:
    mark, text = finding.mark, finding.document.text
    places: list[tuple[str, str, Fragments]] = []
    if mark.offsets:
        # Where the offsets make no position, show what a careless slice would give.
        shown = Locator(finding.document, unit).place(mark, STORED) or tuple(
            Span(max(start, 0), max(start + len(mark.quote or "") if end is None else end, 0))
            for start, end in mark.offsets
        )
        places.append(("stored", _range(mark.offsets), shown))
    if finding.repair:
        places.append(("right", _range(finding.repair), finding.position))
    for (position, _), offsets in zip(finding.candidates, finding.candidate_offsets, strict=True):
        places.append(("perhaps", _range(offsets), position))
    positions = [position for _, _, position in places]
    rows = [] if mark.quote is None else [("quote", "", [f'"{_shorten(mark.quote)}"'])]
    rows += [(role, at, _parts(text, position, positions)) for role, at, position in places]
    tie = finding.explanations
    causes = f" ({len(tie)} causes fit)" if len(tie) > 1 else f" ({'+'.join(*tie)})" if tie else ""
    note = f"{str(finding.shift).capitalize()}." if finding.shift else finding.note
    return Example(f"{_title(finding)}: {finding.status}{causes}", rows, note)


def in_a_line(finding: Finding) -> str:
    offsets, quote = finding.mark.offsets, _shorten(finding.quote or "")
    which = f", at {_range(offsets)}" if offsets else f', "{quote}"' * bool(quote)
    return f"{_title(finding)}{which}: {finding.status}. {finding.note}"


def _title(finding: Finding) -> str:
    """Enough to find a span in its file."""
    name = "" if finding.mark.id is None else f"id {_shorten(str(finding.mark.id))}"
    return ", ".join(filter(None, (finding.where, name))) or "the record"


def _range(pairs: tuple[tuple[int, int | None], ...]) -> str:
    return "; ".join(str(start) if end is None else f"{start}..{end}" for start, end in pairs)


def _parts(text: str, position: Fragments, others: list[Fragments]) -> list[str]:
    # Positions that are close share their context, so that only the highlight seems to move.
    done = min(min(position).start, len(text))
    close = [p for p in others if abs(min(p).start - min(position).start) <= _CONTEXT]
    left = max(min(done, *(min(p).start for p in close)) - _CONTEXT, 0)
    parts = ["…" * bool(left) + text[left:done]]
    for start, end in sorted(position)[:10]:
        if len(parts) > 1:
            parts.append(_shorten(text[done:start]))
        parts.append(_shorten(text[start:end]))
        done = max(start, end)
    right = min(max(max(p).end for p in close), done + _CONTEXT) + _CONTEXT
    return [*parts, text[done:right] + "…" * (right < len(text))]


def _shorten(text: str) -> str:
    return text if len(text) <= 44 else f"{text[:20]} … {text[-20:]}"
