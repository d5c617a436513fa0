from spanlib.course import kit

from .exercises import BOUND, BREAK, REPAIR, WRITE
from .explorers import EXPLORER, FIRST, LUCK
from .figures import BY_HAND, FIGURES
from .questions import QUESTIONS

LESSON = kit.Lesson(
    __name__,
    exercises=[WRITE, BREAK, BOUND, REPAIR],
    explorers=[EXPLORER, FIRST, LUCK, BY_HAND],
    questions=QUESTIONS,
    figures=FIGURES,
)
