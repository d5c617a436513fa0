"""Lesson 14: the wrong answers that the checker can explain, under each exercise's name."""

import re
from collections.abc import Callable
from itertools import accumulate, pairwise

from spanlib.course import kit

from .reference import Pieces, marks_oracle, pieces_oracle, places, runs, wrapped


def one_mark(html: str, start: int, end: int) -> str:
    chosen = places(html)[start:end]
    return wrapped(html, [(chosen[0][0], chosen[-1][1])] if chosen else [])


def knowing(entity: str) -> Callable[[str, int, int], str]:
    """An answer for which only what matches this pattern is an entity."""

    def answer(html: str, start: int, end: int) -> str:
        parts = re.finditer(rf"<[^>]*>|({entity}|\r\n|.)", html, re.DOTALL)
        return wrapped(html, runs([part.span() for part in parts if part[1]][start:end]))

    return answer


def counting_tags(html: str, start: int, end: int) -> str:
    parts = list(re.finditer(r"<[^>]*>|(&[^;]*;|\r\n|.)", html, re.DOTALL))
    return wrapped(html, runs([part.span() for part in parts[start:end] if part[1]]))


def around_tags_too(html: str, start: int, end: int) -> str:
    """Closes the mark at every tag and opens it again, even where another tag follows."""
    chosen = runs(places(html)[start:end])
    gaps = [(last, first) for (_, last), (first, _) in pairwise(chosen)]
    empty = [(at, at) for a, b in gaps for at in range(a + 1, b) if html[at] == "<"]
    return wrapped(html, sorted(chosen + empty))


FURTHER = [
    kit.Misconception(
        "sliced the HTML at the text's offsets",
        "The span counts only the characters of the text. The HTML also has tags, so the same "
        "numbers point to another place in it.",
        "Which string did you slice, and which one was measured?",
        [lambda html, start, end: wrapped(html, [(start, end)] if start < end else [])],
        example=("<b>ab", 0, 1),
    ),
    kit.Misconception(
        "one mark across a tag",
        "The mark has a tag inside it. Close it before the tag, and open another after.",
        "What should your loop do when it meets a tag while a mark is open?",
        [one_mark],
        example=("a<b>c", 0, 2),
    ),
    kit.Misconception(
        "a mark for each character",
        "Characters with no tag between them share one mark.",
        "How could the loop know that a mark is open already?",
        [lambda html, start, end: wrapped(html, places(html)[start:end])],
        example=("ab", 0, 2),
    ),
    kit.Misconception(
        "counted the letters of an entity",
        "An entity such as `&amp;` is one character of the text, and must stay in one piece.",
        "How many characters does a visitor see for `&amp;`?",
        [lambda html, start, end: wrapped(html, runs(places(html, ("\r\n",))[start:end]))],
        example=("<b>&lt;", 0, 1),
    ),
    kit.Misconception(
        "counted CRLF as two",
        r"A browser turns the Windows line ending `\r\n` into one character of the text.",
        "How many parts does `parts_of` make of that line ending?",
        [lambda html, start, end: wrapped(html, runs(places(html, ("&",))[start:end]))],
        example=("<b>\r\n", 0, 1),
    ),
    kit.Misconception(
        "left an empty mark",
        "Between two neighbouring tags there is no text to mark. Open a mark only when a "
        "character of the span comes.",
        "What follows the tag after which you open the mark again?",
        [around_tags_too],
        example=("a<p><b>c", 0, 2),
    ),
    kit.Misconception(
        "knew only some entities",
        "An entity may be a name, such as `&frac12;`, or a number, such as `&#233;` or "
        "`&#xE9;`. Each runs from its `&` to the next `;`.",
        "Does your pattern match the whole of this entity?",
        [knowing(r"&\w+;"), knowing("&[a-zA-Z]+;"), knowing(r"&(?:[a-zA-Z]+|#\d+);")],
        example=("<b>&lt;&#xE9;", 0, 2),
    ),
    kit.Misconception(
        "left the last mark open",
        "When the span ends with the HTML, no later part closes the mark. Close it after the loop.",
        "Is a mark still open when your loop ends?",
        [lambda html, start, end: marks_oracle(html, start, end).removesuffix("</mark>")],
        example=("ab", 1, 2),
    ),
    kit.Misconception(
        "counted a tag as a character",
        "A tag is not in the text, so it must not add to your count.",
        "What is your count just after the first tag?",
        [counting_tags],
        example=("<b>ab", 1, 2),
    ),
]


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clipping(
    count: Callable[[str], int] = units,
    advance: Callable[[str], int] = len,
    keep: Callable[[int, int], bool] = lambda first, last: first < last,
) -> Callable[..., Pieces]:
    """The usual answer, with a choice of how it counts, moves on, and keeps a piece."""

    def pieces(nodes: list[str], start: int, end: int) -> Pieces:
        found, before = [], 0
        for number, node in enumerate(nodes):
            first, last = max(start - before, 0), min(end - before, len(node))
            if keep(first, last):
                found.append([number, count(node[:first]), count(node[:last])])
            before += advance(node)
        return found

    return pieces


def from_the_page_start(nodes: list[str], start: int, end: int) -> Pieces:
    before = list(accumulate(map(units, nodes), initial=0))
    return [[n, before[n] + a, before[n] + b] for n, a, b in pieces_oracle(nodes, start, end)]


