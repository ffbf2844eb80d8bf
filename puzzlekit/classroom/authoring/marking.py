"""Mark a teacher's own exercises: first as the pupil saw them, and then with the hidden cases.

The second run only decides whether a pass stands. Every word and picture on a pupil's page comes
from the first, in which no hidden case is tried.
"""

import re
from pathlib import PurePosixPath

from puzzlekit.classroom.authoring.handout import Handout
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.marking import Marker
from puzzlekit.classroom.marking.marks import Pupil
from puzzlekit.classroom.marking.work import Work
from puzzlekit.classroom.runner.notebooks import Notebook, kits
from puzzlekit.classroom.runner.pool import Runner
from puzzlekit.course import handouts

OTHER_WORK = "Not marked, as it holds other exercises: {files}."


class OwnMarker(Marker):
    def __init__(
        self,
        handout: Handout,
        jobs: int | None,
        seconds: float,
        boundaries: str = "",
        core_only: bool = False,
        pictures: bool = False,
    ) -> None:
        super().__init__((), jobs, seconds, boundaries, core_only, pictures, handout.loader())
        self.title, self.content = handout.title, handouts.unpack(handout.packed())
        self.with_hidden = handout.loader(with_hidden=True)
        self.hidden = {setting.name: len(setting.hidden) for setting in handout.settings}
        self.blank.answer_cells = {name: handout.cell_of(name).source for name in self.hidden}
        self.handed_out = {"", *(cell.source.strip() for cell in handout.pupils_cells())}

    def mark_pupil(self, hand_in: HandIn, work: Work, runner: Runner) -> Pupil:
        self._choose_notebooks(work)
        return self.run_work(hand_in, work, runner, with_hidden=self.with_hidden)

    def _choose_notebooks(self, work: Work) -> None:
        """A function of the same name in the kit's lessons, or another week's, is no answer."""
        titles = [handouts.found_in(notebook.cells)[0] for notebook in work.notebooks]
        others = [
            notebook
            for notebook, title in zip(work.notebooks, titles, strict=True)
            if (title != self.title and self.title in titles if title else _is_the_kits(notebook))
        ]
        work.set_aside(others, OTHER_WORK)
        for notebook in work.notebooks:
            cells = enumerate(notebook.cells, start=1)
            notebook.own = {n for n, cell in cells if cell.strip() not in self.handed_out}
            title, packed = handouts.found_in(notebook.cells)
            if title and title != self.title:
                work.problems.append(f"{notebook.path} is “{title}”, and not “{self.title}”.")
            elif title and not self._is_as_set(packed):
                work.notes.append(
                    f"The checks in {notebook.path} differ from those that marking used. It may "
                    "be an earlier version."
                )

    def _is_as_set(self, packed: str) -> bool:
        """The teacher may add hidden cases and hints afterwards."""
        try:
            theirs, ours = (
                [(each["name"], each["examples"]) for each in content["exercises"]]
                for content in (handouts.unpack(packed), self.content)
            )
        except (ValueError, LookupError, TypeError):
            return False
        return theirs == ours


def _is_the_kits(notebook: Notebook) -> bool:
    return (
        PurePosixPath(notebook.path).stem in kits("notebooks")
        or any(re.fullmatch(r"progress\(\d+\)", cell.strip()) for cell in notebook.cells)
        or any(notebook.share_of(cells) >= 0.5 for cells in kits("notebooks").values() if cells)
    )
