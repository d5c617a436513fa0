"""Before anything runs: which files will be graded, and why each of the others will not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from spanlib.course.lesson import Lesson
from spanlib.course.local.grading import confinement
from spanlib.course.local.grading.download import Entry
from spanlib.course.local.grading.handins import HandIn, Item, Roster
from spanlib.course.local.grading.work import Work, exercise_ids

NO_OWNER = "Could be someone's work, but is in no learner's hand-in"
UNREADABLE = "Could not be read"
NOT_SET = "Of a lesson that was not set"
DUPLICATE = "The same as another of the learner's files"
NOT_WORK = "Neither a notebook nor an evidence record"
CLUTTER = "Hidden, a backup, or made by a tool"
FILES_NAMED = 3


@dataclass(frozen=True)
class Job:
    hand_in: HandIn
    item: Item
    work: Work


@dataclass
class GradingPlan:
    """``lessons`` are those that were set, if the instructor said. Learners go by their names.

    ``not_graded`` has every file that is not in a job, under its reason. ``lost_work`` has the
    learners with a file that cannot be read, and that could have been any lesson. ``landlock`` is
    the version of Landlock that will confine the notebooks, or 0.
    """

    roster: Roster
    lessons: Sequence[Lesson] = ()
    jobs: list[Job] = field(default_factory=list)
    not_graded: dict[str, list[PurePosixPath]] = field(default_factory=lambda: defaultdict(list))
    problems: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    lost_work: set[str] = field(default_factory=set)
    landlock: int = 0

    def left_out(self) -> list[tuple[str, list[PurePosixPath]]]:
        """The reasons that most need a look come first."""
        order = (NO_OWNER, UNREADABLE, NOT_SET, DUPLICATE, NOT_WORK, CLUTTER)
        return [(reason, self.not_graded[reason]) for reason in order if reason in self.not_graded]


def make_plan(roster: Roster, lessons: Sequence[Lesson] = ()) -> GradingPlan:
    plan = GradingPlan(roster, lessons, landlock=confinement.landlock_version())
    for file in roster.unowned:
        if file.work or file.problem or (file.is_archive and not file.is_folder):
            plan.not_graded[NO_OWNER].append(file.path)
        else:
            _pass_over(plan, file)
    for hand_in in roster.hand_ins:
        _plan_work(plan, hand_in)
        _plan_other_files(plan, hand_in)
    return plan


def _plan_work(plan: GradingPlan, hand_in: HandIn) -> None:
    wanted = set(exercise_ids(plan.lessons))
    seen = set()
    for item in sorted(hand_in.items, key=lambda item: -item.attempt):
        if (work := item.file.work) is None:
            continue
        # An id may reach `check` through a variable, so any mention of one is enough to run it.
        mentions = any(id in source for id in wanted for source in work.code.values())
        if wanted and work.exercises and not (work.exercises & wanted or mentions):
            plan.not_graded[NOT_SET].append(item.file.path)
        elif (item.file.digest, item.place) in seen:
            plan.not_graded[DUPLICATE].append(item.file.path)
        else:
            seen.add((item.file.digest, item.place))
            plan.jobs.append(Job(hand_in, item, work))
            if work.fault and not work.exercises:
                plan.lost_work.add(hand_in.name)


def _plan_other_files(plan: GradingPlan, hand_in: HandIn) -> None:
    problems = plan.problems[hand_in.name]
    for item in hand_in.items:
        file = item.file
        packed = file.is_archive and not file.is_folder and not hand_in.work
        if file.problem or packed:
            plan.not_graded[UNREADABLE].append(file.path)
            reason = f"{file.problem or 'it is not a zip'}."
            advice = " Unpack the archive, and grade again." if file.is_archive else ""
            problems.append(f"{item.name} was left out: {reason}{advice}")
            if file.is_archive or file.is_folder or file.path.suffix.lower() == ".ipynb":
                plan.lost_work.add(hand_in.name)
        elif not file.work:
            _pass_over(plan, file)
    if not hand_in.work and not problems:
        others = [i.name for i in hand_in.items if not (i.file.is_folder or i.file.is_clutter)]
        only = f", only {', '.join(others[:FILES_NAMED])}" if others else ""
        more = f" and {len(others) - FILES_NAMED} more" if len(others) > FILES_NAMED else ""
        problems.append(f"No notebook or evidence record was found{only}{more}.")


def _pass_over(plan: GradingPlan, file: Entry) -> None:
    if not file.is_folder:
        plan.not_graded[CLUTTER if file.is_clutter else NOT_WORK].append(file.path)
