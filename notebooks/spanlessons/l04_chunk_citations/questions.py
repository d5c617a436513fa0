"""Lesson 04: the questions that `course.ask` shows."""
