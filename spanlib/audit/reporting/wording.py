"""A report in words: the conclusion, counts, examples, and the lessons to read."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence

from spanlib._internal.escapes import printable
from spanlib.audit.diagnosis.causes import CAUSES, Explanation, in_order, in_words
from spanlib.audit.diagnosis.decide import FileFacts
from spanlib.audit.model import Status
from spanlib.audit.reporting.examples import Example, example
from spanlib.audit.reporting.summary import Summary

MEANINGS: dict[Status, str] = {
    "ok": "the offsets give the quote",
    "repairable": "one position fits best",
    "ambiguous": "several positions fit, so you must choose",
    "unresolved": "no place for the quote is sure enough",
    "unverified": "no quote to check, and the edges look right",
    "suspect": "no quote to check, and the edges look wrong",
}
_UNITS = {
    "codepoint": "code points",
    "utf16": "UTF-16 units",
    "utf8": "UTF-8 bytes",
    "grapheme": "graphemes",
}
#: The explanations that get a row, and a lesson.
_COMMONEST = 6
#: A headline names a cause only if at least this share of the wrong spans show it.
_HEADLINE_SHARE = 0.2
_DIFFERENCES = {"case": "case", "edges": "spacing", "spacing": "spacing"}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def conclusion(summary: Summary) -> str:
    sentence = _about_spans(summary)
    if summary.problem_count:
        problems = count(summary.problem_count, "other problem")
        sentence += f", {'and' if summary.flagged else 'but'} the input has {problems}"
    return sentence + "."


def _about_spans(summary: Summary) -> str:
    counts, total = summary.counts, summary.total
    if not total:
        return "No spans were found, so nothing was checked"
    if counts["ok"] == total:
        if total == 1:
            return "The one span is right: its offsets give its quote"
        return f"All {total:,} spans are right: their offsets give their quotes"
    if not summary.flagged:
        share = f"{counts['unverified']:,} of {count(total, 'span')}"
        if summary.unread_quote:
            return f"Only the edges of {share} were checked: a likely quote field was not read"
        return f"Nothing looks wrong (evidence, not proof: there is no quote for {share})"
    misquoted, doubted, unreadable = map(summary.remarked, ("misquoted", "doubted", "unreadable"))
    wrong = summary.flagged - counts["suspect"] - misquoted - doubted - unreadable
    clauses = []
    if wrong:
        repairable = counts["repairable"]
        share = f"{repairable:,}" if repairable else "none"
        share = share if repairable < wrong else "all" if wrong > 1 else "it"
        said = f"{'are' if wrong > 1 else 'is'} wrong{_because(summary, wrong)}"
        clauses.append((wrong, f"{said}; {share} can be repaired"))
    if number := misquoted:
        said = f"{'have' if number > 1 else 'has'} the right offsets, but a quote that differs"
        clauses.append((number, f"{said} from the text in {_difference(summary)}"))
    if unreadable:
        clauses.append((unreadable, f"{'have' if unreadable > 1 else 'has'} no readable position"))
    if doubted or (wrong and counts["suspect"]):
        clauses.append((doubted + counts["suspect"], "may be wrong"))
    elif number := counts["suspect"]:
        causes = _suspected(summary)
        guess = f", perhaps because {in_words(causes[0])}" if len(causes) == 1 else ""
        said = f"{'look' if number > 1 else 'looks'} wrong{guess} (evidence, not proof)"
        clauses.append((number, said))
    (number, said), *more = clauses
    rest = "".join(f", and {number:,} more {said}" for number, said in more)
    return f"{number:,} of {count(total, 'span')} {said}{rest}"


def _difference(summary: Summary) -> str:
    causes = (name for _, tie, remark in summary.kinds if remark == "misquoted" for name in tie[0])
    kinds = {_DIFFERENCES.get(CAUSES[name].group, "form") for name in causes}
    return " or ".join(sorted(kinds))


def _ties(summary: Summary, *statuses: Status) -> Counter[tuple[Explanation, ...]]:
    """How many spans have each set of explanations that fit equally well."""
    found: Counter[tuple[Explanation, ...]] = Counter()
    for (status, tie, _), number in summary.kinds.items():
        if tie and status in statuses:
            found[tie] += number
    return found


def _suspected(summary: Summary) -> list[Explanation]:
    """What the edges of the spans without quotes suggest: each explanation that fits as well."""
    hypothesis = summary.facts.unquoted
    if hypothesis.assumed or not _ties(summary, "suspect"):
        return []
    return list(dict.fromkeys(convention.causes for convention in hypothesis.conventions))


def _main_explanation(
    ties: Counter[tuple[Explanation, ...]], least: float
) -> tuple[Explanation, int]:
    """The explanation that covers most spans, whole or in part, and how many.

    Each of its causes must show in at least ``least`` spans.
    """
    shown: Counter[str] = Counter()
    for tie, number in ties.items():
        shown.update({name: number for causes in tie for name in causes})
    reach = {
        whole: sum(n for parts, n in ties.items() if any({*p} <= {*whole} for p in parts))
        for tie, _ in ties.most_common(3 * _COMMONEST)
        for whole in tie
        if all(shown[name] >= least for name in whole)
    }
    return max(reach.items(), key=lambda pair: pair[1], default=((), 0))


def _because(summary: Summary, wrong: int) -> str:
    """Only repairable spans bear out a cause. An ambiguous one lists guesses."""
    ties = _ties(summary, "repairable")
    causes, reach = _main_explanation(ties, _HEADLINE_SHARE * wrong)
    if 2 * reach <= wrong:
        return ", for several reasons" if len(ties) > 1 else ""
    if causes == ("nearby",):
        return f", and {'in most cases ' * (reach < wrong)}{in_words(causes)}"
    if causes == ("shifted",):
        seen = next(iter(summary.shifts))[1] if len(summary.shifts) == 1 else in_words(causes)
        return f": {seen}, and the cause is not known"
    if all(len(tie) > 1 for tie in ties if causes in tie):
        return _undecided(summary, [each for tie in ties if causes in tie for each in tie], wrong)
    thin = reach < len(causes) or summary.remarked("doubted")
    link = ", mostly" if reach < wrong else ", probably" if thin else ""
    return f"{link} because {in_words(causes)}"


def _undecided(summary: Summary, tied: list[Explanation], wrong: int) -> str:
    """Where explanations tie, say only what they share, or what they all explain."""
    if shared := in_order(set(tied[0]).intersection(*tied)):
        return f", partly because {in_words(shared)}"
    if len(summary.excesses) > 1 or summary.counts["repairable"] < wrong:
        return ", and several causes fit equally well"
    [excess] = summary.excesses
    size = f"{abs(excess):,} too {'large' if excess > 0 else 'small'}"
    return f": the offsets are {size}, which has several possible causes"


def overall(summaries: Sequence[Summary]) -> str:
    """The sentence that leads a report on several files."""
    total = Summary("", FileFacts(None))
    for summary in summaries:
        total.kinds.update(summary.kinds)
        total.excesses |= summary.excesses
        total.problem_count += summary.problem_count
        total.unread_quote |= summary.unread_quote
        for status, number in summary.counts.items():
            total.counts[status] += number
    failed = sum(not summary.passed for summary in summaries)
    files = f"{failed:,} of {len(summaries):,} files {'need' if failed > 1 else 'needs'} attention"
    return f"{files if failed else f'All {len(summaries):,} files pass'}. {conclusion(total)}"


def count_rows(summary: Summary) -> list[tuple[int, Status, str]]:
    """How many spans have each status, and what it means."""
    misquoted, unreadable = map(summary.remarked, ("misquoted", "unreadable"))
    counts = {**summary.counts, "unresolved": summary.counts["unresolved"] - misquoted - unreadable}
    rows = [(counts[status], status, meaning) for status, meaning in MEANINGS.items()]
    rows.append((misquoted, "unresolved", "the offsets are right, and the quote is not"))
    rows.append((unreadable, "unresolved", "the offsets are missing, or cannot be read"))
    return [row for row in rows if row[0]]


def scope(summary: Summary) -> list[str]:
    """What was read."""
    formats = " and ".join(filter(None, summary.formats))
    units = " or ".join(_UNITS[unit] for unit in summary.units)
    facts = [formats, count(summary.texts, "text"), units and f"offsets expected in {units}"]
    first = f"{summary.name}: " * bool(summary.name) + ", ".join(filter(None, facts))
    return [first, *("Read " + ", ".join(map("=".join, fields)) for fields in summary.fields)]


def cause_rows(summary: Summary) -> list[tuple[int, list[tuple[str, str]]]]:
    """For the commonest explanations: how many spans, and the name and words of each in a tie."""
    ties, rows = _ties(summary, *MEANINGS), []
    for tie, number in ties.most_common(_COMMONEST):
        lead = [("any of these", "each fits, and so might a cause that is not listed")] * (
            len(tie) > 1
        )
        rows.append((number, lead + [("+".join(causes), in_words(causes)) for causes in tie]))
    rest = ties.total() - sum(number for number, _ in rows)
    return [*rows, (rest, [("others", "the JSON report names each")])] if rest else rows


def remarks(summary: Summary) -> dict[str, list[str]]:
    """The lists that follow the causes, by their titles."""
    problems = list(map(str, summary.problems))
    if more := summary.problem_count - len(problems):
        problems.append(f"And {more:,} more, which the JSON report lists.")
    lists = {"Other problems": problems, "Notes": list(summary.notes)}
    return {title: lines for title, lines in lists.items() if lines}


def advice(summary: Summary) -> list[str]:
    lines = []
    if summary.refused:
        lines.append(
            f"{'+'.join(summary.refused)} was not assumed for the spans without quotes: "
            "it makes more of their edges look wrong. Was this file repaired already?"
        )
    if unproved := summary.remarked("unproved"):
        lines.append(
            f"{count(unproved, 'repair')} cannot be checked against a quote. "
            "Read some of the repaired spans."
        )
    if suggested := summary.remarked("suggested"):
        lines.append(
            f"There is a suggestion for {count(suggested, 'span')} that will be left alone. "
            'Read the row marked "perhaps", and correct the file if those are the labelled words.'
        )
    if names := ["+".join(causes) for causes in _suspected(summary)]:
        flags = " or ".join(f"--assume {name}" for name in names)
        tie = "The edges fit these causes equally well, so find out which holds. " * (
            len(names) > 1
        )
        lines.append(
            f"Without quotes, edges are evidence, not proof, so suspect spans are left alone. {tie}"
            f"If the suggestions read right, confirm them with {flags} "
            "(in Python, assume=; in the upload box, the assume field)."
        )
        if summary.counts["repairable"]:
            lines.append("Until then, a repaired copy mixes two conventions: the old and the new.")
    return lines


def lessons(summary: Summary) -> dict[str, str]:
    """The lessons to read, each with what it explains."""
    found: dict[str, dict[str, None]] = {}
    for (_, explanations, _), _ in summary.kinds.most_common(_COMMONEST):
        for name in (name for causes in explanations for name in causes):
            found.setdefault(CAUSES[name].lesson, {})[name] = None
    if summary.flagged and not found:
        quoted = summary.flagged > summary.counts["suspect"]
        return {"11-anchoring-quotes" if quoted else "12-auditing-a-dataset": "spans like these"}
    return {lesson: " and ".join(causes) for lesson, causes in found.items()}


def lesson_line(lesson: str, about: str) -> str:
    return f"Lesson {lesson[:2]} explains {about}: {lesson}.ipynb"


def plain_text(summary: Summary) -> str:
    width = len(f"{summary.total:,}")
    counts = [f"  {n:>{width},} {status:<10}  {words}" for n, status, words in count_rows(summary)]
    causes = []
    for number, (first, *tied) in cause_rows(summary):
        causes += _wrap([f"{number:>{width},} {': '.join(first)}"], 2, width + 3)
        causes += _wrap(map(": ".join, tied), width + 5, width + 7)
    steps = advice(summary) + [lesson_line(*pair) for pair in lessons(summary).items()]
    blocks = [
        [conclusion(summary)],
        scope(summary) + counts,
        causes and ["Causes", *causes],
        *([title, *_wrap(lines, 2, 4)] for title, lines in remarks(summary).items()),
        *(_example_lines(example(each, summary.facts.unit)) for each in summary.examples()),
        _wrap(steps, 0, 2),
    ]
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks if block)


def _wrap(texts: Iterable[str], indent: int, hang: int) -> list[str]:
    wrapper = textwrap.TextWrapper(96, " " * indent, " " * hang, break_on_hyphens=False)
    return [line for text in texts for line in wrapper.wrap(text)]


def _example_lines(shown: Example) -> list[str]:
    lines = [shown.heading]
    width = max((len(offsets) for _, offsets, _ in shown.rows), default=0)
    for role, offsets, parts in shown.rows:
        marked = "".join(f"[{part}]" if i % 2 else part for i, part in enumerate(parts))
        lines.append(f"  {role:<7} {offsets:<{width}}  {marked}")
    return [*lines, f"  {shown.note}"] if shown.note else lines
