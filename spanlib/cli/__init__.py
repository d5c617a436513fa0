"""The ``spanlib`` command. Each command's module adds it to the parser with ``register``.

Exit status: 0 all is well, 1 the check found failures, 2 the input or the call was unusable.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from spanlib import SpanError, __version__
from spanlib._io.text import printable_lines

_MODULES = ("learn", "doctor", "audit", "check", "grade")


def build_parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    """If ``argv`` begins with a module's name, only that one is loaded, so it starts sooner."""
    parser = argparse.ArgumentParser(
        prog="spanlib", description="A course on text span offsets. Start with: spanlib learn"
    )
    parser.add_argument("--version", action="version", version=f"spanlib {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in argv[:1] if argv and argv[0] in _MODULES else _MODULES:
        import_module(f"{__name__}.{name}").register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # On Windows a redirected stream would otherwise use a code page that has no emoji.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    arguments = build_parser(argv).parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Stop Python from flushing to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (SpanError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        print("spanlib:", printable_lines(message), file=sys.stderr)
        return 2
