"""``spanlib grade``: run a class's homework again and report on it."""

import argparse
import contextlib
import math
import re
import signal
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from tqdm import tqdm

from spanlib import SpanError
from spanlib._internal.escapes import printable
from spanlib._io.files import (
    folded,
    is_read_only,
    refuse_to_replace,
    try_writing_in,
    write_all,
)
from spanlib.cli.options import Commands, user_path
from spanlib.course.local import workspace
from spanlib.course.local.grading import (
    confinement,
    download,
    feedback,
    handins,
    page,
    plan,
    results,
    runner,
    table,
)


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "grade",
        help="run a class's notebooks again and report on them",
        description="Run each learner's notebooks and evidence records on a copy, and report the "
        "last check of each exercise. Each runs confined to a folder of its own, with no network.",
    )
    add = parser.add_argument
    add(
        "download",
        metavar="DIR_OR_ZIP",
        type=user_path,
        help="the download from Canvas, Moodle or Blackboard, or one sub-folder per learner",
    )
    add(
        "--lessons",
        metavar="02,03",
        action="extend",
        type=lesson_names,
        default=[],
        help="the lessons that were set (default: those that anyone attempted)",
    )
    add("--csv", metavar="OUT", type=user_path, help="write the results as CSV")
    add("--html", metavar="OUT", type=user_path, help="write a page on what to reteach")
    add("--feedback", metavar="DIR", type=user_path, help="write a page for each learner")
    add(
        "--depth",
        metavar="N",
        type=levels,
        help="take each folder, zip or notebook N levels down as one learner",
    )
    add(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=20,
        help="stop a cell after this much processor time (default: %(default)s)",
    )
    add("--force", action="store_true", help="replace any file, and remove old feedback pages")
    parser.set_defaults(run=run)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a number of seconds above 0")
    return float(text)


def levels(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a number of levels above 0")
    return int(text)


def lesson_names(text: str) -> list[str]:
    """
    >>> lesson_names("02, 5-7")
    ['02', '5', '6', '7']
    """
    names = []
    for name in text.replace(",", " ").split() or [text]:
        ends = re.fullmatch(r"(\d\d?)-(\d\d?)", name)
        between = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
        names += list(map(str, between)) or [name]
    return names


def run(arguments: argparse.Namespace) -> int:
    lessons = {each.slug: each for each in map(workspace.find_lesson, arguments.lessons)}
    with _scratch_folder() as scratch:
        files = download.list_files(arguments.download, scratch)
        roster = handins.find_hand_ins(files, arguments.depth, arguments.download.resolve().stem)
        names = feedback.file_names([hand_in.name for hand_in in roster.hand_ins])
        pages = [arguments.feedback / name for name in names] if arguments.feedback else []
        roots = [root for hand_in in roster.hand_ins for root in hand_in.roots]
        _refuse_unusable(arguments, pages, [*roots, *(f.path for f in roster.unowned if f.work)])
        _refuse_exposed(arguments.download, scratch)
        old_pages = _replaceable(arguments, pages)

        todo = plan.make_plan(roster, [lessons[slug] for slug in sorted(lessons)])
        _say(table.plan_to_text(todo) + "\n")
        with tqdm(total=len(todo.jobs), desc="Grading", unit="file", smoothing=0) as bar:
            book = results.add_up(
                todo, runner.run_all(todo, scratch, arguments.timeout, bar.update)
            )

    wanted = [(arguments.csv, table.to_csv), (arguments.html, page.to_page)]
    outputs = {path: render(book) for path, render in wanted if path}
    wrote = [f"Wrote {path}" for path in outputs]
    if pages:
        texts = [feedback.to_page(learner, book.lessons) for learner in book.learners]
        outputs.update(zip(pages, texts, strict=True))
        wrote.append(f"Wrote {table.count(len(pages), 'page')} in {arguments.feedback}")
    _say(table.to_text(book))
    sources = [arguments.download, *(arguments.download / file.path for file in files)]
    write_all(((path, [text.encode()]) for path, text in outputs.items()), made_from=sources)
    for path in old_pages:
        path.unlink()
        wrote.append(f"Removed {path}")
    for line in wrote:
        print(printable(line))
    return 0 if book.all_is_well() else 1


@contextlib.contextmanager
def _scratch_folder() -> Iterator[Path]:
    """A temporary folder. While it exists, `kill` and a closed terminal unwind as Ctrl+C does."""

    def stop(number: int, frame: object) -> None:
        for each in handlers:
            signal.signal(each, signal.SIG_IGN)  # A second signal must not cut the cleaning short.
        sys.exit(128 + number)

    names = [name for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {signal.Signals[name]: signal.getsignal(signal.Signals[name]) for name in names}
    try:
        for number, handler in handlers.items():
            if handler != signal.SIG_IGN:  # as nohup leaves it
                signal.signal(number, stop)
        with tempfile.TemporaryDirectory(prefix="spanlib-grade-", ignore_cleanup_errors=True) as at:
            yield Path(at).resolve()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _refuse_exposed(*paths: Path) -> None:
    for path in paths:
        if confinement.is_within(path, confinement.readable_paths()):
            raise SpanError(f"{path} is among Python's files, which notebooks can read. Move it.")


def _replaceable(arguments: argparse.Namespace, pages: list[Path]) -> list[Path]:
    """Refuse to replace anyone else's file. Returns the feedback pages of learners who are gone."""
    current = {folded(path) for path in (arguments.html, *pages) if path}
    found = sorted(arguments.feedback.glob("*.html")) if pages else []
    old = [path for path in found if folded(path) not in current and page.is_feedback(path)]
    if arguments.force:
        return old
    if arguments.csv and not table.is_own_csv(arguments.csv):
        refuse_to_replace(arguments.csv)
    for path in filter(None, [arguments.html, *pages]):
        refuse_to_replace(path, page.SIGNATURE)
    if old:
        raise SpanError(
            f"{arguments.feedback} has {table.count(len(old), 'page')} for learners who are not in "
            f"this download, such as {old[0].name}. "
            "Name another folder, or add --force to remove them."
        )
    return []


def _say(text: str) -> None:
    """A closed pipe, as after ``| head``, must not cost the files that were asked for."""
    with contextlib.suppress(BrokenPipeError):
        print(text, flush=True)


def _refuse_unusable(
    arguments: argparse.Namespace, pages: list[Path], hand_ins: list[PurePosixPath]
) -> None:
    """Find out now, and not after the last notebook has run."""
    outputs = [path for path in (arguments.csv, arguments.html, *pages) if path]
    named = [folded(path) for path in (*outputs, arguments.feedback) if path]
    if len(set(named)) < len(named):
        raise SpanError("Two of the outputs name the same file. Give each its own.")
    if pages and folded(arguments.feedback).is_relative_to(folded(arguments.download)):
        raise SpanError(
            f"{arguments.feedback} is inside the download, where it would be taken for a learner "
            "next time. Name another folder."
        )
    kept = [folded(arguments.download / root) for root in hand_ins]
    for path in outputs:
        if is_read_only(path) or (path.exists() and not path.is_file()):
            raise SpanError(f"{path} is not a file that can be written. Name another.")
        target = folded(path)
        if target == folded(arguments.download) or any(map(target.is_relative_to, kept)):
            raise SpanError(f"{path} is in a hand-in, and those are never changed. Name another.")
        folder = path.resolve().parent
        while path in pages and not folder.exists():  # The feedback folder is made if need be.
            folder = folder.parent
        try:
            try_writing_in(folder)
        except OSError as error:
            raise SpanError(f"{path} cannot be written: {error.strerror}.") from error
