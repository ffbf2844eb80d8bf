"""Read one pupil's hand-in: the code to run, the files it may need, and what was left unread."""

import re
from collections import defaultdict

from puzzlekit.classroom.desktop.folder import BACKUPS, TEACHERS_PARTS
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.files import MOST_UNPACKED, Entry, Unreadable, list_zip
from puzzlekit.classroom.marking.finding import RECORD
from puzzlekit.classroom.marking.names import sort_key
from puzzlekit.classroom.runner.notebooks import Notebook, kits
from puzzlekit.course.copies import CHOICE, CLASS_MARK, PUPILS_PARTS, material
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import NotebookCell, notebook_file, read_cells
from puzzlekit.text.words import listing

MEGABYTE = 1_000_000
MOST_CODE = 5 * MEGABYTE  # in one file
MOST_NOTEBOOK = 500 * MEGABYTE  # with its outputs
MOST_DATA = 50 * MEGABYTE  # in all the other files together
MOST_FILES, MOST_ZIPS, MOST_ZIPS_DEEP = 10_000, 50, 4

#: A notebook is known by its name, to which a browser may have added, or else by how it starts.
NOTEBOOK_NAME = re.compile(r"(?i)\.ipynb(.*\.(txt|json))?$")
NOTEBOOK_START = re.compile(rb'(?s)\W*\{.*"(cell_type|attachments|nbformat)"')
CONFLICT = r"(?m)^<{7}( .*)?\r?$(?s:.*?)^>{7}"
#: What a notebook that cannot be read may hold, and the reason to give.
FAULTS = {
    CONFLICT: "it has an unresolved merge conflict",
    r"\A\s*\Z": "it is empty",
    r"(?i)\A\s*<(!doctype )?html": "it is a web page (HTML), not a notebook",
    "": "it is damaged, or is not a notebook",
}
#: What a platform or a browser adds to the name of a second copy.
COPY_MARK = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")
#: Why files are not marked, by their suffixes.
REASONS = {
    ".html .htm .mhtml": "a web page (HTML) is not a notebook",
    ".pdf": "a PDF is not a notebook",
    ".doc .docx .odt .rtf .pages .pptx": "a document is not a notebook",
    ".7z .rar .tar .gz .tgz .bz2 .xz": "only zip archives are opened",
    ".url .lnk .webloc .gdoc .icloud": "a link is not the file itself",
}
NOT_CODE = "only notebooks and .py files are"
PASTED = f"{NOT_CODE}, although there is code in it"
NO_ROOM = "no more than 50 MB of data is copied for the code to open"
NOT_THEIRS = "the kit's own files and backups never are"


