"""Lesson 09: the questions that `course.ask` shows."""
