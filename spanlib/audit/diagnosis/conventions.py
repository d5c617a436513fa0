"""A convention is one way of counting: a set of rules from the table of causes."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, product

from spanlib._internal.arguments import brief
from spanlib.audit.diagnosis.causes import CAUSES, Explanation, Rule, in_order
from spanlib.spans import SpanError

CAUSE_OF = {rule: cause for cause in CAUSES.values() for rule in cause.rules}
RULES = tuple(CAUSE_OF)


class Convention:
    """Make one with ``combine``, which returns equal ones only once."""

    def __init__(self, rules: frozenset[Rule], shift: int) -> None:
        self.rules = rules
        #: What most texts of a file add to every offset, for no known cause.
        self.shift = shift
        self.causes = in_order([*(CAUSE_OF[r].name for r in rules), *["shifted"] * bool(shift)])
        self.unit = next((rule.unit for rule in rules if rule.unit), None)
        self.staged = sorted(rules, key=lambda rule: (CAUSE_OF[rule].stage, CAUSE_OF[rule].name))
        self.changes = tuple(rule.change for rule in self.staged if rule.change)
        self.base = sum(rule.base for rule in rules)
        self.inclusive = any(rule.inclusive for rule in rules)
        self.loose = any(rule.loose for rule in rules)
        self.bom = any(rule.lost == "\ufeff" for rule in rules)
        self.trim = sum(rule.lost.count(" ") for rule in rules)
        #: It adds the same amount to every offset, as a shift does.
        self.adds_constant = bool(self.base or self.bom or self.trim or shift)
        #: How much it assumes. The lighter of two explanations is the better.
        self.weight = len(self.causes)

    def in_other_units(self) -> list["Convention"]:
        """This convention in UTF-16 and in UTF-8, unless it names a unit already."""
        units = () if self.unit else ("utf16", "utf8")
        return [combine([*self.rules, *CAUSES[unit].rules], self.shift) for unit in units]

    def without(self, rule: Rule) -> "Convention":
        return _interned(self.rules - {rule}, self.shift)


_interned = cache(Convention)


def combine(rules: Iterable[Rule], shift: int = 0) -> Convention:
    return _interned(frozenset(rules), shift)


STORED = combine([])


@lru_cache(maxsize=256)
def simplest(*conventions: Convention) -> tuple[Explanation, ...]:
    """The causes of those conventions that assume least."""
    least = min(convention.weight for convention in conventions)
    return tuple({c.causes: None for c in conventions if c.weight == least and c.causes})


def assumptions(causes: str | Sequence[str]) -> list[Convention]:
    """Every convention that has exactly these causes, named in a list or joined by + or a comma."""
    listed = [causes] if isinstance(causes, str) else causes
    if not isinstance(listed, list | tuple) or not all(isinstance(c, str) for c in listed):
        raise SpanError(f"The cause to assume is {brief(causes)}. Pass a name, or a list of names.")
    names = {name.strip() for joined in listed for name in joined.replace("+", ",").split(",")}
    known = [cause.name for cause in CAUSES.values() if cause.rules]
    if unknown := sorted(names.difference(known)):
        raise SpanError(f"Cannot assume {brief(unknown[0])}. Choose from: {', '.join(known)}.")
    chosen = [CAUSES[name] for name in in_order(names)]
    for one, other in combinations(chosen, 2):
        if one.group == other.group:
            raise SpanError(f"Cannot assume both {one.name} and {other.name}. Choose one of them.")
    return [combine(rules) for rules in product(*(c.rules for c in chosen))] if chosen else []
