"""Lesson 16: the questions that `course.ask` shows."""
