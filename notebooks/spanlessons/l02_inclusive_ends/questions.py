"""Lesson 02: the questions that `course.ask` shows."""
