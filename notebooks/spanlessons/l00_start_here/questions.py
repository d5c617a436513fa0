"""Lesson 00: the questions that `course.ask` shows."""