class Work:
    """The notebooks of a hand-in, and the folder in which they are run."""

    def __init__(self) -> None:
        self.notebooks: list[Notebook] = []
        self.files: dict[str, bytes] = {}
        self.problems: list[str] = []
        self.notes: list[str] = []
        self._unmarked: dict[str, list[str]] = defaultdict(list)  # the paths, by their reason
        self._taken: set[str] = set()
        self._bytes_left, self._data_left, self._zips_left = MOST_UNPACKED, MOST_DATA, MOST_ZIPS

    def not_marked(self, paths: list[str], reason: str, harmless: bool) -> None:
        files = listing(sorted(paths, key=sort_key), most=50)
        said = self.notes if harmless else self.problems
        said.append(f"Files not marked, as {reason}: {files}.")

    def read(self, entries: list[Entry]) -> None:
        entries = self._without_the_kits(self._unzipped(entries, depth=0))
        # Code first, and then the smallest, so that no limit keeps out what matters most.
        entries.sort(key=lambda entry: (entry.suffix not in (".ipynb", ".py"), entry.size))
        for entry in entries[:MOST_FILES]:
            try:
                self._read_file(entry)
            except Unreadable as error:
                self.problems.append(str(error))
        if unnamed := len(self.problems[50:]) + len(entries[MOST_FILES:]):
            self.problems[50:] = [f"Another {unnamed:,} files were not read."]
        self.notebooks.sort(key=lambda notebook: (sort_key(notebook.path), notebook.path))
        for path in sorted(self.files, key=sort_key, reverse=True):
            first_name = COPY_MARK.sub("", path)  # so that `import helpers` finds "helpers-1.py"
            self.files.setdefault(first_name, self.files[path])
        for reason, paths in self._unmarked.items():
            is_data = reason in (NOT_CODE, NO_ROOM) and bool(self.notebooks)
            self.not_marked(paths, reason, harmless=is_data or reason == NOT_THEIRS)

    def _unzipped(self, entries: list[Entry], depth: int) -> list[Entry]:
        """The files, with each zip replaced by what it holds."""
        files = [e for e in entries if e.opener and e.suffix != ".zip" and e.parts[-1] != RECORD]
        for entry in sorted((e for e in entries if e.suffix == ".zip"), key=lambda e: e.size):
            try:
                self._zips_left -= 1
                if depth == MOST_ZIPS_DEEP or self._zips_left < 0:
                    raise Unreadable(entry, "the work has too many zips")
                if depth:
                    self._spend(entry)
                files += self._unzipped(list_zip(entry), depth + 1)
            except Unreadable as error:
                self.problems.append(str(error))
        return files

    def _without_the_kits(self, entries: list[Entry]) -> list[Entry]:
        """Leave out the solutions and backups in a copy of the course, and the kit's source."""
        paths = {entry.parts[:n] for entry in entries for n in range(1, len(entry.parts) + 1)}
        roots = {path[:-1] for path in paths if path[-1] in PUPILS_PARTS}
        quiet = ("guides", CLASS_MARK, CHOICE)
        kit = {(*root, part) for root in roots for part in (*TEACHERS_PARTS, BACKUPS, *quiet)}
        for root in (path[:-2] for path in paths if path[-2:] == ("puzzlekit", "course")):
            source = ("puzzlekit", "tests", "tools", "benchmarks", "docs", "solutions", "start.py")
            kit |= {(*root, part) for part in source}
        kit &= paths
        if worth_a_word := ["/".join(path) for path in kit if path[-1] not in quiet]:
            self._unmarked[NOT_THEIRS] = worth_a_word
        return [e for e in entries if not any(e.parts[: len(path)] == path for path in kit)]

    def _read_file(self, entry: Entry) -> None:
        start = entry.read(4000).replace(b"\0", b"")  # even in UTF-16
        reason = next((why for ends, why in REASONS.items() if entry.suffix in ends.split()), "")
        if NOTEBOOK_NAME.search(entry.parts[-1]) or NOTEBOOK_START.match(start):
            self._add(self._read_notebook(entry))
        elif entry.suffix == ".py":
            _refuse_over(MOST_CODE, entry.size, entry)
            self._spend(entry)
            self._add(Notebook.from_script(self._keep(entry, data := entry.read()), decode(data)))
        elif reason or entry.size > self._data_left:
            self._unmarked[reason or NO_ROOM].append(entry.path)
        else:
            self._data_left -= entry.size
            self._keep(entry, data := entry.read())
            folder, name = ("", *entry.parts)[-2:]
            if re.search(rb"(?m)^def \w+\(", data):
                self._unmarked[PASTED].append(entry.path)
            elif not (folder in PUPILS_PARTS and (material() / folder / name[:200]).is_file()):
                self._unmarked[NOT_CODE].append(entry.path)

    def _read_notebook(self, entry: Entry) -> Notebook:
        _refuse_over(MOST_NOTEBOOK, entry.size, entry)
        self._spend(entry)
        text = decode(entry.read())
        try:
            notebook = Notebook.from_cells(entry.path, read_cells(text))
        except ValueError:
            reason = next(why for sign, why in FAULTS.items() if re.search(sign, text))
            raise Unreadable(entry, reason) from None
        _refuse_over(MOST_CODE, sum(map(len, notebook.cells)), entry)
        code = (NotebookCell("code", cell) for cell in notebook.cells)  # for another to `%run`
        notebook.path = self._keep(entry, notebook_file(code))
        return notebook

    def _add(self, notebook: Notebook) -> None:
        self.notebooks.append(notebook)
        if any(re.search(CONFLICT, cell) for cell in notebook.cells):
            self.problems.append(f"{notebook.path} has an unresolved merge conflict.")
        if any(notebook.share_of(cells) == 1 for cells in kits("solutions").values()):
            self.notes.append(f"{notebook.path} is a copy of the kit's worked solutions.")

    def _keep(self, entry: Entry, content: bytes) -> str:
        """Put a file into the folder, under a name that is free on any system."""
        path = entry.path
        while path.casefold() in self._taken:
            path = re.sub(r"(\.[^./]*)?$", rf" ({len(self.files) + 1})\1", path, count=1)
        self._taken.add(path.casefold())
        self.files[path] = content
        return path

    def _spend(self, entry: Entry) -> None:
        """A zip's member never gives more bytes than it claims to have, so its claim will do."""
        if entry.size > self._bytes_left:
            raise Unreadable(entry, f"the work unpacks to over {MOST_UNPACKED // MEGABYTE:,} MB")
        self._bytes_left -= entry.size


def read_work(hand_in: HandIn) -> Work:
    """A fault of this machine raises OSError. Any other trouble is among the work's problems."""
    work = Work()
    work.read(hand_in.entries)
    for lesson, cells in kits("exercises").items():
        theirs = [n for n in work.notebooks if n.share_of(kits("notebooks")[lesson]) >= 0.5]
        stubs = re.findall(r"^def (\w+)", "\n".join(c for c in cells if "check(" in c), re.M)
        defined = re.compile(rf"\bdef +({'|'.join(stubs)})\b")
        if theirs and not any(defined.search(c) for n in work.notebooks for c in n.cells):
            work.problems.append(
                f"{theirs[0].path} is the lesson. Its exercises are in exercises/{lesson}.ipynb, "
                "which was not handed in."
            )
    if hand_in.entries and not work.notebooks:
        work.problems.append("No notebook was found. Hand in a notebook, a folder or a zip.")
    return work


def _refuse_over(most: int, size: int, entry: Entry) -> None:
    if size > most:
        raise Unreadable(entry, f"it is over the limit of {most // MEGABYTE} MB")
