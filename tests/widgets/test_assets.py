"""What the browser is sent, and the checks on it."""

import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from puzzlekit import widgets
from puzzlekit.widgets import assets

CHECK = Path(__file__).parents[2] / "tools" / "check_javascript.py"
DOUBLE = """/** @param {number} n */
export function double(n) {
  return 2 * n;
}
"""


def check(folder, line):
    (folder / "double.js").write_text(DOUBLE, encoding="utf-8", newline="\n")
    source = f'import {{ double }} from "./double.js";\n\n{line}\n'
    (folder / "entry.js").write_text(source, encoding="utf-8", newline="\n")
    return subprocess.run([sys.executable, CHECK, folder], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("document.title = String(double(2));", ""),
        ("double(html);", "Cannot find name 'html'"),
        ('double("two");', "not assignable"),
        ("double(1, 2);", "Expected 1 arguments"),
        ("const unused = double(2);", "no-unused-vars"),
    ],
)
def test_the_javascript_check_fails_on_each_kind_of_slip(tmp_path, line, complaint):
    done = check(tmp_path, line)
    assert bool(done.returncode) == bool(complaint), done.stderr
    assert complaint in done.stderr


def test_files_that_import_each_other_are_named(monkeypatch):
    files = {"a/a.js": 'import { b } from "../b/b.js";', "b/b.js": 'import { a } from "../a/a.js";'}
    monkeypatch.setattr(assets, "_read", files.get)
    with pytest.raises(ImportError, match=r"a/a\.js, b/b\.js"):
        assets.script("a/a.js")


def test_importing_a_widget_does_not_load_matplotlib():
    modules = [each.name for each in pkgutil.walk_packages(widgets.__path__, "puzzlekit.widgets.")]
    assert "puzzlekit.widgets.tiles.widget" in modules
    code = "".join(
        f"import {name}; assert 'matplotlib' not in sys.modules, {name!r}\n" for name in modules
    )
    subprocess.run([sys.executable, "-c", f"import sys\n{code}"], check=True)


def test_the_mat_and_the_table_need_no_widget():
    modules = ["tiles.mat", "match.race", "ding_table.session", "assets"]
    code = "".join(f"import puzzlekit.widgets.{name}\n" for name in modules)
    check = "import sys; assert not {'anywidget', 'ipywidgets', 'matplotlib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code + check], check=True)
