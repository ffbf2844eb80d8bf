import ast
import re
import subprocess
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "puzzlekit"
MAY_IMPORT = {
    "text": set(),
    "tiling": {"text", "saving"},
    "ubongo": {"text", "saving", "tiling"},
    "ding": {"text", "saving"},
    "pictures": {"text", "saving", "tiling", "ubongo", "ding"},
    "widgets": {"text", "saving", "tiling", "ubongo", "ding", "pictures"},
    "course": {"text", "saving", "tiling", "ubongo", "ding", "pictures", "widgets"},
    "classroom": {
        "text",
        "saving",
        "tiling",
        "ubongo",
        "ding",
        "pictures",
        "widgets",
        "course",
    },
}


def imported_layers(path, node, lazy=False):
    """Each layer that a module imports, and whether that happens only on demand."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        base = []
        if isinstance(node, ast.ImportFrom):
            base = list(path.relative_to(ROOT).parts[: -node.level]) if node.level else []
            base += filter(None, [node.module])
        for alias in node.names:
            top, layer, *_ = [*".".join([*base, alias.name]).split("."), ""]
            if top == "puzzlekit" and layer in {*MAY_IMPORT, "cli"}:
                yield layer, lazy
    lazy |= isinstance(node, ast.FunctionDef)
    lazy |= isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in ast.iter_child_nodes(node):
        yield from imported_layers(path, child, lazy)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    seen = set()
    for path in (PACKAGE / layer).rglob("*.py"):
        for other, lazy in imported_layers(path, ast.parse(path.read_text(encoding="utf-8"))):
            seen.add(other)
            display = {"pictures", "widgets"} if lazy else set()
            display |= {"classroom"} if path.name == "grading.py" else set()
            assert other in {layer} | MAY_IMPORT[layer] | display, f"{path} imports {other}"
    assert seen or layer == "text"


def test_importing_the_kit_loads_no_drawing_code():
    code = "import sys, puzzlekit.ding, puzzlekit.ubongo, puzzlekit.course; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "puzzlekit.tiling.search" in loaded
    assert not {"matplotlib", "anywidget", "ipywidgets"} & set(loaded)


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
    assert {path.relative_to(PACKAGE).parts[0] for path in drawing} == {"pictures"}
