"""The views that a reader's first drags reach, worked out here so that they need not wait."""

import base64
import gzip
import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice

from spanlib.course.pictures.controls import State
from spanlib.course.pictures.explorer import Explorer, step

# Enough for every place of two handles on a text of thirty characters. Python answers the rest.
MOST_VIEWS = 500
MOST_BYTES = 60_000  # a twentieth of a second at 10 Mbit/s


def as_attributes(shown: Explorer) -> str:
    """js/views.js unpacks them. They are complete if Python could show nothing more."""
    reachable = list(islice(every_view(shown), MOST_VIEWS + 1))
    views = reachable[:MOST_VIEWS]
    while len(packed := pack(views)) > MOST_BYTES:
        views = views[: len(views) * 3 // 4]
    complete = " data-complete" if len(views) == len(reachable) else ""
    return f'data-views="{base64.b64encode(packed).decode()}"{complete}'


def every_view(explorer: Explorer) -> Iterator[State]:
    """Each view that dragging can reach from the opening one, those with the fewest drags first."""
    opening = explorer.changed(None, {})
    seen = {tuple(opening.values())}
    waiting: deque[tuple[State, State]] = deque([(opening, {})])
    while waiting:
        view = step(explorer, *waiting.popleft())
        yield view
        for handle in view["handles"]:
            for value, _x in handle["stops"]:
                change = {handle["key"]: value}
                if (reached := tuple((view["state"] | change).values())) not in seen:
                    seen.add(reached)
                    waiting.append((view["state"], change))


def pack(views: list[State]) -> bytes:
    """Views share most of their tags, but lie too far apart for gzip to see it. So number them."""
    pieces: dict[str, int] = {}
    numbered = [
        [view["state"], [pieces.setdefault(piece, len(pieces)) for piece in split(view)]]
        for view in views
    ]
    data = json.dumps({"pieces": list(pieces), "views": numbered}, separators=(",", ":"))
    return gzip.compress(data.encode(), mtime=0)


def split(view: State) -> list[str]:
    return re.split(r"(?=<[^/])", json.dumps(view))
