"""Write the two lists of lessons, on the start page and in the term plan, from the lessons."""

import re

import nbformat

from tools import outline
from tools.outline import ROOT, START

PLAN = ROOT / "guides" / "term-plan.md"
TABLE = re.compile(r"(?:^\|.*\|$\n?)+", re.M)


def start_page(text: str) -> str:
    """Some text of the start page, with the rows of each strand's table made anew."""

    def rows(table: re.Match[str]) -> str:
        head, rule, *_ = table[0].splitlines()
        strand = head.split("|")[2].split(",")[0].strip().lower()
        if strand not in outline.strands():
            return table[0]
        body = [
            row([str(int(name[:2])), f"[{outline.title(name)}]({name}.ipynb)", outline.aim(name)])
            for name in outline.strands()[strand]
        ]
        return "\n".join([head, rule, *body, ""])

    return TABLE.sub(rows, text)


def term_plan(text: str) -> str:
    """The term plan with a row for each lesson, and its periods counted anew.

    The last route is the whole course. A lesson stays on any other route that has a mark for it,
    and the mark "(first 2)" leaves out its later sittings.
    """
    table = TABLE.findall(text)[0]
    head, rule, *old = table.splitlines()
    totals, body = [0] * (head.count("|") - 3), []
    for name in (name for strand in outline.strands().values() for name in strand):
        marks = next((line.split("|")[3:-2] for line in old if f"({name}.md)" in line), [])
        sittings, periods = outline.sittings(name), []
        for route in range(len(totals)):
            mark = [*marks, ""][min(route, len(marks))].strip()
            is_taken = route == len(totals) - 1 or bool(mark)
            part = re.search(r"\(first (\d)\)", mark)
            taken = int(part[1]) if part else len(sittings) * is_taken
            first, totals[route] = totals[route] + 1, totals[route] + taken
            note = f" (first {taken})" if part else ""
            periods.append(f"{first}–{totals[route]}{note}" if is_taken else "")
        link = f"[{int(name[:2])}. {outline.title(name)}]({name}.md)"
        body.append(row([link, " · ".join(sittings), *periods]))
    last = row(["**Periods in all**", "", *map(str, totals)])
    return text.replace(table, "\n".join([head, rule, *body, last, ""]))


def row(parts: list[str]) -> str:
    return "|" + "".join(f" {part} |" if part else " |" for part in parts)


def write() -> None:
    PLAN.write_text(term_plan(PLAN.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
    path = ROOT / "notebooks" / f"{START}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source if cell.cell_type == "code" else start_page(cell.source)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write()