def overlapping_nodes(nodes: list[str], start: int, end: int) -> Pieces:
    edges = pairwise(accumulate(map(len, nodes), initial=0))
    every = clipping(keep=lambda first, last: True)(nodes, start, end)
    return [piece for piece, (a, b) in zip(every, edges, strict=True) if a < end and start < b]


def counting_marked_nodes(nodes: list[str], start: int, end: int) -> Pieces:
    found, before = [], 0
    for number, node in enumerate(nodes):
        for _, first, last in clipping()([node], start - before, end - before):
            found.append([number, first, last])
            before += len(node)
    return found


def start_plus_length(nodes: list[str], start: int, end: int) -> Pieces:
    both = zip(pieces_oracle(nodes, start, end), clipping(len)(nodes, start, end), strict=True)
    return [[n, first, first + b - a] for (n, first, _), (_, a, b) in both]


WRITE = [
    kit.Misconception(
        "pieces in code points",
        "Your pieces have Python's offsets. A browser counts UTF-16 units inside a "
        "node, and an emoji is two of those.",
        "How long is the node in JavaScript?",
        [clipping(len)],
        example=(["😀a"], 1, 2),
    ),
    kit.Misconception(
        "counted from the start of the page",
        "A piece counts from the start of its own node. Every node has its own 0.",
        "In the picture, which number is under the first character of node 1?",
        [from_the_page_start],
        example=(["ab", "cd"], 3, 4),
    ),
    kit.Misconception(
        "kept an empty piece",
        "One of your pieces covers no character. That happens with an empty node, an empty "
        "span, or a node that only touches the span. A piece must start before it ends.",
        "How many characters does `[0, 2, 2]` cover?",
        [clipping(keep=lambda first, last: first <= last)],
        example=(["ab", "cd"], 2, 4),
    ),
    kit.Misconception(
        "tested only for overlap",
        "Your function makes an empty piece for an empty node, or for an empty span. Keep a "
        "piece only if its start is less than its end.",
        "How many characters does your extra piece cover?",
        [overlapping_nodes],
        example=(["a", "", "b", "c"], 0, 2),
    ),
    kit.Misconception(
        "did not count a skipped node",
        "A node with no piece still has characters, and they come before the next node. Add "
        "the length of every node to your total.",
        "Is the line that adds to your total inside the `if`?",
        [counting_marked_nodes],
        example=(["Pay ", "now", "."], 5, 7),
    ),
    kit.Misconception(
        "gave a length for the end",
        "The third number is the piece's end, not its length. Count the units from the "
        "start of the node to the end of the piece.",
        "Where does a piece of length 1 end, if it starts at 2?",
        [lambda ns, s, e: [[n, a, b - a] for n, a, b in pieces_oracle(ns, s, e)]],
        example=(["abc"], 2, 3),
    ),
    kit.Misconception(
        "one piece for the whole span",
        "The span continues after the end of its first node. Each node that it reaches needs "
        "a piece of its own.",
        "What does your loop do after it has found one piece?",
        [lambda nodes, start, end: pieces_oracle(nodes, start, end)[:1]],
        example=(["ab", "cd"], 1, 3),
    ),
    kit.Misconception(
        "counted the earlier nodes in units",
        "The span counts characters, so count the earlier nodes with `len`. "
        "Convert to units only when you make the piece.",
        "What is the unit of `start`? And of the number that you subtract from it?",
        [clipping(advance=units)],
        example=(["😀", "ab"], 2, 3),
    ),
    kit.Misconception(
        "converted only the start",
        "You add the piece's length in characters to a start in UTF-16 units. An emoji "
        "inside the piece makes it longer too.",
        "How many units lie between the two edges?",
        [start_plus_length],
        example=(["😀😀"], 1, 2),
    ),
    kit.Misconception(
        "found the node by its text",
        "`nodes.index(node)` finds the first node with that text. A page has many equal "
        "nodes, such as the line breaks between tags.",
        "Which number does the second of two equal nodes get?",
        [lambda ns, s, e: [[ns.index(ns[n]), a, b] for n, a, b in pieces_oracle(ns, s, e)]],
        example=(["a", "a"], 1, 2),
    ),
    kit.Misconception(
        "counted UTF-8 bytes",
        "`encode()` gives UTF-8. A browser counts UTF-16 units, and `é` is one of those.",
        "Which encoding did you ask for, and how many bytes make one of its units?",
        [clipping(lambda text: len(text.encode()))],
        example=(["éé"], 0, 2),
    ),
    kit.Misconception(
        "counted a byte order mark",
        '`encode("utf-16")` adds one extra unit at the start, so every offset is one too high. '
        '`"utf-16-le"` adds nothing.',
        'How long is `"".encode("utf-16")`?',
        [clipping(lambda text: units(text) + 1)],
        example=(["ab"], 0, 1),
    ),
    kit.Misconception(
        "skipped a node of white space",
        "The space between two tags is a text node like any other. Leave it out, and the "
        "highlight has a hole.",
        "Which node holds the space in `<b>a</b> <i>b</i>`?",
        [lambda ns, s, e: [piece for piece in pieces_oracle(ns, s, e) if ns[piece[0]].strip()]],
        example=(["a", " ", "b"], 0, 3),
    ),
]
