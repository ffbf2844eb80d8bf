"""Check your answers to the exercises, ask for a hint, and see how far you have come."""

from puzzlekit.course.learner import check, hint, progress, reveal
from puzzlekit.course.source import show_source
from puzzlekit.course.stepping import step_through

__all__ = ["check", "hint", "progress", "reveal", "show_source", "step_through"]
