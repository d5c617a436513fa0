"""The views that a reader's first drags reach, worked out here so that they need not wait."""

import base64
import gzip
import json
import re
from itertools import islice

from spanlib.course.pictures import explorer

# Enough for every place of two handles on a text of thirty characters. Python answers the rest.
MOST_VIEWS = 500
MOST_BYTES = 60_000  # a twentieth of a second at 10 Mbit/s


def as_attributes(shown: explorer.Explorer) -> str:
    """js/views.js unpacks them. They are complete if Python could show nothing more."""
    reachable = list(islice(explorer.every_view(shown), MOST_VIEWS + 1))
    views = reachable[:MOST_VIEWS]
    while len(packed := pack(views)) > MOST_BYTES:
        views = views[: len(views) * 3 // 4]
    complete = " data-complete" if len(views) == len(reachable) else ""
    return f'data-views="{base64.b64encode(packed).decode()}"{complete}'


def pack(views: list[explorer.State]) -> bytes:
    """Views share most of their tags, but lie too far apart for gzip to see it. So number them."""
    pieces: dict[str, int] = {}
    numbered = [
        [view["state"], [pieces.setdefault(piece, len(pieces)) for piece in split(view)]]
        for view in views
    ]
    data = json.dumps({"pieces": list(pieces), "views": numbered}, separators=(",", ":"))
    return gzip.compress(data.encode(), mtime=0)


def split(view: explorer.State) -> list[str]:
    return re.split(r"(?=<[^/])", json.dumps(view))
