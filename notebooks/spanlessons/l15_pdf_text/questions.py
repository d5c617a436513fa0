"""Lesson 15: the questions that `course.ask` shows."""
