"""Explorers with a few fixed views: a question, and a worked example in steps.

The first view holds all the others, so the page can switch between them without Python.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from spanlib.course.pictures import markup
from spanlib.course.pictures.controls import Number, State
from spanlib.course.pictures.explorer import Explorer, View
from spanlib.course.pictures.picture import Picture
from spanlib.spans import SpanError


@dataclass(frozen=True)
class Option:
    """``why`` is told to whoever chooses it. ``value`` is the result that this option predicts."""

    text: str
    why: str
    _: KW_ONLY
    value: Any


@dataclass(frozen=True)
class Question:
    """The right option is the one whose ``value`` equals what ``answer()`` computes."""

    id: str
    text: str
    options: Sequence[Option]
    answer: Callable[[], Any]
    picture: Picture | None = None

    @cached_property
    def right(self) -> Option:
        result = self.answer()
        matching = [option for option in self.options if option.value == result]
        if len(matching) != 1:
            raise SpanError(
                f"The answer to {self.id} is {result!r}, and {len(matching)} options have that "
                "value. Give it to exactly one."
            )
        return matching[0]

    @cached_property
    def explorer(self) -> Explorer:
        chosen = Number("chosen", "the chosen option", high=len(self.options))  # 0 is none yet
        opening = {"opening": {"chosen": 0}}
        return Explorer(self.id, self.text, [chosen], opening, self._show, menu=self._menu)

    def _show(self, chosen: int) -> View:
        if not chosen:
            listed = zip(ascii_uppercase, self.options, strict=False)
            return View(None, None, "  ".join(f"({letter}) {o.text}" for letter, o in listed))
        option = self.options[chosen - 1]
        return View(None, option is self.right, option.why)

    def _menu(self) -> State:
        items = [
            {
                "mark": letter,
                "name": markup.prose(option.text),
                "ok": option is self.right,
                "html": _explanation(option.why, option is self.right),
            }
            for letter, option in zip(ascii_uppercase, self.options, strict=False)
        ]
        picture = self.picture._repr_html_() if self.picture else ""
        options = "".join(_folded_option(item) for item in items)
        title = markup.prose(self.text)
        still = markup.line(f"<strong>{title}</strong>") + picture + options
        return {
            "kind": "question",
            "title": title,
            "picture": picture,
            "items": items,
            "still": still,
        }


def _explanation(why: str, is_right: bool) -> str:
    opening = "✓ Right." if is_right else "✗ Not this one."
    said = markup.line(f"<strong>{opening}</strong> {markup.prose(why)}")
    return markup.panel(said, markup.tone_of(is_right))


def _folded_option(item: State) -> str:
    summary = f'<summary style="cursor:pointer">{item["mark"]}. {item["name"]}</summary>'
    return f'<details style="margin:6px 0">{summary}{item["html"]}</details>'


@dataclass(frozen=True)
class Step:
    """``name`` is a few words, which the exercise's outline repeats as a comment."""

    name: str
    sentence: str
    picture: Picture


@dataclass(frozen=True)
class ByHand(Explorer):
    """A worked example. ``by_hand`` makes one."""

    steps: Sequence[Step] = ()


def by_hand(id: str, title: str, steps: Sequence[Step]) -> ByHand:
    """An explorer that solves one input, a step at a time."""

    def show(step: int) -> View:
        told = (f"{n}. {each.name}: {each.sentence}" for n, each in enumerate(steps, start=1))
        return View(steps[step - 1].picture, None, " ".join(told))

    def menu() -> State:
        items = [
            {
                "mark": str(number),
                "name": markup.prose(step.name),
                "html": markup.line(markup.prose(step.sentence)) + step.picture._repr_html_(),
            }
            for number, step in enumerate(steps, start=1)
        ]
        heading = markup.prose(title)
        still = markup.line(f"<strong>{heading}</strong>") + "".join(map(_still_step, items))
        return {"kind": "steps", "title": heading, "picture": "", "items": items, "still": still}

    control = Number("step", "step", low=1, high=len(steps))
    return ByHand(id, title, [control], {"opening": {"step": 1}}, show, menu=menu, steps=steps)


def _still_step(item: State) -> str:
    heading = markup.line(f"<strong>{item['mark']}. {item['name']}</strong>")
    style = f"border-top:1px solid {markup.colour('dropped', 0.3)};margin-top:10px;padding-top:2px"
    return f'<div style="{style}">{heading}{item["html"]}</div>'
