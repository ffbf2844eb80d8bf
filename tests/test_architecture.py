import ast
import re
import subprocess
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import networkx as nx
import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "puzzlekit"
#: Each part may import those in the rows above it, and none in its own row.
LAYERS = [
    ["text"],
    ["saving"],
    ["tiling", "ding"],
    ["ubongo"],
    ["pictures"],
    ["widgets"],
    ["course"],
    ["classroom"],
    ["cli"],
]
ROW = {part: row for row, parts in enumerate(LAYERS) for part in parts}


def is_module(names):
    return PACKAGE.joinpath(*names).with_suffix(".py").exists() or any(
        PACKAGE.joinpath(*names).glob("*.py")
    )


def imported(node, lazy=False):
    """Each module of the kit that some code imports, and whether that happens only on demand."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            top, *names = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
            if top == "puzzlekit" and names:
                yield tuple(names if is_module(names) else names[:-1]), lazy
    lazy |= isinstance(node, ast.FunctionDef)
    lazy |= isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imported(child, lazy)


def imports(part):
    for path in sorted(PACKAGE.rglob("*.py")):
        here = path.relative_to(PACKAGE).with_suffix("").parts
        if here[0] == part:
            for there, lazy in imported(ast.parse(path.read_text(encoding="utf-8"))):
                yield here, there or ("__init__",), lazy


def test_every_part_has_its_place():
    parts = {path.relative_to(PACKAGE).with_suffix("").parts[0] for path in PACKAGE.rglob("*.py")}
    assert parts == {*ROW, "__init__", "__main__"}


@pytest.mark.parametrize("part", ROW)
def test_imports_point_one_way(part):
    found = list(imports(part))
    assert found or ROW[part] < 2
    for here, (other, *_), lazy in found:
        shows_itself = lazy and other in ("pictures", "widgets")
        documented = here == ("course", "grading") and other == "classroom"
        above = ROW.get(other, ROW["widgets"]) < ROW[part]
        assert other == part or above or shows_itself or documented, f"{here} imports {other}"


@pytest.mark.parametrize("part", ["tiling", "ding", "pictures", "widgets", "course", "classroom"])
def test_no_circle_runs_through_the_folders_of_a_part(part):
    graph = nx.DiGraph()
    for here, there, lazy in imports(part):
        # A library object may offer a convenience from a later folder, such as `board.hint()`.
        counts = not lazy or part in ("course", "classroom")
        if there[0] == part and counts and there[1:2] not in ((), here[1:2]):
            graph.add_edge(here[1], there[1])
    assert graph
    assert sorted(nx.simple_cycles(graph), key=len)[:3] == []


def test_importing_the_kit_loads_no_drawing_code():
    code = "import sys, puzzlekit.ding, puzzlekit.ubongo, puzzlekit.course; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "puzzlekit.tiling.search" in loaded
    assert not {"matplotlib", "anywidget", "ipywidgets", "puzzlekit.classroom"} & set(loaded)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_the_manuals_links_resolve(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
    assert page.name == "README.md" or page.name in (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_index_lists_each_public_name_once_and_no_other():
    _, *sections = (ROOT / "docs" / "programming.md").read_text(encoding="utf-8").split("\n## ")
    assert len(sections) >= 6
    for section in sections:
        first_column = " ".join(re.findall(r"^\|([^|]*)", section, re.M))
        package = import_module(section.split("`")[1])
        assert sorted(re.findall(r"`(\w+)`", first_column)) == sorted(package.__all__)


def test_a_class_name_means_one_thing():
    homes = defaultdict(list)
    for path in PACKAGE.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                homes[node.name].append(path.relative_to(PACKAGE).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def test_only_the_pictures_import_matplotlib():
    draws = re.compile(r"^\s*(from|import) matplotlib", re.M)
    drawing = [p for p in PACKAGE.rglob("*.py") if draws.search(p.read_text(encoding="utf-8"))]
    drawing.remove(PACKAGE / "course" / "lessons" / "histograms.py")  # It only reads a chart.
    assert {path.relative_to(PACKAGE).parts[0] for path in drawing} == {"pictures"}
