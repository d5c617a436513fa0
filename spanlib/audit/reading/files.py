"""Bytes on disk or in memory, read as text with nothing translated, within stated limits."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from spanlib._io.decoding import UNICODE, encoding_of
from spanlib.spans import SpanError

#: The most that is held in memory at once: a JSON document, a line of JSON Lines, a brat file.
MAX_BYTES = 100_000_000

_HEAD_BYTES, _BLOCK, _GZIP_WBITS = 4096, 1 << 16, 31
_UNDECODED = re.compile("[\udc80-\udcff]")


class InputFile:
    """Something that can be read more than once, and gives the same bytes each time."""

    def __init__(self, name: str, open: Callable[[], AbstractContextManager[BinaryIO]]) -> None:
        self.name, self._stored = name, open
        with open() as stream:
            self._is_gzip = stream.read(2) == b"\x1f\x8b"
        with self.open() as stream:
            self.head: bytes = stream.read(_HEAD_BYTES)

    @classmethod
    def in_memory(cls, name: str, content: bytes) -> "InputFile":
        return cls(name, lambda: io.BytesIO(content))

    @classmethod
    def from_stream(cls, name: str, stream: BinaryIO) -> "InputFile":
        content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise _too_large(name, "a pipe. Save it to a file.")
        return cls.in_memory(name, content)

    @classmethod
    def on_disk(cls, path: Path) -> "InputFile":
        if path.is_file():
            return cls(str(path), partial(_unchanged, path, _stamp(path)))
        with path.open("rb") as stream:
            return cls.from_stream(str(path), stream)

    @contextmanager
    def open(self) -> Iterator[Any]:
        """The bytes, unpacked."""
        try:
            with self._stored() as stream:
                yield gzip.GzipFile(fileobj=stream, mode="rb") if self._is_gzip else stream
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise SpanError(
                f"{self.name} is a damaged gzip file: {error}. Fetch it again."
            ) from None
        except UnicodeDecodeError as error:
            raise SpanError(
                f"{self.name} starts as {error.encoding}, but is not: {error.reason}."
            ) from None

    @cached_property
    def encoding(self) -> str:
        """JSON, brat and PubTator are Unicode, and their head shows which form of it."""
        return self.codec_for(io.BytesIO(self.head), UNICODE)

    def codec_for(self, stream: BinaryIO, encodings: Sequence[str]) -> str:
        """A codec that keeps any byte order mark, so that a repair writes the same bytes back."""
        found = encoding_of(stream, encodings).removesuffix("-sig")
        order = "-le" if self.head.startswith(b"\xff") else "-be"
        return found + order if found in ("utf-16", "utf-32") else found

    @property
    def _errors(self) -> str:
        """Invalid bytes are kept too, as lone surrogates."""
        is_wide = self.encoding.startswith(("utf-16", "utf-32"))
        return "surrogatepass" if is_wide else "surrogateescape"

    def lines(self) -> Iterator[str]:
        """Each line with its own line end."""
        with self.open() as raw, io.TextIOWrapper(raw, self.encoding, self._errors, "") as stream:
            while line := stream.readline(MAX_BYTES + 1):
                if len(line) > MAX_BYTES:
                    raise _too_large(self.name, "a line. Write it with one record to a line.")
                yield line

    def text(self) -> str:
        with self.open() as stream:
            content = b"".join(islice(_blocks(stream), MAX_BYTES // _BLOCK + 1))
            if len(content) > MAX_BYTES:
                raise _too_large(self.name, "one document. Split it, or write it as JSON Lines.")
            return content.decode(self.encoding, self._errors)

    def invalid(self, text: str) -> str:
        """What to tell the user if a part of this file is not in the encoding of the rest."""
        bad = not text.isascii() and self._errors == "surrogateescape" and _UNDECODED.search(text)
        if not bad:
            return ""
        byte = f"0x{ord(bad[0]) - 0xDC00:02X}"
        return f"The byte {byte} is not {self.encoding.upper()}. Save the file as UTF-8."

    def blocks(self) -> Iterator[bytes]:
        """The file as it is stored."""
        with self._stored() as stream:
            yield from _blocks(stream)

    def saved_alike(self, pieces: Iterable[str]) -> Iterator[bytes]:
        """Other text, in this file's encoding, and compressed if this file is."""
        blocks = (piece.encode(self.encoding, self._errors) for piece in pieces)
        if self._is_gzip:
            packer = zlib.compressobj(wbits=_GZIP_WBITS)
            yield from map(packer.compress, blocks)
            yield packer.flush()
        else:
            yield from blocks


def _blocks(stream: BinaryIO) -> Iterator[bytes]:
    return iter(partial(stream.read, _BLOCK), b"")


def _too_large(name: str, advice: str) -> SpanError:
    return SpanError(f"{name} is over the limit of {MAX_BYTES / 1e6:g} MB for {advice}")


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def _unchanged(path: Path, stamp: tuple[int, ...]) -> Iterator[BinaryIO]:
    """Open a file that is streamed, not held. Two versions of it must not meet in one report."""

    def check() -> None:
        if _stamp(path) != stamp:
            raise SpanError(f"{path} changed during the audit. Run it again.")

    check()
    with path.open("rb") as stream:
        yield stream
    check()
