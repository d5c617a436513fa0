"""``spanlib grade``: run a class's homework again and report on it."""

import argparse
import contextlib
import math
import re
import tempfile
from pathlib import Path, PurePosixPath

from spanlib import SpanError
from spanlib._internal.escapes import printable
from spanlib._output.files import folded, is_read_only, try_writing_in, write_all
from spanlib.cli.options import Commands, user_path


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "grade",
        help="run a class's notebooks again and report on them",
        description="Run each learner's notebooks and evidence records on a copy, and report the "
        "last check of each exercise. This runs their code with your rights: it is not a sandbox.",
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
        help="stop a cell after this long (default: %(default)s)",
    )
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
    from tqdm import tqdm

    from spanlib.course.local import workspace
    from spanlib.course.local.grading import download, feedback, handins, page, plan, results, table

    lessons = {each.slug: each for each in map(workspace.find_lesson, arguments.lessons)}
    with tempfile.TemporaryDirectory(prefix="spanlib-grade-") as scratch:
        files = download.list_files(arguments.download, Path(scratch))
        layout = handins.find_hand_ins(files, arguments.depth, arguments.download.resolve().stem)
        names = feedback.file_names([hand_in.name for hand_in in layout.hand_ins])
        pages = [arguments.feedback / name for name in names] if arguments.feedback else []
        roots = [root for hand_in in layout.hand_ins for root in hand_in.roots]
        _refuse_unusable(arguments, pages, [*roots, *(f.path for f in layout.strays if f.work)])

        todo = plan.make_plan(layout, [lessons[slug] for slug in sorted(lessons)])
        _say(table.plan_to_text(todo) + "\n")
        tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
        with tqdm(total=len(todo.jobs), desc="Grading", unit="file", smoothing=0) as bar:
            book = results.grade(todo, arguments.timeout, bar.update)

    wanted = [(arguments.csv, table.to_csv), (arguments.html, page.to_page)]
    outputs = {path: render(book) for path, render in wanted if path}
    wrote = [f"Wrote {path}" for path in outputs]
    if pages:
        texts = [feedback.to_page(learner, book.lessons) for learner in book.learners]
        outputs.update(zip(pages, texts, strict=True))
        wrote.append(f"Wrote {table.count(len(pages), 'page')} in {arguments.feedback}")
    _say(table.to_text(book))
    write_all((path, [text.encode()]) for path, text in outputs.items())
    for line in wrote:
        print(printable(line))
    return 0 if book.all_is_well() else 1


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
