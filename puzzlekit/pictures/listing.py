"""Lines of code as a picture."""

from puzzlekit.pictures.picture import Picture

POINTS = 10
LETTER_INCHES, LINE_INCHES, MARGIN_INCHES = 0.085, 0.22, 0.2


def plot_listing(description: str, code: str) -> Picture:
    lines = code.splitlines()
    width = max(4, LETTER_INCHES * max(map(len, lines)) + 2 * MARGIN_INCHES)
    picture = Picture(description, size=(width, LINE_INCHES * len(lines) + MARGIN_INCHES))
    page = picture.add_subplot(ylim=(len(lines) - 0.5, -0.5))
    page.set_axis_off()
    for row, line in enumerate(lines):
        page.text(0, row, line, family="monospace", size=POINTS, va="center", parse_math=False)
    return picture
