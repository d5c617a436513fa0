"""Lesson 07: the questions that `course.ask` shows."""
