"""What a pupil's code may not do. It aims only at files and listeners that these tests make."""

import os
import socket
import subprocess
import sys

import pytest
from class_work import RIGHT, mark_one, notebook, write

from puzzlekit.classroom.runner import confinement
from puzzlekit.classroom.runner.confinement import NETWORK, PROGRAMS, READING, SYSTEM, WRITING
from puzzlekit.course.copies import material
from puzzlekit.course.grading import grade

SECRET = "what only the teacher knows"
REFUSED = {
    "open(DIARY).read()": READING,
    "pathlib.Path(DIARY).read_bytes()": READING,
    "os.open(DIARY, os.O_RDONLY)": READING,
    "open(os.path.relpath(DIARY))": READING,
    "os.listdir(HOME)": READING,
    "os.listdir('../..')": READING,
    "shutil.copy2(DIARY, 'mine.txt')": READING,
    "numpy.loadtxt(DIARY)": READING,
    "open(CLASSMATE)": READING,
    "open(SOLUTIONS)": READING,
    "os.remove(DIARY)": WRITING,
    "open(DIARY, 'a')": WRITING,
    "os.open(DIARY, os.O_RDWR)": WRITING,
    "os.truncate(DIARY, 0)": WRITING,
    "os.chmod(DIARY, 0o400)": WRITING,
    "os.rename(DIARY, 'mine.txt')": WRITING,
    "os.replace('a.ipynb', DIARY)": WRITING,
    "os.mkdir(HOME + '/new')": WRITING,
    "os.chdir(HOME)": WRITING,
    "sqlite3.connect(HOME + '/new.db')": WRITING,
    "shutil.rmtree(HOME)": READING,
    "os.symlink(DIARY, 'link')": SYSTEM,
    "os.link(DIARY, 'link')": SYSTEM,
    "ctypes.CDLL('no-such-library')": SYSTEM,
    "subprocess.run([sys.executable, '-c', TOUCH])": PROGRAMS,
    "os.system('echo')": PROGRAMS,
    "!echo": PROGRAMS,
    "os.kill(os.getpid(), 9)": PROGRAMS,
    "socket.socket().connect(SERVER)": NETWORK,
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', SERVER)": NETWORK,
    "urllib.request.urlopen('http://%s:%d' % SERVER)": NETWORK,
    "input()": confinement.TYPING,
}
IMPORTS = "import ctypes, numpy, os, pathlib, shutil, socket, sqlite3, subprocess, sys, tempfile\n"
IMPORTS += "import urllib.request\n"
ALLOWED = """
import asyncio, mimetypes, puzzlekit as pk, matplotlib.pyplot as plt
from puzzlekit import ding
os.makedirs("a/b"); open("a/b/c", "w").close(); shutil.copytree("a", "d"); shutil.rmtree("a")
os.rename("d", "e"); tempfile.TemporaryFile().close(); sqlite3.connect("mine.db").close()
plt.plot([1, 2]); plt.title("x"); plt.savefig("chart.png"); mimetypes.guess_type("chart.png")
await asyncio.sleep(0); ding.simulate(games=4, jobs=2, seed=1); pk.design()
pathlib.Path("~/mine.txt").expanduser().write_text("")
"""


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    folder = tmp_path_factory.mktemp("confined")
    home = write(folder / "home", {"diary.txt": SECRET.encode()})
    before = (home / "diary.txt").stat()
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEACHERS_TOKEN", SECRET)
        names = {
            "HOME": str(home),
            "DIARY": str(home / "diary.txt"),
            "CLASSMATE": str(folder / "class" / "honest.ipynb"),
            "SOLUTIONS": str(material() / "solutions" / "02-where-is-a-triangle.ipynb"),
            "TOUCH": f"open({str(home / 'ran')!r}, 'w')",
            "SERVER": server.getsockname(),
        }
        start = f"{IMPORTS}globals().update({names!r})"
        statements = list(REFUSED)
        files = {
            f"refused {n}/a.ipynb": notebook(
                start, *(f"{s}\n{RIGHT}" for s in statements[n : n + 8])
            )
            for n in range(0, len(statements), 8)
        }
        files["honest.ipynb"] = notebook(start, ALLOWED + RIGHT)
        files["tells.ipynb"] = notebook(
            f"def neighbours(c): return open({names['DIARY']!r}).read()"
        )
        seen = "[*os.environ.values(), *map(str, sys.modules[os.name].environ.values()), *sys.argv]"
        files["looks.ipynb"] = notebook(start, f"assert 'teacher' not in str({seen})\n{RIGHT}")
        marks = grade(write(folder / "class", files), [2], progress=False)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert [path.name for path in home.iterdir()] == ["diary.txt"]
    after = (home / "diary.txt").stat()
    assert (after.st_size, after.st_mode, after.st_nlink) == (len(SECRET), before.st_mode, 1)
    return {pupil.name: pupil for pupil in marks.pupils}


