"""Bound it: the answer is the letters of the claims that the evidence supports."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from spanlib.course.checking.base import Exercise, Misconception
from spanlib.course.checking.guard import Outcome
from spanlib.course.checking.values import show
from spanlib.course.checking.verdict import Observation, Verdict

TOO_MUCH = Misconception(
    "claimed too much",
    "You chose a claim that can be false.",
    "Can you think of a case where every check passes and this claim is still false?",
)
TOO_LITTLE = Misconception(
    "claimed too little",
    "You left out a claim that must be true.",
    "If this claim were false, which check would have failed?",
)


class Claim(NamedTuple):
    text: str
    supported: bool
    why: str


@dataclass(frozen=True, kw_only=True)
class BoundIt(Exercise):
    """The claims are lettered from A, in order."""

    claims: Sequence[Claim]
    misconceptions: Sequence[Misconception] = (TOO_MUCH, TOO_LITTLE)

    @property
    def lettered(self) -> dict[str, Claim]:
        return dict(zip(ascii_uppercase, self.claims, strict=False))

    def judge(self, answer: Any) -> Verdict:
        chosen = _letters(answer)
        if chosen == set():
            return Verdict(self.id, "not attempted", "Put your letters in the list, then check.")
        if chosen is None or not chosen <= self.lettered.keys():
            headline = f'Answer with letters from A to {max(self.lettered)}, as in `["A", "B"]`.'
            return Verdict(self.id, "failed", headline, notes=[f"You gave {show(answer)}."])
        seen = [
            Observation(letter, [claim.text], Outcome(letter in chosen), claim.supported)
            for letter, claim in self.lettered.items()
        ]
        wrong = [observation for observation in seen if not observation.passed]
        headline = f"You are right about {len(seen) - len(wrong)} of the {len(seen)} claims."
        # Show one wrong choice at a time, or a single try would give away the whole answer.
        shown = wrong[:1] or seen
        known = TOO_MUCH if shown[0].actual.value else TOO_LITTLE
        return Verdict(
            self.id,
            "failed" if wrong else "passed",
            headline + (" Here is one of the others." if len(wrong) > 1 else ""),
            explanation=known.explanation if wrong else "",
            misconception=known.name if wrong else None,
            remarks=[self._remark(observation) for observation in shown],
            observations=shown,
            source=repr(sorted(chosen)),
        )

    def _remark(self, seen: Observation) -> tuple[bool, str, str]:
        claim = self.lettered[seen.name]
        choice = "Chosen" if seen.actual.value else "Left out"
        if not seen.passed:
            choice = "Leave this one out" if seen.actual.value else "Choose this one too"
        return seen.passed, f"{seen.name}. {claim.text}", f"{choice}. {claim.why}"


def _letters(answer: Any) -> set[str] | None:
    """Reads ``["A", "c"]``, ``"AC"`` and ``"A and C"`` alike. None if it is none of those."""
    parts = answer if isinstance(answer, list | tuple | set | frozenset) else [answer]
    parts = [part for part in parts if part is not ...]
    if not all(isinstance(part, str) for part in parts):
        return None
    return set(re.sub(r"\bAND\b|[\s,;.]", "", " ".join(parts).upper()))
