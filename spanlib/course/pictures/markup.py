"""Small pieces of HTML that verdicts, tables and explorers share.

Jupyter's sanitiser removes ``<style>`` and ``<svg>``, so every style is inline. Text keeps the
page's own colour over see-through fills, so one piece of HTML suits light and dark themes.
"""

import html
from typing import Literal
from urllib.parse import quote

from spanlib._internal.escapes import printable
from spanlib._io.text import to_html
from spanlib.course.pictures import phrases

Tone = Literal["plain", "good", "bad", "mark", "dropped"]

MONO = "font-family:Menlo,Consolas,monospace"
_RGB: dict[Tone, str] = {
    "plain": "66,133,244",
    "good": "26,158,90",
    "bad": "226,74,62",
    "mark": "232,170,0",
    "dropped": "128,128,128",
}
SIGNS: dict[Tone, str] = {"good": "✓ ", "bad": "✗ "}


def colour(tone: Tone, alpha: float = 1) -> str:
    return f"rgba({_RGB[tone]},{alpha})"


def tone_of(ok: bool | None) -> Tone:
    return "dropped" if ok is None else "good" if ok else "bad"


def code(text: str) -> str:
    """Anybody's text, shown as it is."""
    style = f"{MONO};font-size:0.93em;white-space:pre-wrap;overflow-wrap:break-word"
    return f'<span style="{style}">{phrases.to_html(text)}</span>'


def prose(text: str) -> str:
    """The course's own words, in which backticks mark code."""
    return "".join(code(part) if i % 2 else to_html(part) for i, part in enumerate(text.split("`")))


def line(inner: str) -> str:
    return f'<div style="margin:6px 0">{inner}</div>'


def panel(inner: str, tone: Tone) -> str:
    """A box with a coloured edge. The classes keep MathJax away from the text inside."""
    style = (
        f"border-left:4px solid {colour(tone)};background-color:{colour(tone, 0.07)};"
        "padding:4px 12px;margin:4px 0;line-height:1.45;font-size:14px;overflow-wrap:break-word"
    )
    return f'<div class="spanlib-panel tex2jax_ignore mathjax_ignore" style="{style}">{inner}</div>'


def image(shapes: str, width: float, height: float, style: str, alt: str = "") -> str:
    """SVG shapes as an image, which the sanitiser keeps. The class stops themes from dimming it."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}">{shapes}</svg>'
    )
    source = "data:image/svg+xml," + quote(svg, safe=" /=:,()")
    return (
        f'<img class="dark-light" alt="{html.escape(printable(alt))}" src="{source}" '
        f'style="display:block;margin:0;{style}">'
    )


def folded(summary: str, inner: str) -> str:
    """HTML that the reader can open and close."""
    heading = f'<summary style="cursor:pointer">{to_html(summary)}</summary>'
    return f"<details>{heading}{inner}</details>"


def outcome(passed: bool, words: str) -> str:
    """A sign and a word, so that pass and fail never rest on colour alone."""
    tone = tone_of(passed)
    style = f"background-color:{colour(tone, 0.2)};padding:1px 6px;border-radius:3px"
    return f'<span style="{style};white-space:nowrap">{SIGNS[tone]}{to_html(words)}</span>'
