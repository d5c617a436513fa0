"""Lesson 01: the questions that `course.ask` shows."""
