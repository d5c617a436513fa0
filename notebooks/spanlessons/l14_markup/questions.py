"""Lesson 14: the questions that `course.ask` shows."""
