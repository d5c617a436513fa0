"""Lesson 17: the questions that `course.ask` shows."""

from spanlib.course import kit

from .reference import PLACEHOLDER, STREET, STREET_SPANS, Spans, from_the_end, longest_only


def with_spans(text: str, spans: Spans, labels: list[str]) -> kit.Picture:
    bars = [kit.Bar(a, b, label) for (a, b), label in zip(spans, labels, strict=True)]
    edges = {edge: edge for span in spans for edge in span}
    rows: list[kit.Row] = [kit.Text("message", text), kit.Ticks("", edges)]
    return kit.Picture([*rows, kit.Bars("detections", bars)], f"{text!r}, with the spans {spans}.")


TWO_NAMES, APART = "Ask Maria or Ben today", [[4, 9], [13, 16]]


def after_one_replacement() -> kit.Picture:
    text = from_the_end(TWO_NAMES, APART[:1])
    rows: list[kit.Row] = [
        *with_spans(TWO_NAMES, APART, ["name", "name"]).rows,
        kit.Divider(),
        kit.Text("new text", text),
        kit.Ticks("", kit.numbers(0, len(text))),
    ]
    return kit.Picture(rows, f"Replacing the first name of {TWO_NAMES!r} gives {text!r}.")


def from_the_start() -> str:
    text = TWO_NAMES
    for start, end in APART:
        text = text[:start] + PLACEHOLDER + text[end:]
    return text


WHY_FROM_THE_END = kit.Question(
    "why-from-the-end",
    "A redactor goes from left to right. It replaces the span 4 to 9 with `[X]`. In that new "
    "text, it replaces the span 13 to 16. What is the result?",
    [
        kit.Option(
            "`Ask [X] or [X] today`",
            "That needs `Ben` to stay at 13. But `[X]` is two characters shorter than `Maria`, "
            "so `Ben` moves to 11.",
            value="Ask [X] or [X] today",
        ),
        kit.Option(
            "`Ask [X] or Be[X]oday`",
            "As in lesson 08, an edit moves everything after it. `Ben` moves to 11, and the span "
            "stays at 13. Going backwards, each edit moves only text that is already done.",
            value="Ask [X] or Be[X]oday",
        ),
        kit.Option(
            "`Ask [X] o[X]en today`",
            "The text moves to the left, and the span does not move. So the span is too far to "
            "the right.",
            value="Ask [X] o[X]en today",
        ),
    ],
    from_the_start,
    picture=after_one_replacement(),
)

KEEP_THE_LONGEST = kit.Question(
    "keep-the-longest",
    "When two detections overlap, a redactor replaces only the longer one. What does it send for "
    "this message?",
    [
        kit.Option(
            "`Ask for [X], by six.`",
            "That is the right result, and merging gives it. But this redactor has removed the "
            "name's detection, and nothing else covers `Kim`.",
            value="Ask for [X], by six.",
        ),
        kit.Option(
            "`Ask for [X] Street 12, by six.`",
            "That replaces the first detection. The longer one is the street.",
            value="Ask for [X] Street 12, by six.",
        ),
        kit.Option(
            "`Ask for Kim [X], by six.`",
            "The street is longer, so the name's detection is removed. Only that detection "
            "covered `Kim`, so `Kim` leaks.",
            value="Ask for Kim [X], by six.",
        ),
        kit.Option(
            "`Ask for [X][X], by six.`",
            "That needs two spans. This redactor does not shorten the name's detection. It "
            "removes all of it.",
            value="Ask for [X][X], by six.",
        ),
    ],
    lambda: from_the_end(STREET, longest_only(STREET_SPANS)),
    picture=with_spans(STREET, STREET_SPANS, ["name", "street"]),
)

QUESTIONS = [WHY_FROM_THE_END, KEEP_THE_LONGEST]
