import json
import re
import shlex
from pathlib import Path

from class_work import write
from own_work import answered

PAGE = (Path(__file__).parents[3] / "docs" / "own-exercises.md").read_text(encoding="utf-8")


def test_from_nothing_to_a_marked_class_with_only_the_wheel(installed, tmp_path):
    def run(block):
        command, *shown = block.splitlines()
        done = installed.run(*shlex.split(command)[2:], cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert [line for line in shown if line not in done.stdout.splitlines()] == []

    new, handout, grade = re.findall(r"(?s)```console\n(.*?)```", PAGE)
    run(new)
    notebook = json.loads((tmp_path / "week-1.ipynb").read_bytes())
    cells = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    notebook["cells"][2:] = [{"cell_type": "code", "source": cell} for cell in cells]
    write(tmp_path, {"week-1.ipynb": json.dumps(notebook).encode()})
    run(handout)
    given = (tmp_path / "week-1-pupils.ipynb").read_bytes()
    work = {
        "Pupil A.ipynb": answered(given, "return max(shape)[0] - min(shape)[0] + 1"),
        "Pupil B.ipynb": answered(given, re.search(r"`(return .*?)`", PAGE)[1]),
    }
    write(tmp_path / "handed-in", work)
    run(grade)
    page = (tmp_path / "feedback" / "Pupil B - feedback.html").read_text(encoding="utf-8")
    assert "kept back" in page and "(5, 2)" not in page
    assert "height({(5, 2), (6, 2)})" in (tmp_path / "marks.html").read_text(encoding="utf-8")
