"""Decide whose each file is. Where two learners could be taken for one, refuse."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, combinations, product
from pathlib import PurePosixPath

from spanlib.course import catalog
from spanlib.course.local.grading import lms
from spanlib.course.local.grading.download import Entry
from spanlib.spans import SpanError


@dataclass(frozen=True)
class Item:
    """A learner's file. It goes by ``name`` in reports, and lies at ``place`` when it is run.

    Work of a higher ``attempt`` was handed in later.
    """

    file: Entry
    name: str
    place: PurePosixPath
    attempt: int = 0


@dataclass
class HandIn:
    """One learner's files. ``roots`` are the folders, zips or files that hold them."""

    name: str
    items: list[Item] = field(default_factory=list)
    roots: set[PurePosixPath] = field(default_factory=set)
    id: str = ""
    late: bool = False

    @property
    def work(self) -> list[Item]:
        return [item for item in self.items if item.file.work]

    @property
    def exercises(self) -> set[str]:
        return {id for item in self.items if item.file.work for id in item.file.work.exercises}


@dataclass(frozen=True)
class Roster:
    """``reading`` says how the learners were told apart. ``unowned`` belong to none of them."""

    reading: str
    hand_ins: list[HandIn]
    unowned: list[Entry]
    doubts: list[str] = field(default_factory=list)

    @property
    def working(self) -> list[HandIn]:
        return [hand_in for hand_in in self.hand_ins if hand_in.work]


def find_hand_ins(
    files: Sequence[Entry], depth: int | None = None, name: str = "learner"
) -> Roster:
    """With a ``depth``, each folder, zip or notebook that many levels down is one learner.

    ``name`` is for a download that is itself one learner's lessons.
    """
    if not any(file.work for file in files):
        unread = [f"\n  {file.path}: {file.problem}" for file in files if file.problem]
        raise SpanError(
            "The download holds no notebook and no evidence record. "
            f"Unpack any archive that is not a zip.{''.join(unread)}"
        )
    if depth:
        roster = _by_depth(files, depth, loose_work=True)
        if not roster.working:
            raise SpanError(f"No notebook or evidence record is {depth} or more levels down.")
    elif _are_one_learners_lessons(files):
        items = [Item(file, str(file.path), file.path) for file in files]
        roster = Roster("one learner's lessons", [HandIn(name, items, {PurePosixPath()})], [])
    else:
        wrapper = _wrapper(files)
        readers = lms.readers({file.path: file.stored for file in files})
        roster = _by_lms(files, wrapper, readers) or _by_folder(files, wrapper)
        for hand_in, (system, read) in product(roster.working, readers.items()):
            labels = [read(part) for item in hand_in.work for part in item.place.parts]
            if len({(label.name, label.id) for label in labels if label}) > 1:
                raise SpanError(
                    f"{min(hand_in.roots)} seems to hold a {system} download of several learners. "
                    "Grade it by itself, or give --depth to say where the learners are."
                )
    _name_apart(roster.hand_ins)
    roster.hand_ins.sort(key=lambda hand_in: (hand_in.name.casefold(), hand_in.name))
    return roster


def _are_one_learners_lessons(files: Sequence[Entry]) -> bool:
    lessons = {f"{lesson.slug}.ipynb" for lesson in catalog.lessons()}
    work = [file for file in files if file.work]
    notebooks = {str(file.path) for file in work if file.work and not file.work.record}
    loose = all(len(file.path.parts) == 1 for file in work)
    return loose and bool(notebooks) and notebooks <= lessons and not any(_overlaps(work))


def _wrapper(files: Sequence[Entry]) -> PurePosixPath:
    """The folders that only lead to the next folder, as zipping and unzipping leave them."""
    wrapper = PurePosixPath()
    while True:
        inside = [file for file in files if wrapper in file.path.parents]
        level = len(wrapper.parts)
        names = {file.path.parts[level] for file in inside if _counts_at(level, file)}
        if len(names) > 1 or any(f.work and f.path.parent == wrapper for f in inside):
            return wrapper
        wrapper /= names.pop()


