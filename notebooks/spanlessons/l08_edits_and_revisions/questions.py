"""Lesson 08: the questions that `course.ask` shows."""
