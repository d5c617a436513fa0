"""Standard output: catch what a learner's code prints, and fit our own text to it."""

import io
import sys


class CappedOutput(io.StringIO):
    """Keeps the first ``limit`` characters, so that a loop that prints cannot fill the memory."""

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit
        self.overflowed = False

    def write(self, text: str) -> int:
        room = self.limit - self.tell()
        super().write(text[:room])
        self.overflowed |= len(text) > room
        return len(text)


def for_stdout(text: str) -> str:
    """``text``, with an escape for each character that ``print`` could not encode.

    On Windows a pipe takes the local code page, such as cp1252.
    """
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
