"""Lesson 18: the questions that `course.ask` shows."""