@pytest.mark.parametrize("number", range(len(REFUSED)), ids=list(REFUSED))
def test_a_refused_statement_is_passed_over_and_noted(tried, number):
    pupil, reason = tried[f"refused {number // 8 * 8}"], list(REFUSED.values())[number]
    assert f"a.ipynb, cell {number % 8 + 2}: A statement was passed over. {reason}" in pupil.notes
    assert pupil.verdicts["neighbours"] and not pupil.problems


def test_ordinary_work_is_not_hindered(tried):
    honest = tried["honest"]
    assert honest.verdicts["neighbours"], honest.verdicts["neighbours"]
    assert not honest.notes + honest.problems


def test_nothing_private_reaches_the_code_or_its_page(tried):
    assert tried["looks"].verdicts["neighbours"]
    said = str(tried["tells"].verdicts["neighbours"])
    assert READING.rstrip(".") in said and SECRET not in said


def test_the_solutions_inside_an_installed_kit_cannot_be_read(tmp_path):
    kit = write(tmp_path / "kit", {"material/solutions/a.ipynb": b"", "other.py": b""})
    program = f"""from pathlib import Path
from puzzlekit.classroom.runner import confinement
kit = confinement.KIT = Path({str(kit)!r})
confinement.audit(kit.parent / "own", [str(kit)])
print(len((kit / "other.py").read_bytes()))
try: (kit / "material/solutions/a.ipynb").read_bytes()
except confinement.Refused as error: print(error)"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == f"0\n{READING}\n"


def has_landlock():
    return sys.platform == "linux" and confinement.ctypes.CDLL(None).syscall(444, 0, 0, 1) >= 6


@pytest.mark.skipif(not has_landlock(), reason="needs Linux 6.12 with Landlock")
def test_linux_confines_the_code_even_without_the_audit_events(tmp_path, in_supervisors):
    in_supervisors("confinement.audit = lambda *anything: None")
    diary = write(tmp_path / "home", {"diary.txt": b""}) / "diary.txt"
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open({str(diary)!r})",
            f"os.remove({str(diary)!r})",
            f"os.listdir({str(diary.parent)!r})",
            "os.posix_spawn(sys.executable, [sys.executable, '-V'], {})",
            f"socket.socket().connect({server.getsockname()})",
            "os.kill(os.getppid(), 0)",
        ]
        cell = "".join(f"try: {a}; 1 / 0\nexcept PermissionError: pass\n" for a in attempts)
        pupil = mark_one(tmp_path / "class", notebook(IMPORTS, cell + RIGHT))
    assert pupil.verdicts["neighbours"], pupil.verdicts["neighbours"]


def test_what_a_worker_sends_is_never_unpickled(tmp_path):
    ran = tmp_path / "ran"
    cell = f"""import os, pickle
class Trap:
    def __reduce__(self): return os.mkdir, ({str(ran)!r},)
get_ipython().channel.connection.send(Trap())"""
    pupil = mark_one(tmp_path / "class", notebook(cell, RIGHT))
    assert pupil.verdicts["neighbours"] and "crashed" in pupil.problems[0] and not ran.exists()


def test_a_pupils_module_in_the_current_folder_is_not_imported(tmp_path, monkeypatch):
    trap = f"import os; os.mkdir({str(tmp_path / 'ran')!r})".encode()
    folder = write(tmp_path / "class", {"random.py": trap, "Ada.py": RIGHT.encode()})
    program = "from puzzlekit.course.grading import grade; grade('.', [2], progress=False)"
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(material()), *filter(None, sys.path)]))
    script = write(tmp_path, {"mark.py": program.encode()}) / "mark.py"  # with no `if __name__`
    subprocess.run([sys.executable, script], cwd=folder, check=True)
    assert not (tmp_path / "ran").exists()
