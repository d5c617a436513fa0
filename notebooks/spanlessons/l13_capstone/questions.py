"""Lesson 13: the questions that `course.ask` shows."""
