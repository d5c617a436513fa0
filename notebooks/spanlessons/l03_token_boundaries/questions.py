"""Lesson 03: the questions that `course.ask` shows."""
