"""Check your answers to the exercises, ask for a hint, and see how far you have come."""

from puzzlekit.course.copies import class_copy
from puzzlekit.course.learner import check, hint, progress, reveal
from puzzlekit.course.own.loading import use_exercises
from puzzlekit.course.own.setting import set_exercise
from puzzlekit.course.practice.ordering import put_in_order
from puzzlekit.course.practice.predicting import predict
from puzzlekit.course.source import show_source
from puzzlekit.course.stepping import step_through

__all__ = [
    "check",
    "class_copy",
    "hint",
    "predict",
    "progress",
    "put_in_order",
    "reveal",
    "set_exercise",
    "show_source",
    "step_through",
    "use_exercises",
]
