"""Add up a whole class, and work out what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from spanlib.course import catalog
from spanlib.course.lesson import Lesson
from spanlib.course.local.grading.handins import HandIn
from spanlib.course.local.grading.plan import NO_OWNER, GradingPlan
from spanlib.course.local.grading.runner import NOT_READ, Grade, MarkedFile
from spanlib.course.local.grading.work import exercise_ids, lessons_with

# From worst to best.
STATUSES = ("not attempted", "error", "failed", "passed")


@dataclass(frozen=True)
class Learner:
    """``overridden`` has the exercises whose pass a later check in the notebook took away."""

    name: str
    marks: dict[str, Grade]
    problems: list[str]
    late: bool = False
    overridden: set[str] = field(default_factory=set)

    def mark(self, exercise_id: str) -> Grade:
        return self.marks.get(exercise_id, Grade("not attempted"))

    def passes(self, ids: Iterable[str]) -> int:
        return sum(self.mark(id).status == "passed" for id in ids)

    def attempted(self, lesson: Lesson) -> bool:
        return any(self.mark(id).status != "not attempted" for id in exercise_ids([lesson]))


@dataclass(frozen=True)
class SharedMistake:
    """The learners who failed one exercise in one way. ``name`` is None if the way has no name."""

    exercise_id: str
    name: str | None
    learners: list[str]
    counterexample: str | None


@dataclass(frozen=True)
class Gradebook:
    """``lessons`` are those that count: the ones that were set, or that seem to have been."""

    plan: GradingPlan
    learners: list[Learner]
    lessons: Sequence[Lesson]

    @property
    def required(self) -> list[str]:
        return exercise_ids(self.lessons, optional=False)

    @property
    def optional(self) -> list[str]:
        return exercise_ids(self.lessons, optional=True)

    def all_is_well(self) -> bool:
        """No required exercise went wrong, and no work was lost or has a doubtful owner."""
        statuses = {each.mark(id).status for each in self.learners for id in self.required}
        unmarked = (
            self.plan.lost_work or self.plan.roster.doubts or NO_OWNER in self.plan.not_graded
        )
        return not (statuses & {"failed", "error"} or unmarked)

    def doubt(self) -> str | None:
        """A warning, if a few eager learners may have raised what everyone's total is out of."""
        rare = []
        for lesson in self.lessons:
            attempts = sum(each.attempted(lesson) for each in self.learners)
            if 0 < attempts <= len(self.learners) / 2:
                rare.append(lesson)
        if self.plan.lessons or not rare or len(self.lessons) == 1:
            return None
        return (
            f"The totals include {numbers(rare)}, which no more than half of the class "
            "attempted. Name what you set with --lessons."
        )

    def mistakes(self) -> list[SharedMistake]:
        """The named ones, most common first, and then the others."""
        groups: dict[tuple[str, str | None], list[Learner]] = defaultdict(list)
        for id in exercise_ids(self.lessons):
            for learner in self.learners:
                if learner.mark(id).status == "failed":
                    groups[id, learner.mark(id).misconception].append(learner)
        mistakes = []
        for (id, name), learners in groups.items():
            examples = Counter(filter(None, (each.mark(id).counterexample for each in learners)))
            example = examples.most_common(1)[0][0] if examples else None
            mistakes.append(
                SharedMistake(id, name, [learner.name for learner in learners], example)
            )
        return sorted(mistakes, key=lambda mistake: (not mistake.name, -len(mistake.learners)))


def add_up(plan: GradingPlan, files: Sequence[MarkedFile]) -> Gradebook:
    marks = [pair for file in files for pair in file.marks.items()]
    # Untouched lessons come along in a whole folder, so they do not seem to have been set.
    attempted = {id for id, mark in marks if mark.status != "not attempted"}
    book = Gradebook(plan, [], plan.lessons or lessons_with(attempted or dict(marks)))
    for hand_in in plan.roster.hand_ins:
        learner = Learner(hand_in.name, {}, list(plan.problems[hand_in.name]), hand_in.late)
        _take_best(learner, [file for file in files if file.job.hand_in is hand_in], book.lessons)
        if hand_in.name in plan.lost_work:
            # Nothing says which lesson the lost file was, so it could be any that is missing.
            for id in exercise_ids(book.lessons or catalog.lessons()):
                learner.marks.setdefault(id, NOT_READ)
        elif hand_in.work:
            learner.problems.extend(_unchecked(learner, hand_in, book.lessons))
        book.learners.append(learner)
    return book


def _take_best(learner: Learner, files: Sequence[MarkedFile], lessons: Sequence[Lesson]) -> None:
    learner.problems.extend(problem for file in files for problem in file.problems)
    answered_twice = defaultdict(list)
    for id in exercise_ids(lessons):
        found = [file for file in files if id in file.marks]
        if not found:
            continue
        best = max(found, key=lambda file: _rank(file, id))
        learner.marks[id] = best.marks[id]
        learner.overridden.update(best.overridden & {id})
        tries = [file for file in found if file.marks[id].status != "not attempted"]
        if len(tries) > 1:
            places = ", ".join(f"{file.marks[id].status} in {file.job.item.name}" for file in tries)
            resubmitted = any(file.job.item.attempt < best.job.item.attempt for file in tries)
            rule = "The latest counts." if resubmitted else "The best counts."
            answered_twice[f"{places}. {rule}"].append(id)
    learner.problems.extend(f"{', '.join(ids)}: {said}" for said, ids in answered_twice.items())


def _rank(file: MarkedFile, id: str) -> tuple[bool, int, int]:
    """A later attempt replaces what it answers. Other files have no order, so the best counts."""
    status = file.marks[id].status
    if status == "not attempted" or file.job.work.fault:
        return False, 0, STATUSES.index(status)
    return True, file.job.item.attempt, STATUSES.index(status)


def _unchecked(learner: Learner, hand_in: HandIn, lessons: Sequence[Lesson]) -> list[str]:
    """Why required exercises have no mark: their lesson is missing, or their check line is."""
    sent = lessons_with([*learner.marks, *hand_in.exercises])
    missing = [lesson for lesson in lessons if lesson not in sent]
    present = [lesson for lesson in lessons if lesson in sent]
    problems = []
    if missing:
        instead = f" What was handed in is lesson {numbers(sent)}." if sent else ""
        problems.append(f"No file checks lesson {numbers(missing)}.{instead}")
    if ids := [id for id in exercise_ids(present, optional=False) if id not in learner.marks]:
        problems.append(
            f"No cell checks {', '.join(ids)}. An answer is marked only by its check line, "
            f'course.check("{ids[0]}", …), which the lesson has at the end of its cell.'
        )
    return problems


def numbers(lessons: Iterable[Lesson]) -> str:
    return ", ".join(lesson.slug[:2] for lesson in lessons)