def _counts_at(level: int, file: Entry) -> bool:
    """Whether ``file`` shows that the entry at this level of its path could be a learner."""
    if len(file.path.parts) > level + 1:
        return True
    return not file.is_clutter and bool(file.work or file.is_folder or file.is_archive)


def _inside(roots: Iterable[PurePosixPath]) -> str:
    folders = sorted({str(root.parent) for root in roots} - {"."})
    return f", inside {' and '.join(folders)}" if folders else ""


# Downloads that name the learner in each file or folder.


def _by_lms(
    files: Sequence[Entry], wrapper: PurePosixPath, readers: dict[str, lms.Reader]
) -> Roster | None:
    level = len(wrapper.parts)
    work = [file for file in files if file.work]
    for system, read in readers.items():
        # A wrapper's name can look like Canvas's by accident. The other two are unmistakable.
        first = level if system == "Canvas" else 0
        labelled = {file.path: found for file in files if (found := _label(file, read, first))}
        if sum(file.path in labelled for file in work) < len(work) / 2:
            continue  # Most of the work does not have this system's names.
        learners_in = defaultdict(set)
        for root, label in labelled.values():
            learners_in[root.parent].add((label.name, label.id))
        # Files that someone has sorted into a folder for each learner go by those folders.
        if any(len(at.parts) <= level or len(found) > 1 for at, found in learners_in.items()):
            return _lms_roster(system, files, labelled)
    return None


def _label(file: Entry, read: lms.Reader, first: int) -> tuple[PurePosixPath, lms.Label] | None:
    for level, part in enumerate(file.path.parts):
        if level >= first and (label := read(part)):
            root = PurePosixPath(*file.path.parts[: level + 1])
            return None if file.is_clutter and root == file.path else (root, label)
    return None


def _lms_roster(
    system: str,
    files: Sequence[Entry],
    labelled: dict[PurePosixPath, tuple[PurePosixPath, lms.Label]],
) -> Roster:
    by_learner = defaultdict(list)
    for file in files:
        if file.path in labelled:
            root, label = labelled[file.path]
            by_learner[label.name, label.id].append((file, root, label))
    hand_ins = []
    for (name, id), own in by_learner.items():
        hand_in = HandIn(name, id=id, late=any(label.late for _, _, label in own))
        # Only Blackboard's download holds several attempts. The others have the last alone.
        times = sorted({label.time for _, _, label in own})
        for file, root, label in own:
            hand_in.roots.add(root)
            place = label.original / file.path.relative_to(root)
            dated = f"{place} of {label.time}" if len(times) > 1 else str(place)
            file = replace(file, is_clutter=True) if label.is_receipt else file
            hand_in.items.append(Item(file, dated, place, times.index(label.time)))
        hand_ins.append(hand_in)
    reading = f"a {system} download{_inside(root for root, _ in labelled.values())}"
    roster = Roster(reading, hand_ins, [file for file in files if file.path not in labelled])
    if system == "Canvas" and len(roster.working) == 1:
        # hw_3_10_ana and hw_3_11_bo read as uploads by one learner, hw. Only the number that
        # Canvas puts after a name which it has seen before, as in work-1, shows that they are.
        for one, other in _overlaps(item.file for item in roster.working[0].items):
            if len({re.sub(r"^.*?_\d+_\d+_|-\d+$", "", path.stem) for path in (one, other)}) > 1:
                raise _unclear(one, other)
    return roster


# Downloads with a folder or a zip for each learner.


