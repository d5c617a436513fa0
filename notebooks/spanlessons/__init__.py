"""The code behind the notebooks: one folder for each lesson, found by ``spanlib.course.catalog``.

__init__.py     LESSON, which lists what the folder holds
reference.py    the right results, worked out another way than the solutions
mistakes.py     the wrong answers that the checker can explain
exercises.py    the exercises, with their inputs and their claims
explorers.py    the explorers
    figures.py      the still pictures, and the examples that are worked by hand
questions.py    the questions
"""
