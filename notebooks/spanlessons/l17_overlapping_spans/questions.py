"""Lesson 17: the questions that `course.ask` shows."""
