"""Read one pupil's hand-in: the code to run, the files it may need, and what was left unread."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from puzzlekit.classroom.desktop.choice import CHOICE
from puzzlekit.classroom.desktop.folder import (
    BACKUPS,
    CLASS_MARK,
    PUPILS_PARTS,
    TEACHERS_PARTS,
    material,
)
from puzzlekit.classroom.marking.downloads import HandIn
from puzzlekit.classroom.marking.files import (
    MOST_UNPACKED,
    Entry,
    Unreadable,
    list_inner_zip,
)
from puzzlekit.classroom.marking.finding import RECORD
from puzzlekit.classroom.marking.marks import Pupil
from puzzlekit.classroom.marking.names import sort_key
from puzzlekit.classroom.runner.notebooks import Notebook, kits
from puzzlekit.text.decoding import decode
from puzzlekit.text.notebooks import read_cells
from puzzlekit.text.words import listing

MEGABYTE = 1_000_000
MOST_CODE = 5 * MEGABYTE  # in one file
MOST_NOTEBOOK = 500 * MEGABYTE  # with its outputs
MOST_DATA = 50 * MEGABYTE  # in all the other files together
MOST_FILES = 10_000
MOST_ZIPS, MOST_ZIPS_DEEP = 50, 4

CONFLICT = re.compile(r"^<{7}( .*)?\r?$(?s:.*?)^>{7}", re.M)
#: What a platform or a browser adds to the name of a second copy.
COPY_MARK = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")
#: Why files are not read, by their suffixes.
REASONS = {
    ".html .htm .mhtml": "Not read, as a web page (HTML) is not a notebook: {files}.",
    ".pdf": "Not read, as a PDF is not a notebook: {files}.",
    ".doc .docx .odt .rtf .pages .pptx": "Not read, as a document is not a notebook: {files}.",
    ".7z .rar .tar .gz .tgz .bz2 .xz": "Not read, as only zip archives are opened: {files}.",
    ".url .lnk .webloc .gdoc .icloud": "Not read, as a link is not the file itself: {files}.",
}
PASTED = "Not run, as only notebooks and .py files are, although there is code in it: {files}."
NOT_CODE = "Not marked, as only notebooks and .py files are: {files}."
NO_ROOM = "Not read, as no more than 50 MB of data is copied for the code to open: {files}."
NOT_THEIRS = "Not marked, as the kit's own files and backups never are: {files}."


@dataclass
class Work:
    notebooks: list[Notebook] = field(default_factory=list)
    #: What the folder holds in which the notebooks are run.
    files: dict[str, bytes] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def set_aside(self, notebooks: list[Notebook], reason: str) -> None:
        """Leave some notebooks unmarked. That is a problem only if nothing else was handed in."""
        self.notebooks = [notebook for notebook in self.notebooks if notebook not in notebooks]
        if notebooks:
            sentence = reason.format(files=listing(notebook.path for notebook in notebooks))
            (self.notes if self.notebooks else self.problems).append(sentence)


def read_work(hand_in: HandIn) -> Work:
    """A fault of this machine raises OSError. Any other trouble is among the work's problems."""
    reader = WorkReader()
    entries = reader.without_the_kits(reader.unzipped(hand_in.entries))
    # Code first, and then the smallest, so that no limit keeps out what matters most.
    entries.sort(key=lambda entry: (entry.suffix not in (".ipynb", ".py"), entry.size))
    for entry in entries:
        try:
            reader.read(entry)
        except Unreadable as error:
            reader.work.problems.append(str(error))
    work = reader.finish()
    if hand_in.entries and not work.notebooks:
        work.problems.append("No notebook was found. Hand in a notebook, a folder or a zip.")
    return work


def blank_pupil(hand_in: HandIn, work: Work) -> Pupil:
    """A pupil with all that is known before any answer is marked."""
    return Pupil(
        hand_in.name,
        id=hand_in.id,
        problems=hand_in.problems + work.problems,
        notes=hand_in.notes + work.notes,
        has_work=bool(work.notebooks),
        listed=hand_in.listed,
        group=hand_in.group,
    )


