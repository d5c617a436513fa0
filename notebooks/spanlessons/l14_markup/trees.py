"""Lesson 14: a piece of HTML as a tree of nodes, and as the page that a reader sees.

Marks count in the text nodes, joined in order. Only the course's own styles are ever written,
so the HTML may be anybody's.
"""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from spanlib.course import kit

_DEEPEST = 40  # elements; deeper ones are drawn at this depth
_EMPTY = {"br", "hr", "img", "input", "link", "meta", "wbr"}
_NOT_TEXT = {"script", "style"}
_ENDS_AT_ITS_LIKE = {"p", "li", "td", "th", "tr"}
_STYLES = {
    "p div ul ol table tr blockquote section": "display:block;margin:4px 0",
    "h1 h2 h3": "display:block;font-size:19px;font-weight:bold",
    "li": "display:list-item;margin-left:20px",
    "td th": f"display:inline-block;padding:0 8px;border:{kit.EDGE}",
    "br hr": "display:block",
    "b strong": "font-weight:bold",
    "i em": "font-style:italic",
    "a u": "text-decoration:underline",
    "code": kit.MONO,
    "sup": "vertical-align:super;font-size:11px",
    "sub": "vertical-align:sub;font-size:11px",
    "head title": "display:none",
}
_STYLE_OF = {tag: style for tags, style in _STYLES.items() for tag in tags.split()}


@dataclass
class _Element:
    tag: str
    children: "list[_Element | _TextNode]" = field(default_factory=list)


@dataclass
class _TextNode:
    text: str
    number: int
    start: int


class _TreeBuilder(HTMLParser):
    """Follows the tags as they are written. A browser also rearranges misplaced ones."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.root = _Element("")
        self._open = [self.root]
        self._count = self._length = 0
        self.feed(source)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _ENDS_AT_ITS_LIKE and self._open[-1].tag == tag:
            self._open.pop()
        element = _Element(tag)
        self._open[-1].children.append(element)
        if tag not in _EMPTY and len(self._open) < _DEEPEST:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if depths := [n for n, element in enumerate(self._open) if element.tag == tag]:
            del self._open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        parent = self._open[-1]
        if parent.tag in _NOT_TEXT:
            return
        if parent.children and isinstance(last := parent.children[-1], _TextNode):
            last.text += data
        else:
            parent.children.append(_TextNode(data, self._count, self._length))
            self._count += 1
        self._length += len(data)


@dataclass(frozen=True)
class Tree(kit.Panel):
    """The elements and the text nodes of ``source``. Text nodes are numbered from 0."""

    source: str
    marks: kit.Marks = ()

    def html(self) -> str:
        nodes = "".join(map(self._node, _TreeBuilder(self.source).root.children))
        return f'<div style="{kit.FRAME};{kit.MONO};font-size:13px;line-height:20px">{nodes}</div>'

    def _node(self, node: _Element | _TextNode) -> str:
        if isinstance(node, _TextNode):
            style = f"border:{kit.EDGE};border-radius:3px;padding:0 4px;min-width:0;"
            style += "white-space:pre-wrap;overflow-wrap:break-word"
            text = f'<div style="{style}">{kit.marked(node.text, self.marks, node.start)}</div>'
            number = f'<div style="font-size:11px">{node.number}</div>'
            style = "display:flex;align-items:baseline;gap:5px;padding:2px 0"
            return f'<div style="{style}">{number}{text}</div>'
        style = f"background-color:{kit.colour('plain', 0.2)};border-radius:9px;padding:1px 8px"
        tag = (
            f'<div style="padding:2px 0"><span style="{style}">{kit.to_html(node.tag)}</span></div>'
        )
        last = len(node.children) - 1
        return tag + "".join(
            _branch(self._node(child), n == last) for n, child in enumerate(node.children)
        )


def _branch(inner: str, is_last: bool) -> str:
    line = f"1px solid {kit.colour('dropped', 0.8)}"
    elbow = f"position:absolute;left:-1px;top:0;width:10px;height:12px;border-bottom:{line};"
    elbow += f"border-left:{line if is_last else 'none'}"
    style = "position:relative;margin-left:11px;padding-left:13px;"
    style += f"border-left:{'1px solid transparent' if is_last else line}"
    return f'<div style="{style}"><div style="{elbow}"></div>{inner}</div>'


@dataclass(frozen=True)
class Rendered(kit.Panel):
    """``source`` as a browser shows it, in a plain style."""

    source: str
    marks: kit.Marks = ()

    def html(self) -> str:
        style = f"{kit.FRAME};border-top:10px solid {kit.colour('dropped', 0.3)}"
        style += ";font-family:Georgia,serif;font-size:16px;line-height:26px"
        style += ";overflow-wrap:break-word"
        return f'<div style="{style}">{self._node(_TreeBuilder(self.source).root)}</div>'

    def _node(self, node: _Element | _TextNode) -> str:
        if isinstance(node, _TextNode):
            return kit.marked(re.sub(r"[\t\n\r\xa0]", " ", node.text), self.marks, node.start)
        inner = "".join(map(self._node, node.children))
        return f'<span style="{_STYLE_OF.get(node.tag, "")}">{inner}</span>'


def web_page(source: str, marks: kit.Marks = (), source_marks: kit.Marks = ()) -> list[kit.Panel]:
    """The source, its tree and its page. Only ``source_marks`` count in the source."""
    return [
        kit.Listing("source", source, source_marks),
        Tree("tree", source, marks),
        Rendered("page", source, marks),
    ]
