"""One task of each kind, so that the machinery's tests do not change when the lessons do."""

from puzzlekit.course import lessons, session
from puzzlekit.course.exercise import Bug, Course, Lesson, Ordering, Prediction, Reading

PRACTICE = [
    Prediction("boards", why="Each tile multiplies them.", usual=41_503),
    Prediction("winner", why="The fox starts.", choices=["Fox", "Owl"]),
    Prediction("corners", why="Count them.", choices=["3", "more"]),
    Prediction("is_safe", why="Some tiles are small."),
    Reading("gives", why="Follow it line by line."),
    Ordering(
        '''
        def halvings(number):
            """How often the number can be halved before it is 1 or less."""
            times = 0
            while number > 1:
                number = number / 2
                times += 1
            return times
        ''',
        cases=[1, 2, 9],
        hints=["Start the count before the loop."],
    ),
    Bug(
        """
        def sum_of_all(numbers):
            total = 0
            for number in numbers:
                total = number
            return total
        """,
        fix=("total = number", "total += number"),
        cases=[[], [4], [4, 5]],
        hints=["What happens to the total so far?"],
    ),
]


def start_session():
    """A session in which these tasks come after the kit's lessons."""
    sample = Lesson("sample", "Sample", [], PRACTICE)
    session.start(session.Session(Course([*lessons.kit().lessons.values(), sample])))
