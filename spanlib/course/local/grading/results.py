"""Grade a whole class, and work out what to teach again."""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from spanlib.course import catalog
from spanlib.course.lesson import Lesson
from spanlib.course.local.grading import runner, worker
from spanlib.course.local.grading.plan import NO_OWNER, Job, Plan
from spanlib.course.local.grading.runner import Run
from spanlib.course.local.grading.worker import Mark

# From worst to best.
STATUSES = ("not attempted", "error", "failed", "passed")
MOST_PROCESSES = 8


@dataclass(frozen=True)
class Learner:
    """``overridden`` has the exercises whose pass a later check in the notebook took away."""

    name: str
    marks: dict[str, Mark]
    problems: list[str]
    late: bool = False
    overridden: set[str] = field(default_factory=set)

    def mark(self, exercise_id: str) -> Mark:
        return self.marks.get(exercise_id, Mark("not attempted"))

    def passes(self, ids: Iterable[str]) -> int:
        return sum(self.mark(id).status == "passed" for id in ids)

    def attempted(self, lesson: Lesson) -> bool:
        return any(self.mark(id).status != "not attempted" for id in exercise_ids([lesson]))


@dataclass(frozen=True)
class Mistake:
    """The learners who failed one exercise in one way. ``name`` is None if the way has no name."""

    exercise_id: str
    name: str | None
    learners: list[str]
    counterexample: str | None


@dataclass(frozen=True)
class Gradebook:
    """``lessons`` are those that count: the ones that were set, or that seem to have been."""

    plan: Plan
    learners: list[Learner]
    lessons: Sequence[Lesson]

    @property
    def required(self) -> list[str]:
        return exercise_ids(self.lessons, optional=False)

    @property
    def optional(self) -> list[str]:
        return exercise_ids(self.lessons, optional=True)

    def all_is_well(self) -> bool:
        """No required exercise went wrong, and no work was lost or left without an owner."""
        statuses = {each.mark(id).status for each in self.learners for id in self.required}
        unmarked = self.plan.lost_work or NO_OWNER in self.plan.not_graded
        return not (statuses & {"failed", "error"} or unmarked)

    def doubt(self) -> str | None:
        """A warning, if a few eager learners may have raised what everyone's total is out of."""
        rare = [
            lesson.slug[:2]
            for lesson in self.lessons
            if 0 < 2 * sum(each.attempted(lesson) for each in self.learners) <= len(self.learners)
        ]
        if self.plan.lessons or not rare or len(self.lessons) == 1:
            return None
        return (
            f"The totals include {', '.join(rare)}, which no more than half of the class "
            "attempted. Name what you set with --lessons."
        )

    def mistakes(self) -> list[Mistake]:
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
            mistakes.append(Mistake(id, name, [learner.name for learner in learners], example))
        return sorted(mistakes, key=lambda mistake: (not mistake.name, -len(mistake.learners)))


def exercise_ids(lessons: Sequence[Lesson], optional: bool | None = None) -> list[str]:
    """All of them, or only those that are optional, or only those that are not."""
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    return [each.id for each in exercises if optional in (None, each.optional)]


def grade(plan: Plan, seconds: float, tick: Callable[[], object]) -> Gradebook:
    """``seconds`` is the limit for one cell. ``tick`` is called as each file ends."""
    if runner.START_METHOD == "fork":
        handed_in = Counter(id for job in plan.jobs for id in job.work.exercises)
        worker.warm_up(_lessons_with({id for id, count in handed_in.items() if count > 1}))
    runs = asyncio.run(_run_all(plan.jobs, seconds, tick))
    by_learner: dict[str, list[Run]] = {hand_in.name: [] for hand_in in plan.layout.hand_ins}
    for job, run in zip(plan.jobs, runs, strict=True):
        by_learner[job.hand_in.name].append(run)
    lessons = plan.lessons or _seem_set(list(by_learner.values()))
    learners = []
    for hand_in in plan.layout.hand_ins:
        learner = Learner(hand_in.name, {}, list(plan.problems[hand_in.name]), hand_in.late)
        _add_up(learner, by_learner[hand_in.name], lessons)
        if hand_in.name in plan.lost_work:
            # Nothing says which lesson the lost file was, so it could be any that is missing.
            for id in exercise_ids(lessons or catalog.lessons(), optional=False):
                learner.marks.setdefault(id, Mark("error"))
        learners.append(learner)
    return Gradebook(plan, learners, lessons)


async def _run_all(jobs: Sequence[Job], seconds: float, tick: Callable[[], object]) -> list[Run]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # No more than the cores: the time limits go by the clock, and must not depend on who else runs.
    slots = asyncio.Semaphore(min(cores or 1, MOST_PROCESSES))

    async def run_one(job: Job) -> Run:
        async with slots:
            run = await runner.run_work(job.hand_in, job.item, job.work, seconds)
        tick()
        return run

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(run_one(job)) for job in jobs]
    return [task.result() for task in tasks]


def _lessons_with(ids: set[str]) -> list[Lesson]:
    return [lesson for lesson in catalog.lessons() if ids.intersection(exercise_ids([lesson]))]


def _seem_set(runs_of_each: Sequence[Sequence[Run]]) -> list[Lesson]:
    """The lessons that anyone attempted. Untouched ones come along in a whole folder."""
    marks = [pair for runs in runs_of_each for run in runs for pair in run.marks.items()]
    attempted = {id for id, mark in marks if mark.status != "not attempted"}
    return _lessons_with(attempted or {id for id, _ in marks})


def _add_up(learner: Learner, runs: Sequence[Run], lessons: Sequence[Lesson]) -> None:
    learner.problems.extend(problem for run in runs for problem in run.problems)
    rivalries = defaultdict(list)
    for id in exercise_ids(lessons):
        found = [run for run in runs if id in run.marks]
        if not found:
            continue
        best = max(found, key=lambda run: _rank(run, id))
        learner.marks[id] = best.marks[id]
        if id in best.overridden:
            learner.overridden.add(id)
        tries = [run for run in found if run.marks[id].status != "not attempted"]
        if len(tries) > 1:
            places = ", ".join(f"{run.marks[id].status} in {run.item.name}" for run in tries)
            resubmitted = any(run.item.attempt < best.item.attempt for run in tries)
            rivalries[f"{places}. The {'latest' if resubmitted else 'best'} counts."].append(id)
    learner.problems.extend(f"{', '.join(ids)}: {said}" for said, ids in rivalries.items())


def _rank(run: Run, id: str) -> tuple[bool, int, int]:
    """A resubmission replaces what it answers. Other files have no order, so the best counts."""
    status = run.marks[id].status
    work = run.item.file.work
    answers = status != "not attempted" and not (work and work.fault)
    return answers, run.item.attempt if answers else 0, STATUSES.index(status)
