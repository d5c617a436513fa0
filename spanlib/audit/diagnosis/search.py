"""Find the conventions that fit a set of spans best, trying the simplest first."""

from collections.abc import Sequence
from functools import lru_cache

from spanlib.audit.diagnosis.causes import Rule
from spanlib.audit.diagnosis.conventions import GROUPS, RULES, STORED, Convention, combine
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Mark

Case = tuple[Locator, Mark]
#: More causes than this explain any small shift by chance, even in a whole file.
MAX_CAUSES = 5
#: No pipeline is taken to have changed its text in more steps than this.
MAX_CHANGES = 3


def best_conventions(
    cases: Sequence[Case], *, misses: int = 0, max_causes: int = MAX_CAUSES
) -> list[Convention]:
    """The simplest convention that misses fewest cases, at most ``misses``, then its near ties.

    A near tie misses as few and assumes at most one thing more. It is not just a better one with
    something added. Enough causes explain any small shift, so few wrong spans allow few causes.
    """
    wrong: list[Case] = []
    right: list[Case] = []
    for case in cases:
        (right if Locator.fit(*case, STORED) else wrong).append(case)
    support = len({(locator, mark.offsets) for locator, mark in wrong})
    if not support:
        return [STORED]
    rules = _relevant(wrong)
    ordered = wrong + right  # so that most conventions fail at once
    misses = min(misses, len(wrong) - 1)
    best: list[Convention] = []
    for convention in _conventions(rules, min(max_causes, support + 2)):
        heavy = bool(best) and convention.weight > best[0].weight + 1
        if heavy and not misses:
            break
        extends = any(other.rules < convention.rules for other in best)
        limit = misses - (heavy or extends)
        missed = 0
        for locator, mark in ordered:
            if missed > limit:
                break
            missed += not locator.fit(mark, convention)
        if missed <= limit:
            best = [*best, convention] if missed == misses else [convention]
            misses = missed
    return best


def single_causes(cases: Sequence[Case]) -> list[Convention]:
    """Each convention of one cause that can move one of these spans."""
    return _conventions(_relevant(cases), 1)[1:]


def _relevant(cases: Sequence[Case]) -> frozenset[Rule]:
    """The rules that can move an offset in at least one of these texts."""
    has_ends = any(mark.offsets[0][1] is not None for _, mark in cases)
    # More than one lost character is a shift, which the alignment weighs.
    rules = {
        r for r in RULES if r.loose or r.base or len(r.lost) == 1 or (r.inclusive and has_ends)
    }
    return frozenset(rules.union(*(locator.rules for locator, _ in cases)))


@lru_cache(maxsize=256)
def _conventions(rules: frozenset[Rule], max_weight: int) -> list[Convention]:
    found = [STORED]
    for group in GROUPS:
        light = [convention for convention in found if convention.weight < max_weight]
        more = (combine(each.rules | {rule}) for each in light for rule in group if rule in rules)
        found += filter(_is_plausible, more)
    return sorted(found, key=lambda convention: convention.weight)


def _is_plausible(convention: Convention) -> bool:
    # Together, the causes that add a constant reach any small shift, as a free number does.
    constants = convention.base + convention.bom + convention.trim
    return constants <= 1 and convention.is_consistent and len(convention.changes) <= MAX_CHANGES