def _by_folder(files: Sequence[Entry], wrapper: PurePosixPath) -> Roster:
    roster = _by_depth(files, len(wrapper.parts) + 1, loose_work=False)
    working = roster.working
    has_loose_work = any(file.work for file in roster.unowned)
    if wrapper.parts and len(working) <= 1 and has_loose_work:
        roster = _by_depth(files, 1, loose_work=False)  # The wrappers are one learner's folders.
        if label := next(filter(None, map(lms.canvas, wrapper.parts)), None):
            roster.hand_ins[0].name, roster.hand_ins[0].late = label.name, label.late
    elif wrapper.parts:
        # Folders with no exercise in common could as well be one learner's, one for each lesson.
        checked = [hand_in.exercises for hand_in in working]
        shared = any(one & other for one, other in combinations(checked, 2))
        if all(checked) and not shared and len(roster.hand_ins) > 1:
            raise _unclear(*[min(hand_in.roots) for hand_in in roster.hand_ins[:2]])
    if not roster.working:
        example = next(file.path for file in files if file.work)
        raise SpanError(
            "No sub-folder holds a notebook, and the names are not those of Canvas, Moodle or "
            f"Blackboard, so it is not clear whose {example} is. If each file is one learner's, "
            "add --depth 1. Otherwise give each learner a sub-folder."
        )
    return replace(roster, doubts=_doubts(roster.working, {f.path for f in files if f.work}))


def _doubts(hand_ins: Sequence[HandIn], works: set[PurePosixPath]) -> list[str]:
    """A folder for each learner says whose a file is, unless the folders could be groups."""
    found = [list(_overlaps(item.file for item in hand_in.items)) for hand_in in hand_ins]
    for pair in chain(*found):
        are_folders = works.isdisjoint(pair)
        if are_folders or all(found):  # An overlap in every hand-in suggests groups.
            raise _unclear(*pair)
    return [
        f"{one} and {other.name} were taken as one learner's. If they are two learners', give "
        f"each a folder. If not, add --depth {len(min(hand_in.roots).parts)}."
        for hand_in, pairs in zip(hand_ins, found, strict=True)
        for one, other in pairs[:1]
    ]


def _overlaps(files: Iterable[Entry]) -> Iterator[tuple[PurePosixPath, PurePosixPath]]:
    """Files or folders, side by side, that answer one exercise, and so may be two learners'."""
    works = [(file.path, file.work) for file in files if file.work]
    for (one, work), (other, other_work) in combinations(works, 2):
        # One learner may well send both a notebook and an evidence record.
        if work.is_record == other_work.is_record and work.exercises & other_work.exercises:
            shared = next(folder for folder in one.parents if folder in other.parents)
            first, second = (shared / path.relative_to(shared).parts[0] for path in (one, other))
            if str(first).removesuffix(".zip") != str(second).removesuffix(".zip"):
                yield first, second


def _unclear(one: PurePosixPath, other: PurePosixPath) -> SpanError:
    depth = len(one.parent.parts)
    if_one = f"add --depth {depth}" if depth else "put them in one folder"
    return SpanError(
        f"It is not clear whether these are the work of two learners or of one:\n  {one}\n  {other}"
        f"\nIf two, add --depth {depth + 1}, with every learner at that level. If one, {if_one}."
    )


def _by_depth(files: Sequence[Entry], depth: int, *, loose_work: bool) -> Roster:
    hand_ins: dict[PurePosixPath, HandIn] = {}
    unowned = []
    for file in files:
        root = PurePosixPath(*file.path.parts[:depth])
        is_loose = bool(file.work) and file.path == root
        is_above = len(root.parts) < depth or not _counts_at(depth - 1, file)
        if is_above or (is_loose and not loose_work):
            unowned.append(file)
            continue
        name = root.stem if is_loose or root.suffix.lower() == ".zip" else root.name
        hand_in = hand_ins.setdefault(root, HandIn(name, roots={root}, id=str(root)))
        place = file.path.relative_to(root if file.path != root else root.parent)
        hand_in.items.append(Item(file, str(place), place))
    kinds = "folder, zip or file" if loose_work else "folder or zip"
    reading = f"one {kinds} for each learner{_inside(hand_ins)}"
    return Roster(reading, list(hand_ins.values()), unowned)


def _name_apart(hand_ins: Sequence[HandIn]) -> None:
    """Namesakes get their ids. Case and accents count as a spreadsheet's look-up counts them."""

    def key(hand_in: HandIn) -> str:
        return unicodedata.normalize("NFC", hand_in.name).casefold()

    counts = Counter(map(key, hand_ins))
    for hand_in in hand_ins:
        if counts[key(hand_in)] > 1:
            hand_in.name = f"{hand_in.name} ({hand_in.id})"
