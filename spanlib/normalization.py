"""Clean a text for matching, and find the way back from a match to the source.

Each step gives its text, and lists the places where one character did not simply become one
character. Those lists make the offset map::

    source       | G | r | o | ß  | e | space space | T |
    casefold     | g | r | o | ss | e | space space | t |      (3, 4, 2)
    whitespace   | g | r | o | ss | e |    space    | t |      (6, 8, 1)
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from spanlib._internal import words
from spanlib._internal.arguments import as_text, check_choice
from spanlib._internal.normalization import forms
from spanlib.mapping import OffsetMap
from spanlib.revisions import Revision
from spanlib.spans import Span, SpanOrStart

Step = Literal[
    "newlines",
    "nfc",
    "nfd",
    "nfkc",
    "casefold",
    "lower",
    "whitespace",
    "hyphens",
    "marks",
    "html",
    "text-nodes",
    "markdown",
]

_SOFT_HYPHEN = "\u00ad"
_HYPHEN_AT_LINE_END = re.compile(rf"[-\u2010{_SOFT_HYPHEN}][ \t]*(?:\r\n?|\n)[ \t]*")


@dataclass(frozen=True)
class Normalized:
    """A cleaned ``text``, and the ``map`` from its source to it.

    >>> normalize("Straße", "casefold")
    Normalized(text='strasse', map=OffsetMap(6, [(4, 5, 2)]))
    """

    text: str
    map: OffsetMap

    def to_source(self, start: SpanOrStart, end: int | None = None) -> Span:
        """The smallest run of the source that produced all of ``text[start:end]``.

        That run may clean to more than the span: half of ``ss`` still needs all of ``ß``.
        An empty span gives an empty span.
        """
        return self.map.to_source(start, end)

    def to_target(self, start: SpanOrStart, end: int | None = None) -> Span:
        """The smallest run of ``text`` that holds all that a span of the source became."""
        return self.map.to_target(start, end)


def normalize(text: str, *steps: Step) -> Normalized:
    """Apply the steps in order, and keep track of where each character came from.

    - ``"newlines"``: CRLF and CR become LF.
    - ``"nfc"``, ``"nfd"``, ``"nfkc"``: ``unicodedata.normalize``, in Python's Unicode version.
    - ``"casefold"``, ``"lower"``: the ``str`` methods.
    - ``"whitespace"``: each run of white space becomes one space. The ends are not stripped.
    - ``"marks"``: ``"nfd"``, then non-spacing marks go: accents and vowel points, but also many
      vowel signs of Hindi or Thai. The way back from a letter takes in its marks.
    - ``"hyphens"``: soft hyphens go, and so does a hyphen between two letters at the end of a
      line, with the line break and any spaces around that. The author's own hyphen goes too.
    - ``"html"``: a page's text as a reader would copy it. White space collapses, line breaks
      part blocks, tabs part cells, and ``10<sup>6</sup>`` is ``10^6``. Hidden text is left out.
      No style sheet is read. Raises ``SpanError`` for a page whose text it cannot trace.
    - ``"text-nodes"``: a page's text nodes in order, as a browser has them, without scripts and
      styles. The title and hidden text are among them, and nothing is put between two blocks.
    - ``"markdown"``: as ``"html"``, for CommonMark 0.30 with GitHub's tables, strikethrough and
      footnotes. Front matter is left out.

    >>> clean = normalize("Große   Straße", "casefold", "whitespace")
    >>> clean.text
    'grosse strasse'
    >>> clean.to_source(7, 12).of("Große   Straße")  # stras
    'Straß'
    """
    whole = OffsetMap(len(as_text(text)))
    for step in steps:
        check_choice(step, tuple(_STEPS), "step")
        done = _STEPS[step](text)
        text, whole = done.text, whole.then(done.map)
    return Normalized(text, whole)


def _newlines(text: str) -> Normalized:
    changes = [(*pair.span(), 1) for pair in re.finditer("\r\n", text)]
    return Normalized(text.replace("\r\n", "\n").replace("\r", "\n"), OffsetMap(len(text), changes))


def _whitespace(text: str) -> Normalized:
    spaced = re.sub(r"[^\S ]", " ", text)  # one for one, so no offset moves
    changes = [(*run.span(), 1) for run in re.finditer("  +", spaced)]
    return Normalized(re.sub("  +", " ", spaced), OffsetMap(len(text), changes))


def _case(convert: Callable[[str], str], text: str) -> Normalized:
    # Convert the text whole, since Σ becomes σ or ς by context. Its length never depends on it.
    result = convert(text)
    if len(result) == len(text):
        return Normalized(result, OffsetMap(len(text)))
    growing = forms.one_of(char for char in set(text) if len(convert(char)) > 1)
    changes = [(*char.span(), len(convert(char[0]))) for char in re.finditer(growing, text)]
    return Normalized(result, OffsetMap(len(text), changes))


def _unicode(form: forms.Form, text: str) -> Normalized:
    """A form works on each cluster, a character and its marks, without regard to the others.

    So convert each cluster by itself, and list those whose characters do not keep their places.
    """
    result = forms.convert(form, text)
    trace = cache(partial(forms.trace, form))  # a text has few distinct clusters
    changes = []
    for start, end in forms.unstable_clusters(form, text, result):
        if traced := trace(text[start:end]):
            new_length, links = traced
            changes.append((start, end, new_length, links))
    return Normalized(result, OffsetMap(len(text), changes))


def _marks(text: str) -> Normalized:
    decomposed = _unicode("NFD", text)
    text = decomposed.text
    mark = forms.one_of(char for char in set(text) if unicodedata.category(char) == "Mn")
    changes = []
    for run in re.finditer(f"{mark}+", text):
        # A letter and its marks become the letter, so that no span comes back without them.
        letters = 1 if run.start() > 0 else 0
        changes.append((run.start() - letters, run.end(), letters))
    return Normalized(re.sub(mark, "", text), decomposed.map.then(OffsetMap(len(text), changes)))


def _hyphens(text: str) -> Normalized:
    def replacement(hyphen: re.Match[str]) -> str:
        start, end = hyphen.span()
        while start > 0 and (words.is_mark(text[start - 1]) or text[start - 1] == _SOFT_HYPHEN):
            start -= 1
        between_letters = start > 0 and text[start - 1].isalpha() and text[end : end + 1].isalpha()
        return "" if between_letters else hyphen[0]

    joined = Revision.by_pattern(text, _HYPHEN_AT_LINE_END, replacement)
    plain = Revision.by_pattern(joined.text, _SOFT_HYPHEN, "")
    return Normalized(plain.text, joined.map.then(plain.map))


def _html(text: str, *, laid_out: bool = True) -> Normalized:
    from spanlib._internal.normalization import from_html  # a parser loads only when it is needed

    return Normalized(*from_html.text_of(text, laid_out=laid_out))


def _markdown(text: str) -> Normalized:
    from spanlib._internal.normalization import from_markdown

    return Normalized(*from_markdown.text_of(text))


_STEPS: dict[Step, Callable[[str], Normalized]] = {
    "newlines": _newlines,
    "nfc": partial(_unicode, "NFC"),
    "nfd": partial(_unicode, "NFD"),
    "nfkc": partial(_unicode, "NFKC"),
    "casefold": partial(_case, str.casefold),
    "lower": partial(_case, str.lower),
    "whitespace": _whitespace,
    "marks": _marks,
    "hyphens": _hyphens,
    "html": _html,
    "text-nodes": partial(_html, laid_out=False),
    "markdown": _markdown,
}
