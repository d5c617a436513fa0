"""The API page: autodoc's directives for whatever each package lists in `__all__`."""

import importlib
import inspect
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import stringify_annotation

from spanlib import Unit

PACKAGES = ("spanlib", "spanlib.testing", "spanlib.audit", "spanlib.course")
# The core library by topic, simplest first. Each topic opens with the name to start from.
TOPICS = {
    "Spans": "Span merge_spans SpanError",
    "Units": "Offsets Unit",
    "Records": "make_record read_record evaluate source_sha256",
    "Inclusive ends": "to_inclusive from_inclusive",
    "Lines": "Lines Position",
    "Cleaned text": "normalize Normalized OffsetMap",
    "Edits": "Revision Edit Moved",
    "Tokens": "token_boundary span_to_tokens tokens_to_span to_bio from_bio Tokens read_windows",
    "Chunks": "locate_chunks Location stitch Stitched stitch_citation",
    "Quotes": "anchor Anchor Difference",
}


def api_page() -> str:
    return "\n\n".join(block for name in PACKAGES for block in package(name))


def package(name: str) -> Iterator[str]:
    module = importlib.import_module(name)
    topics = by_topic(module)
    names = "".join(f"\n   {each}" for members in topics.values() for each in members)
    yield f"## {name}"
    yield rst(f".. automodule:: {name}", f".. autosummary::\n   :nosignatures:\n{names}")
    for topic, members in topics.items():
        if len(topics) > 1:
            yield f"### {topic}"
        yield rst(*(directive(module, each) for each in members))


def by_topic(module: ModuleType) -> dict[str, list[str]]:
    """Every public name. Those without a topic come last, functions before classes."""
    topics = TOPICS if module.__name__ == "spanlib" else {}
    found = {topic: names.split() for topic, names in topics.items()}
    rest = set(module.__all__).difference(*found.values())
    if rest:
        found["Other names"] = sorted(rest, key=lambda name: (name[0].isupper(), name))
    return found


def directive(module: ModuleType, name: str) -> str:
    value, path = getattr(module, name), f"{module.__name__}.{name}"
    if inspect.isclass(value):
        return f".. autoclass:: {path}\n   :members:"
    return f".. auto{'function' if inspect.isfunction(value) else 'data'}:: {path}"


def rst(*directives: str) -> str:
    return "```{eval-rst}\n" + "\n\n".join(directives) + "\n```"


def name_the_unit(*event: Any) -> tuple[str | None, str | None]:
    """Autodoc would spell out all four units in every signature."""
    *_, signature, result = event
    spelt_out = stringify_annotation(Unit, "smart")
    return signature and signature.replace(spelt_out, "Unit"), result


def drop_field_numbers(*event: Any) -> None:
    """Python documents each field of a named tuple as "Alias for field number 0"."""
    *_, lines = event
    lines[:] = [line for line in lines if not line.startswith("Alias for field number")]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", name_the_unit)
    app.connect("autodoc-process-docstring", drop_field_numbers)
