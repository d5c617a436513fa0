"""``spanlib doctor``: say that this computer is ready for the course, or what to fix."""

import argparse

from spanlib import SpanError
from spanlib._internal.escapes import printable
from spanlib._io.text import printable_lines
from spanlib.cli.learn import add_folder, chosen_folder, command_line
from spanlib.cli.options import Commands
from spanlib.course.local.readiness import checks


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "doctor",
        help="check that this computer is ready for the course",
        description="Check that this computer is ready for the course. It changes nothing.",
    )
    add_folder(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    faults = 0
    for name, check, remedy in checks(chosen_folder(arguments)):
        try:
            print(printable(f"ok   {name}: {check()}"), flush=True)
        except Exception as error:  # A broken install can fail in any way, and all need a remedy.
            cause = error if isinstance(error, SpanError) else f"{type(error).__name__}: {error}"
            print(printable(f"FIX  {name}: {cause}"), f"     {remedy}", sep="\n", flush=True)
            faults += 1
    if faults:
        print("\nNot ready. Deal with each FIX, or send all of this to your instructor.")
        return 1
    print(printable_lines(f"\nReady. Start the course with: {command_line(arguments, 'learn')}"))
    return 0
