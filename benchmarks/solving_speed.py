"""pk.solve beside ubongosolve, on real cards of the square Ubongo games: one core, one run.

    python benchmarks/solving_speed.py                 the sample cards of ubongosolve
    python benchmarks/solving_speed.py card.txt ...    also these puzzle files

Both start from lists of cells and end with a solution.
"""

import sys
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from boards import Case
from measure import cpu_seconds, peak_megabytes, print_header, print_machine, print_row

import puzzlekit as pk
from puzzlekit.tiling.places import known_orientations


def card_in(file: str) -> Case:
    """The card in a puzzle file, if it is one that ubongosolve takes."""
    puzzle = pk.load(file)
    if puzzle.grid != "square" or len(puzzle.areas) != 1 or not puzzle.flip:
        raise SystemExit(f"{file}: ubongosolve needs one area of squares, and tiles that flip.")
    return Case("square", puzzle.areas, list(puzzle.tiles.values()))


def samples() -> dict[str, Case]:
    """The cards that come with ubongosolve."""
    from ubongosolve import ubongo

    return {
        f"ubongosolve sample {number}": Case(
            "square", [sample["board"].coordinates], [p.coordinates for p in sample["pieces"]]
        )
        for number, sample in enumerate(ubongo.sample_problems, start=1)
    }


def by_peer(case: Case) -> bool:
    """Does ubongosolve find a solution? Its CP-SAT solver gets one worker, as we have one core."""
    from ubongosolve import Board, Piece, UbongoPuzzle

    puzzle = UbongoPuzzle([Piece(tile) for tile in case.tiles], Board(case.areas[0]))
    puzzle.solver.parameters.num_workers = 1
    return puzzle.solve() in ("OPTIMAL", "FEASIBLE") and bool(puzzle.solution)


def by_us(case: Case) -> bool:
    """Does pk.solve find a solution?"""
    return pk.solve(case.puzzle()) is not None


def by_us_with_new_tiles(case: Case) -> bool:
    """The same, as if the kit had never turned these tiles before."""
    known_orientations.cache_clear()
    return by_us(case)


def race(case: Case) -> list[float]:
    """Each solver's best time. They take short turns, so that a busy machine slows them alike."""
    solvers = [by_peer, by_us, by_us_with_new_tiles]
    if not all(solver(case) for solver in solvers):
        raise SystemExit(f"This card was not solved by both: {case}")
    rounds = [[cpu_seconds(partial(solver, case), 0)[1] for solver in solvers] for _ in range(15)]
    return [min(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    print_machine("ubongosolve", "ortools")
    print_header("Card", "Tiles", "ubongosolve ms", "Our ms", "Ratio", "Ratio with new tiles")
    cards, rows = samples() | {Path(file).stem: card_in(file) for file in sys.argv[1:]}, []
    for name, case in cards.items():
        theirs, *ours = race(case)
        rows.append([theirs / seconds for seconds in ours])
        times = f"{1000 * theirs:.1f}", f"{1000 * ours[0]:.2f}"
        print_row([name, len(case.tiles), *times, *(f"{ratio:.1f}x" for ratio in rows[-1])])
    means = (f"{geometric_mean(ratios):.1f}x" for ratios in zip(*rows, strict=True))
    print_row(["Geometric mean", "", "", "", *means])
    biggest = max(cards.values(), key=lambda case: len(case.areas[0]))
    theirs, ours = (peak_megabytes(solver, biggest) for solver in (by_peer, by_us))
    print(f"\nPeak memory: ubongosolve {theirs:.0f} MB, ours {ours:.0f} MB.")


if __name__ == "__main__":
    main()
