"""Print how long each sitting takes, and the Python that is used before it is taught.

python -m tools.review           every lesson
python -m tools.review 2 5-7     only these
"""

import argparse
import sys

from puzzlekit.course import lessons
from tools import minutes, outline, syntax


def review(lesson: str) -> bool:
    """Report on a lesson, and say whether all is well."""
    cells = outline.cells(lesson)
    problems = list(syntax.too_early(cells, syntax.known_before(lesson)))
    print(f"{lesson}: {minutes.minutes(cells)} minutes in all")
    for (sitting, is_extension), part in minutes.parts(cells).items():
        needed, work = minutes.minutes(part), minutes.work_of(part)
        counts = ", ".join(f"{kind} {work[kind]}" for kind in minutes.MINUTES_FOR if work[kind])
        print(
            f"  sitting {sitting}, {'extension' if is_extension else 'core'}: {needed} ({counts})"
        )
        if needed > minutes.SITTING_MINUTES and not is_extension:
            problems.append(f"The core of sitting {sitting} is too long.")
    if taught := [piece for cell in cells for piece in sorted(syntax.taught_in(cell))]:
        print(f"  teaches: {', '.join(taught)}")
    for problem in problems:
        print(f"  ! {problem}")
    return not problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="such as 2, 5-7 or ubongo")
    try:
        chosen = lessons.select(parser.parse_args().lessons) or lessons.names()
    except ValueError as error:
        parser.error(str(error))
    return 0 if all(list(map(review, chosen))) else 1


if __name__ == "__main__":
    sys.exit(main())
