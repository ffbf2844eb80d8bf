"""pk.count beside miniexact, xcover and pyxcc: one core, one run.

python benchmarks/counting_speed.py              the boards with published counts
python benchmarks/counting_speed.py --others     other boards, twin tiles and several areas
python benchmarks/counting_speed.py --symmetry   let the peers use the board's symmetry too
"""

import argparse
from contextlib import suppress
from functools import partial
from statistics import geometric_mean

from boards import OTHERS, PUBLISHED, Case, pairs, rectangle
from measure import cpu_seconds, peak_megabytes, print_header, print_machine, print_row
from peers import PEERS, Cover, Outrun, as_covers, count_with, entrants

import puzzlekit as pk
from puzzlekit.tiling.places import known_orientations

WORTH_TIMING = 0.1  # Seconds. A board that a peer counts quicker than this is not in the mean.


def count_afresh(case: Case) -> int:
    """Everything that a user waits for: checking the puzzle, finding the places, counting."""
    known_orientations.cache_clear()
    return pk.count(case.puzzle(), progress=False)


def fastest_peer(covers: list[Cover], tilings: int, notes: list[str]) -> tuple[str, float]:
    """The peer that is quickest to the right count. One that falls behind is stopped."""
    times: dict[str, float] = {}
    for peer in entrants(covers[0], tilings):
        patience = 1.2 * min(times.values(), default=float("inf"))
        with suppress(Outrun):
            found, seconds = cpu_seconds(partial(count_with, peer, covers, patience))
            if found == tilings:
                times[peer] = seconds
            else:
                notes.append(f"{peer} gave {found:,} where we have {tilings:,}.")
    if not times:
        raise SystemExit("\n".join(["No peer agrees with our count.", *notes]))
    return min(times.items(), key=lambda entry: entry[1])


def compare(name: str, case: Case, symmetry: bool, notes: list[str]) -> tuple[float, float]:
    """Print one row. The result is the peer's time and ours."""
    tilings, ours = cpu_seconds(partial(count_afresh, case))
    if case.published not in (None, tilings):
        raise SystemExit(f"{name}: counted {tilings:,}, but {case.published:,} is published.")
    covers = as_covers(case.puzzle(), symmetry)
    peer, theirs = fastest_peer(covers, tilings, notes)
    memory = peak_megabytes(count_with, peer, covers), peak_megabytes(count_afresh, case)
    times = f"{1000 * theirs:,.0f}", f"{1000 * ours:,.0f}", f"{theirs / ours:.1f}x"
    print_row([name, f"{tilings:,}", peer, *times, *map(round, memory)])
    return theirs, ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--others", action="store_true", help="count the other boards")
    parser.add_argument("--symmetry", action="store_true", help="the peers use symmetry too")
    options = parser.parse_args()
    print_machine("numpy", "miniexact", "xcover", "pyxcc")
    for peer in PEERS:  # Warm up: numba compiles on the first call.
        count_with(peer, as_covers(pairs("square", rectangle(2, 2)).puzzle(), False))
    print_header(
        "Board", "Tilings", "Fastest peer", "Peer ms", "Our ms", "Ratio", "Peer MB", "Our MB"
    )
    notes: list[str] = []
    cases = OTHERS if options.others else PUBLISHED
    times = [compare(name, case, options.symmetry, notes) for name, case in cases.items()]
    ratios = [theirs / ours for theirs, ours in times if theirs > WORTH_TIMING]
    print(
        f"\nOn the {len(ratios)} boards that take the peer over {WORTH_TIMING} s: "
        f"geometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x.",
        *notes,
        sep="\n",
    )


if __name__ == "__main__":
    main()
