"""Lesson 06: the questions that `course.ask` shows."""
