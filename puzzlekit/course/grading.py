"""Mark a class with the same checks that the pupils saw. See docs/marking.md."""

from puzzlekit.classroom.marking.reports import write_csv, write_report
from puzzlekit.classroom.marking.run import grade

__all__ = ["grade", "write_csv", "write_report"]