class WorkReader:
    def __init__(self) -> None:
        self.work = Work()
        self.bytes_left, self.data_left, self.files_left = MOST_UNPACKED, MOST_DATA, MOST_FILES
        self.unread: dict[str, list[str]] = defaultdict(list)  # the paths, by their reason
        self.zips = 0
        self.taken: set[str] = set()

    def unzipped(self, entries: list[Entry], depth: int = 0) -> list[Entry]:
        """The files, with each zip replaced by what it holds."""
        files = [entry for entry in entries if entry.opener]
        found = [entry for entry in files if entry.suffix != ".zip"]
        for entry in sorted(set(files) - set(found), key=lambda entry: (entry.size, entry.parts)):
            try:
                self.zips += 1
                if depth == MOST_ZIPS_DEEP or self.zips > MOST_ZIPS:
                    raise Unreadable(f"{entry.path} was not read: the work has too many zips.")
                self._spend(entry, entry.size if depth else 0)
                inner = [each.at(*entry.parts, *each.parts) for each in list_inner_zip(entry)]
                found += self.unzipped(inner, depth + 1)
            except Unreadable as error:
                self.work.problems.append(str(error))
        return found

    def without_the_kits(self, entries: list[Entry]) -> list[Entry]:
        """Leave out the solutions and backups in a copy of the course, and the kit's source."""
        folders = {entry.parts[:n] for entry in entries for n in range(len(entry.parts) + 1)}
        roots = {parts[:-1] for parts in folders if parts[-1:] and parts[-1] in PUPILS_PARTS}
        quiet = ("guides", CLASS_MARK, CHOICE)
        kit = {(*root, part) for root in roots for part in (*TEACHERS_PARTS, BACKUPS, *quiet)}
        for root in (parts[:-2] for parts in folders if parts[-2:] == ("puzzlekit", "course")):
            source = ("puzzlekit", "tests", "tools", "benchmarks", "docs", "solutions", "start.py")
            kit |= {(*root, part) for part in source}
        kit &= folders
        if worth_a_word := ["/".join(p) for p in kit if p[-1] not in quiet]:
            self.unread[NOT_THEIRS] += worth_a_word
        return [e for e in entries if not any(e.parts[: len(parts)] == parts for parts in kit)]

    def read(self, entry: Entry) -> None:
        if self.files_left < 0 or entry.parts[-1] == RECORD:
            return
        self._spend(entry, 0)
        start = entry.read(4000).replace(b"\0", b"").decode("ascii", "ignore")  # even in UTF-16
        named_so = ".ipynb" in entry.parts[-1].lower() and entry.suffix in (
            ".ipynb",
            ".txt",
            ".json",
        )
        like_one = re.match(r'(<{7}.*)?\s*\{[^\0]*"(cells|nbformat|worksheets|metadata)"', start)
        reason = next((why for ends, why in REASONS.items() if entry.suffix in ends.split()), "")
        if entry.suffix == ".py" and not like_one:
            self._read_script(entry)
        elif (named_so or like_one) and self._read_notebook(entry, start, insist=named_so):
            return
        elif reason:
            self.unread[reason].append(entry.path)
        else:
            self._read_data(entry)

    def _read_script(self, entry: Entry) -> None:
        self._refuse_over(MOST_CODE, entry.size, entry)
        self._spend(entry, entry.size)
        data = entry.read()
        self._add(Notebook.from_script(self._keep(entry.path, data), decode(data)))

    def _read_notebook(self, entry: Entry, start: str, insist: bool) -> bool:
        text = start
        if re.match(r"\s*(\{|<{7})", start):
            self._refuse_over(MOST_NOTEBOOK, entry.size, entry)
            self._spend(entry, entry.size)
            text = decode(entry.read())
        try:
            cells = read_cells(text)
        except ValueError:
            cells = None
        if cells is not None:
            notebook = Notebook.from_cells(entry.path, cells)
            self._refuse_over(MOST_CODE, sum(map(len, notebook.cells)), entry)
            notebook.path = self._keep(entry.path, notebook.as_file())
            self._add(notebook)
        elif CONFLICT.search(text):
            raise Unreadable(f"{entry.path} was not read: it has an unresolved merge conflict.")
        elif insist and not text.strip():
            raise Unreadable(f"{entry.path} was not read: it is empty.")
        elif insist and re.match(r"(?i)\s*<(!doctype )?html", text):
            raise Unreadable(f"{entry.path} was not read: it is a web page (HTML), not a notebook.")
        elif insist or '"cell_type"' in text:
            raise Unreadable(f"{entry.path} was not read: it is damaged, or is not a notebook.")
        return cells is not None

    def _read_data(self, entry: Entry) -> None:
        if entry.size > self.data_left:
            self.unread[NO_ROOM].append(entry.path)
            return
        self.data_left -= entry.size
        self._keep(entry.path, data := entry.read())
        handed_out = material().joinpath(*entry.parts[-2:])
        if re.search(rb"(?m)^def \w+\(", data):
            self.unread[PASTED].append(entry.path)
        elif not (entry.parts[-2:-1] and entry.parts[-2] in PUPILS_PARTS and handed_out.is_file()):
            self.unread[NOT_CODE].append(entry.path)

    def _add(self, notebook: Notebook) -> None:
        self.work.notebooks.append(notebook)
        if any(map(CONFLICT.search, notebook.cells)):
            self.work.problems.append(f"{notebook.path} has an unresolved merge conflict.")

    def _keep(self, path: str, content: bytes) -> str:
        """Put a file into the folder, under a name that is free on any system."""
        stem, dot, suffix = re.split(r"(\.)(?=[^./]*$)|$", path, maxsplit=1)
        number = 1
        while path.casefold() in self.taken:
            path = f"{stem} ({(number := number + 1)}){dot or ''}{suffix}"
        self.taken.add(path.casefold())
        self.work.files[path] = content
        return path

    def _spend(self, entry: Entry, size: int) -> None:
        """A zip's member never gives more bytes than it claims to have, so its claim will do."""
        self.files_left -= not size
        if self.files_left < 0:
            raise Unreadable(f"The work has over {MOST_FILES:,} files, so not all were read.")
        if size > self.bytes_left:
            most = MOST_UNPACKED // MEGABYTE
            raise Unreadable(f"{entry.path} was not read: the work unpacks to over {most:,} MB.")
        self.bytes_left -= size

    def _refuse_over(self, most: int, size: int, entry: Entry) -> None:
        if size > most:
            raise Unreadable(
                f"{entry.path} was not read: it is over the limit of {most // MEGABYTE} MB."
            )

    def finish(self) -> Work:
        work = self.work
        work.notebooks.sort(key=lambda notebook: (sort_key(notebook.path), notebook.path))
        work.problems = list(dict.fromkeys(work.problems))
        if len(work.problems) > 50:
            work.problems[50:] = [f"Another {len(work.problems) - 50:,} files were not read."]
        for path in sorted(work.files, key=sort_key, reverse=True):
            first_name = COPY_MARK.sub("", path)  # so that `import helpers` finds "helpers-1.py"
            work.files.setdefault(first_name, work.files[path])
        for reason, paths in self.unread.items():
            harmless = reason == NOT_THEIRS or (reason in (NOT_CODE, NO_ROOM) and work.notebooks)
            sentence = reason.format(files=listing(sorted(paths, key=sort_key), most=50))
            (work.notes if harmless else work.problems).append(sentence)
        _name_the_kits_notebooks(work)
        return work


def _name_the_kits_notebooks(work: Work) -> None:
    """Say if a lesson came without its exercises, or if the kit's solutions came as answers."""
    for lesson, cells in kits("exercises").items():
        theirs = [n for n in work.notebooks if n.share_of(kits("notebooks")[lesson]) >= 0.5]
        stubs = re.findall(r"^def (\w+)", "\n".join(c for c in cells if "check(" in c), re.M)
        defined = re.compile(rf"\bdef +({'|'.join(stubs)})\b")
        if theirs and not any(defined.search(c) for n in work.notebooks for c in n.cells):
            work.problems.append(
                f"{theirs[0].path} is the lesson. Its exercises are in exercises/{lesson}.ipynb, "
                "which was not handed in."
            )
    for notebook in work.notebooks:
        if any(notebook.share_of(cells) == 1 for cells in kits("solutions").values()):
            work.notes.append(f"{notebook.path} is a copy of the kit's worked solutions.")
