"""What the slides and the learner's sheet quote from a lesson's notebook. It stays Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt

from spanlib import SpanError
from spanlib.course.lesson import Lesson

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
MARKDOWN = MarkdownIt("commonmark").enable("table")
STEP = re.compile(r"## ([1-5])\. [^:]+(?:: *(.+))?")
EXPLORE = re.compile(r"""course\.explore\(\s*["']([\w-]+)["']""")


@dataclass(frozen=True)
class Block:
    """A paragraph, quote, list or heading, or a code cell with its stored HTML."""

    step: int  # 0 before the first
    kind: str
    text: str
    html: str = ""


@dataclass(frozen=True)
class Outline:
    """Those after ``key_points`` are empty where the notebook has no such thing."""

    story: str
    wrong_highlight: str
    outcome: str
    predicate: str
    tasks: list[str]
    brief: list[str]
    explorer: str
    key_points: list[str]
    after_highlight: str
    builds_on: list[str]
    subtitles: dict[int, str]
    picture: str
    tried: str
    evidence: str
    claims: list[str]
    bound: str


def read(lesson: Lesson) -> Outline:
    blocks = list(_blocks(NOTEBOOKS / f"{lesson.slug}.ipynb"))
    missing = []

    def find(step: int, kind: str, pattern: str = "") -> list[Block]:
        return [
            b for b in blocks if (b.step, b.kind) == (step, kind) and re.search(pattern, b.text)
        ]

    def need(found: list[Block], what: str) -> Block:
        if not found:
            missing.append(what)
        return found[0] if found else Block(0, "", "")

    def beside(block: Block, offset: int, kind: str) -> list[Block]:
        """The nearest blocks of a kind before or after this one, in its step."""
        others = blocks[blocks.index(block) :: offset][1:] if block in blocks else []
        return [other for other in others if (other.step, other.kind) == (block.step, kind)]

    highlight = need(find(0, "blockquote"), "a quote with the wrong highlight, before step 1")
    outcome = need(find(0, "paragraph", r"^\*\*You will\*\*"), "'**You will** ...' before step 1")
    predicate = need(find(1, "blockquote", r"^> *\*\*"), "'> **The predicate**' in step 1")
    tasks = find(2, "paragraph", r"\b[Ww]rite `\w+\(")
    task = need(tasks, "'Write `name(...)`' in step 2")
    brief = need(beside(task, 1, "bullet_list"), "the brief as a list, after that")
    explorers = [b for b in blocks if b.kind == "code" and EXPLORE.search(b.text)]
    in_step_four = [block for block in explorers if block.step == 4]
    explorer = need((in_step_four or explorers)[-1:], "a cell that calls course.explore")
    heading = find(5, "heading", "Key points")
    points = need(heading and beside(heading[0], 1, "bullet_list"), "a list of '### Key points'")
    if missing:
        raise SpanError(f"For its slides, {lesson.slug}.ipynb needs {'; '.join(missing)}.")

    claims = find(5, "bullet_list", r"^- \*\*A\.\*\*")
    before_claims = beside(claims[0], -1, "paragraph") if claims else []
    pictures = [b.html for b in find(1, "code") if 'role="img"' in b.html and b not in explorers]
    earlier = "".join(b.text.partition("Builds on")[2] for b in find(0, "paragraph"))
    steps = filter(None, (STEP.fullmatch(b.text) for b in blocks if b.kind == "heading"))
    return Outline(
        story=_first(beside(highlight, -1, "paragraph")),
        wrong_highlight=_unquoted(highlight),
        outcome=sentences(outcome.text.removeprefix("**You will**"))[0],
        predicate=_unquoted(predicate),
        tasks=[re.search(r"[Ww]rite (`[^`]+`)", block.text)[1] for block in tasks],
        brief=_items(brief),
        explorer=EXPLORE.search(explorer.text)[1],
        key_points=_items(points),
        after_highlight=_first(beside(highlight, 1, "paragraph")),
        builds_on=re.findall(r"\]\((\d\d)-", sentences(earlier)[0]),
        subtitles={int(step[1]): step[2] for step in steps if step[2]},
        picture=pictures[0] if pictures else "",
        tried=_first([b for b in before_claims[1:2] if re.search(r"\bcheck\b", b.text)]),
        evidence=_first(before_claims),
        claims=_items(claims[0]) if claims else [],
        bound=_first(find(5, "paragraph")),
    )


def inline(markdown: str) -> str:
    """As HTML. Links go, since they lead from the notebook or the note."""
    return re.sub(r"</?a\b[^>]*>", "", MARKDOWN.renderInline(markdown))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!]) (?=[A-Z])", " ".join(text.split()))


def _blocks(path: Path) -> Iterable[Block]:
    step = 0
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            html = "".join(out.get("data", {}).get("text/html", "") for out in cell.outputs)
            yield Block(step, "code", cell.source, html)
        elif cell.cell_type == "markdown":
            source = re.sub(r"(?s)<details.*?</details>", "", cell.source)  # hints and answers
            lines = source.split("\n")
            for token in MARKDOWN.parse(source):
                if token.level == 0 and token.map:
                    text = "\n".join(lines[slice(*token.map)]).strip()
                    if heading := STEP.fullmatch(text):
                        step = int(heading[1])
                    yield Block(step, token.type.removesuffix("_open"), text)


def _first(blocks: list[Block]) -> str:
    return blocks[0].text if blocks else ""


def _unquoted(quote: Block) -> str:
    return re.sub(r"(?m)^> ?", "", quote.text)


def _items(bullets: Block) -> list[str]:
    return [item.strip() for item in re.split(r"(?m)^[-*] ", bullets.text)[1:]]
