"""Lesson 05: the questions that `course.ask` shows."""
