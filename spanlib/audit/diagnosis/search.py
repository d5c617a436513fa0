"""Find the conventions that fit a set of spans best, trying the simplest first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from spanlib.audit.diagnosis.causes import Rule
from spanlib.audit.diagnosis.conventions import CAUSE_OF, RULES, STORED, Convention, combine
from spanlib.audit.diagnosis.locator import Locator
from spanlib.audit.model import Mark

Case = tuple[Locator, Mark]
#: More causes than this explain any small shift by chance, even in a whole file.
MAX_CAUSES = 5
#: No pipeline is taken to have changed its text in more steps than this.
MAX_CHANGES = 3
#: Up to this many cases are too few to rule out a cause on top of one that fits.
FEW_CASES = 3


def best_conventions(
    cases: Sequence[Case], *, misses: int = 0, max_causes: int = MAX_CAUSES
) -> list[Convention]:
    """The simplest convention that misses fewest cases, at most ``misses``, then its near ties.

    A near tie misses as few, and has at most one more cause.
    """
    wrong = [case for case in cases if not Locator.fit(*case, STORED)]
    if not wrong:
        return [STORED]
    # Enough causes together explain any small shift, so few wrong spans allow few causes.
    max_causes = min(max_causes, len({(locator, mark.offsets) for locator, mark in wrong}) + 2)
    ordered = list(dict.fromkeys([*wrong, *cases]))  # so that most conventions fail at once
    misses = min(misses, len(wrong) - 1)
    best: list[Convention] = []
    for convention in _conventions(_relevant(locator for locator, _ in wrong), max_causes):
        is_heavy = bool(best) and convention.weight > best[0].weight + 1
        if is_heavy and not misses:
            break
        extends = len(cases) > FEW_CASES and any(other.rules < convention.rules for other in best)
        limit = misses - (is_heavy or extends)
        failing = (mark for locator, mark in ordered if not locator.fit(mark, convention))
        missed = len(list(islice(failing, limit + 1)))
        if missed <= limit:
            best = [*best, convention] if missed == misses else [convention]
            misses = missed
    return best


def extended(convention: Convention, locators: Iterable[Locator]) -> list[Convention]:
    """The convention with each further cause that can move a span in one of these texts."""
    rules = _relevant(locators) - convention.rules
    more = (combine([*convention.rules, rule]) for rule in RULES if rule in rules)
    return list(filter(_is_plausible, more))


def _relevant(locators: Iterable[Locator]) -> frozenset[Rule]:
    return frozenset().union(*(locator.rules for locator in locators))


@lru_cache(maxsize=256)
def _conventions(rules: frozenset[Rule], max_weight: int) -> list[Convention]:
    """Every convention of these rules, the simplest first."""
    found = [STORED]
    for rule in (rule for rule in RULES if rule in rules):
        more = (combine([*each.rules, rule]) for each in found if each.weight < max_weight)
        found += list(filter(_is_plausible, more))
    return sorted(found, key=lambda convention: convention.weight)


def _is_plausible(convention: Convention) -> bool:
    return (
        len({CAUSE_OF[rule].group for rule in convention.rules}) == len(convention.rules)
        and len(convention.changes) <= MAX_CHANGES
        # Together, the causes that add a constant reach any small shift, as a free number does.
        and convention.base + convention.bom + convention.trim <= 1
        # Loose edges and an inclusive end cancel, and together would hide any shift of one.
        and not (convention.loose and convention.inclusive)
    )
