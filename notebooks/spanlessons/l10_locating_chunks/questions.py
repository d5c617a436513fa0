"""Lesson 10: the questions that `course.ask` shows."""
