"""What the readers hand to the diagnosis, and what comes back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from spanlib.audit.diagnosis.causes import Explanation, in_order
from spanlib.spans import Span, Unit

Status = Literal["ok", "repairable", "ambiguous", "unresolved", "unverified", "suspect"]
STATUSES: tuple[Status, ...] = get_args(Status)

#: Keys and indices that lead from a record to one of its values.
Path = tuple[str | int, ...]
#: A place in the text, in half-open code points. Only brat has more than one fragment.
Fragments = tuple[Span, ...]
#: Given the unit, and whether a span moved: what else a repair writes to keep a record consistent.
FurtherEdits = Callable[[Unit, bool], Iterable[tuple[Path, Any]]]


@dataclass(slots=True, eq=False)
class Mark:
    """One span as its file stores it."""

    #: Each fragment's start and end. SQuAD stores no end. Empty when they could not be read.
    offsets: tuple[tuple[int, int | None], ...]
    quote: str | None
    #: Where a repair writes: each object that has the offsets, and the role of each of its keys.
    slots: tuple[Any, ...] = ()
    id: object = None
    #: Why the offsets could not be read.
    flaw: str = ""
    #: Its own row, where several rows share one text.
    where: str = ""

    @property
    def has_position(self) -> bool:
        """False if the offsets are unreadable, or the start is -1: a search that found nothing."""
        return bool(self.offsets) and self.offsets[0][0] != -1


@dataclass(slots=True, eq=False)
class Document:
    """One text with its spans."""

    format: str
    text: str
    marks: list[Mark]
    where: str = ""
    unit: Unit | None = None  # only the course's own record declares one
    #: Each role, such as "start", and the field that was read for it.
    fields: tuple[tuple[str, str], ...] = ()
    #: Sentences for the report that do not fail the audit.
    notes: tuple[str, ...] = ()
    #: A field that may hold the quotes was not read.
    unread_quote: bool = False
    #: How many of its questions or rows say that there is no answer. They are not among the marks.
    unanswered: int = 0
    further_edits: FurtherEdits | None = None


class Problem(NamedTuple):
    """A fault of the input that is not one span's, such as a broken line."""

    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class Candidate(NamedTuple):
    """A position that a span may have, and each explanation that leads there."""

    position: Fragments
    explanations: tuple[Explanation, ...]

    def to_json(self) -> dict[str, Any]:
        return {**_edges(self.position), "explanations": [list(e) for e in self.explanations]}


class Shift(NamedTuple):
    """What a run of spans shares. Its places are in the text as it is, in the expected unit."""

    #: How much too large the stored offsets are.
    amount: int
    #: Where the run's first span starts, and where the span before it ends.
    start: int
    after: int
    #: How much the shift grows between those two places, as it would if text was removed.
    removed: int
    #: "line" or "sentence", if counting began again there and the text was not edited.
    origin: str = ""

    def __str__(self) -> str:
        if self.origin:
            return f"the offsets count from the start of the {self.origin}"
        direction = "too far" if self.amount > 0 else "too early"
        edit = "removed" if self.removed > 0 else "added"
        where = f"between {self.after} and {self.start}" if self.after else "before that"
        return (
            f"from character {self.start} on, spans are {abs(self.amount)} {direction}, "
            f"as if text was {edit} {where if self.after < self.start else 'there'}"
        )


@dataclass(slots=True)
class Finding:
    """The verdict on one span. ``to_json`` gives its entry in the JSON report."""

    document: Document = field(repr=False)
    mark: Mark = field(repr=False)
    status: Status
    position: Fragments = ()
    explanations: tuple[Explanation, ...] = ()
    candidates: Sequence[Candidate] = ()
    note: str = ""
    #: What a repair stores, in the expected unit.
    repair: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    #: What the file would store for each candidate, in the expected unit.
    candidate_offsets: Sequence[tuple[tuple[int, int], ...]] = field(default=(), repr=False)
    shift: Shift | None = None
    #: The offsets are right, and the quote differs from the text there only in form.
    misquoted: bool = False

    @property
    def start(self) -> int | None:
        return self.position[0].start if self.position else None

    @property
    def end(self) -> int | None:
        return self.position[-1].end if self.position else None

    @property
    def causes(self) -> list[str]:
        return list(in_order(cause for causes in self.explanations for cause in causes))

    @property
    def suggestion(self) -> Candidate | None:
        """Where a span that was left alone may belong, if there is one such place."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def quote(self) -> str | None:
        return self.mark.quote

    @property
    def where(self) -> str:
        return self.mark.where or self.document.where

    def to_json(self) -> dict[str, Any]:
        name = self.mark.id
        candidates = [
            {**candidate.to_json(), "offsets": [list(pair) for pair in offsets]}
            for candidate, offsets in zip(self.candidates, self.candidate_offsets, strict=True)
        ]
        return {
            "where": self.where,
            "id": name if name is None or type(name) in (str, int) else str(name),
            "status": self.status,
            **_edges(self.position),
            "causes": self.causes,
            "explanations": [list(causes) for causes in self.explanations],
            "candidates": candidates,
            "suggestion": candidates[0] if self.suggestion else None,
            "stored": [list(pair) for pair in self.mark.offsets],
            "quote": self.quote,
            "note": self.note,
            "shift": self.shift._asdict() if self.shift else None,
            "misquoted": self.misquoted,
        }


def _edges(position: Fragments) -> dict[str, Any]:
    if not position:
        return {"start": None, "end": None}
    edges: dict[str, Any] = {"start": position[0].start, "end": position[-1].end}
    if len(position) > 1:
        edges["fragments"] = [list(span) for span in position]
    return edges
