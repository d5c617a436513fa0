"""Further parts of an explorer, for one that leads the reader through several stages."""

import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from spanlib._io.text import to_html
from spanlib.course.pictures import markup
from spanlib.course.pictures.controls import State
from spanlib.course.pictures.picture import Picture


@dataclass(frozen=True)
class Button:
    """Pressing it applies ``change``. With ``pressed`` it is an option that can be ticked."""

    label: str
    change: State
    pressed: bool | None = None


@dataclass(frozen=True)
class ExplorerSection:
    """Its parts are shown in this order, and backticks mark code. With no heading it is hidden.

    ``fields`` are the keys of controls to show here. ``reply`` answers the last button, and
    ``ok`` colours it. ``links`` maps words to a web address or to a lesson's slug.
    """

    heading: str = ""
    fields: Sequence[str] = ()
    paragraphs: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    reply: Sequence[str] = ()
    ok: bool | None = None
    picture: Picture | None = None
    links: Mapping[str, str] = field(default_factory=dict)
    above: bool = False  # the explorer's picture
    one_option: bool = False  # only one of its options can be chosen, so they are drawn round

    def described(self) -> State:
        reply = markup.panel(_lines(self.reply), markup.tone_of(self.ok)) if self.reply else ""
        links = "".join(markup.line(_link(*link)) for link in self.links.items())
        return {
            "heading": self.heading,
            "above": self.above,
            "one_option": self.one_option,
            "fields": list(self.fields),
            "paragraphs": _lines(self.paragraphs),
            "buttons": [vars(each) | {"label": markup.prose(each.label)} for each in self.buttons],
            "reply": reply,
            "foot": (self.picture._repr_html_() if self.picture else "") + links,
        }


def _lines(paragraphs: Sequence[str]) -> str:
    return "".join(markup.line(markup.prose(paragraph)) for paragraph in paragraphs)


def _link(words: str, target: str) -> str:
    if target.startswith("https://"):
        attributes = f'href="{html.escape(target)}"'
    else:  # The book follows the address. Jupyter runs the command in its place.
        path = html.escape(json.dumps({"path": f"{target}.ipynb"}))
        attributes = f'href="{html.escape(target)}.html" data-commandlinker-args="{path}" '
        attributes += 'data-commandlinker-command="docmanager:open"'
    return f'<a {attributes} target="_blank" rel="noopener">{to_html(words)}</a>'
