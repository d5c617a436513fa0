"""``spanlib learn``, ``progress`` and ``reset``: the commands for the learner's folder."""

import argparse
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from spanlib import SpanError
from spanlib._internal.escapes import printable
from spanlib._io.text import printable_lines
from spanlib.cli.options import Commands, user_path
from spanlib.course import catalog, progress
from spanlib.course.checking import Exercise
from spanlib.course.lesson import Lesson
from spanlib.course.local import workspace
from spanlib.course.local.workspace import Action, LessonUpdate


def register(commands: Commands) -> None:
    learn = commands.add_parser(
        "learn",
        help="copy the lessons to your folder and open JupyterLab",
        description="Copy the lessons to your folder and open JupyterLab on the first unfinished "
        "one. A notebook that you have edited is never overwritten.",
    )
    add_folder(learn)
    learn.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    learn.set_defaults(run=run_learn)

    show = commands.add_parser("progress", help="show which exercises you have passed")
    add_folder(show)
    show.set_defaults(run=run_progress)

    reset = commands.add_parser("reset", help="start one lesson afresh, keeping your old copy")
    reset.add_argument("lesson", metavar="LESSON", help="its number or name, such as 04")
    add_folder(reset)
    reset.set_defaults(run=run_reset)


def add_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        help="your folder of lessons (default: the one you are in, or else ~/spanlib-lessons)",
    )


def chosen_folder(arguments: argparse.Namespace) -> Path:
    folder = user_path(arguments.folder) if arguments.folder else workspace.default_folder()
    return folder.absolute()


def command_line(arguments: argparse.Namespace, *words: str) -> str:
    """A ``spanlib`` command to paste: run the way this one was, and on the same folder."""
    runner = ["uv", "run"] if "UV" in os.environ else []  # uv sets it for the commands it runs
    folder = [str(user_path(arguments.folder))] if arguments.folder else []
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*runner, "spanlib", *words, *folder])


def run_learn(arguments: argparse.Namespace) -> int:
    folder = chosen_folder(arguments)
    changes = workspace.update(folder)
    _say(f"Your lessons are in {folder}")
    _report(changes, arguments)
    if arguments.copy_only:
        return 0

    from spanlib.course.local import lab  # here, because JupyterLab is slow to load

    try:
        passed = progress.passed(folder)
    except (SpanError, OSError) as error:
        print(printable(f"Progress cannot be read: {error}"), file=sys.stderr)
        passed = {}
    lesson = _first_unfinished(passed) or catalog.lessons()[0]

    def announce(address: str) -> None:
        print(f"\nOpening {lesson.slug}. If no browser appears, paste this address into one:")
        print(f"\n    {address}\n")
        print("Leave this window open while you work. To stop, save and press Ctrl+C.", flush=True)

    lab.serve(workspace.notebook_path(folder, lesson), announce)
    return 0


def run_progress(arguments: argparse.Namespace) -> int:
    folder = chosen_folder(arguments)
    if not arguments.folder and Path(progress.FILE_NAME).exists():
        folder = Path.cwd()
    if not folder.is_dir():
        raise SpanError(f"There is no folder {folder}. `spanlib learn` makes one.")
    passed = progress.passed(folder)

    def marks(exercises: Sequence[Exercise]) -> str:
        return "  ".join(f"{'✓' if each.id in passed else '·'} {each.id}" for each in exercises)

    _say(f"Progress in {folder}\n")
    width = max(len(lesson.slug) for lesson in catalog.lessons())
    done = total = 0
    for lesson in catalog.lessons():
        count = sum(exercise.id in passed for exercise in lesson.required)
        print(f"{lesson.slug:{width}}  {count}/{len(lesson.required)}  {marks(lesson.required)}")
        if optional := [exercise for exercise in lesson.exercises if exercise.optional]:
            print(f"{'optional':>{width}}       {marks(optional)}")
        done, total = done + count, total + len(lesson.required)
    upcoming = _first_unfinished(passed)
    ending = f"Next: {upcoming.slug}" if upcoming else "That is the whole course."
    print(f"\n{done} of {total} exercises passed (✓). {ending}")
    return 0


def run_reset(arguments: argparse.Namespace) -> int:
    folder, lesson = chosen_folder(arguments), workspace.find_lesson(arguments.lesson)
    old_copy = workspace.reset(folder, lesson)
    _say(f"{workspace.notebook_path(folder, lesson)} is now a fresh copy.")
    if old_copy:
        _say(f"Your old copy is {old_copy}")
        print("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0


def _first_unfinished(passed: dict[str, str]) -> Lesson | None:
    for lesson in catalog.lessons():
        if any(exercise.id not in passed for exercise in lesson.required):
            return lesson
    return None


def _report(changes: list[LessonUpdate], arguments: argparse.Namespace) -> None:
    if all(change.action is Action.ADDED for change in changes):
        print(f"Added {len(changes)} lessons.")
        return
    if all(change.action in (Action.CURRENT, Action.EDITED) for change in changes):
        print("They are up to date.")
        return
    kept = {
        Action.OUTDATED: "the course has a newer version",
        Action.UNKNOWN: "it differs from the course's, which may be newer",
        Action.UNREADABLE: "it cannot be read as a notebook",
    }
    for change in changes:
        slug = change.lesson.slug
        if change.action is Action.ADDED:
            print(f"  Added {slug}.")
        elif change.action is Action.REFRESHED:
            where = f" The copy that you ran is {change.old_copy}" if change.old_copy else ""
            _say(f"  Refreshed {slug}, which you had not edited.{where}")
        elif change.action in kept:
            print(f"  Kept your {slug}: {kept[change.action]}.")
    if slugs := [change.lesson.slug for change in changes if change.action in kept]:
        command = command_line(arguments, "reset", slugs[0])
        _say(f"To take the course's version and keep yours as an old copy: {command}")


def _say(text: str) -> None:
    print(printable_lines(text))
