"""The wheel, installed outside the checkout."""

import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PARTS = ["notebooks", "exercises", "solutions", "guides"]


def names(folder, pattern):
    return {
        path.relative_to(folder).as_posix()
        for path in folder.glob(pattern)
        if path.is_file() and not {".ipynb_checkpoints", "__pycache__"} & set(path.parts)
    }


def test_the_checkout_is_out_of_reach(installed, tmp_path):
    code = "import puzzlekit, sys; print(puzzlekit.__file__, *sys.path, sep='\\n')"
    found, *path = map(Path, installed.python("-c", code, cwd=tmp_path).stdout.splitlines())
    assert found.resolve().is_relative_to(installed.wheel.parent.resolve())
    assert ROOT not in path


def test_the_wheel_holds_the_package_and_the_course_and_nothing_else(installed):
    with zipfile.ZipFile(installed.wheel) as wheel:
        held = {name for name in wheel.namelist() if not name.startswith("puzzlekit-")}
    course = {f"puzzlekit/material/{n}" for part in PARTS for n in names(ROOT, f"{part}/**/*")}
    assert held == names(ROOT, "puzzlekit/**/*") | course
    assert {Path(name).suffix for name in held} >= {".js", ".css", ".json", ".ipynb"}


def test_init_gives_the_whole_course(installed, tmp_path):
    done = installed.run("init", "Zoë's lessons", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    for part in PARTS:
        assert names(tmp_path / "Zoë's lessons", f"{part}/**/*") == names(ROOT, f"{part}/**/*")
    assert names(tmp_path / "Zoë's lessons", "exercises/*.ipynb")


def test_solve_and_print_need_nothing_from_the_checkout(installed, tmp_path):
    assert installed.run("solve", "A1", cwd=tmp_path).returncode == 0
    assert installed.run("print", "cards", "A1", "-o", "a.pdf", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
