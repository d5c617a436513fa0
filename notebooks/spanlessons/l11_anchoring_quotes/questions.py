"""Lesson 11: the questions that `course.ask` shows."""
