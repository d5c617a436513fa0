"""Lesson 12: the questions that `course.ask` shows."""
