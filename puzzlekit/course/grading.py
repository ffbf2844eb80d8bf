"""Mark a class with the same checks that the pupils saw.

This runs the pupils' code with your own rights. It is no sandbox.
"""

from puzzlekit.classroom.marking.marking import grade
from puzzlekit.classroom.marking.reports import write_csv, write_report

__all__ = ["grade", "write_csv", "write_report"]
