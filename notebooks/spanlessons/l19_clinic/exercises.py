"""Lesson 19: the cases that are exercises. The lesson works case 0 itself."""

from .cases import case
from .dealing import IN_THE_LESSON, WORKED

EXERCISES = [case(number).exercise for number in IN_THE_LESSON if number != WORKED]
