"""Check your answers to the exercises, ask for a hint, and see how far you have come."""

from puzzlekit.course.learner import (
    bring_in,
    check,
    class_copy,
    hint,
    predict,
    progress,
    put_in_order,
    reveal,
    show_source,
    simulate_for_class,
    sliders,
)
from puzzlekit.course.own.loading import use_exercises
from puzzlekit.course.own.setting import set_exercise
from puzzlekit.course.stepping import step_through

__all__ = [
    "bring_in",
    "check",
    "class_copy",
    "hint",
    "predict",
    "progress",
    "put_in_order",
    "reveal",
    "set_exercise",
    "show_source",
    "simulate_for_class",
    "sliders",
    "step_through",
    "use_exercises",
]
