"""How strong each rung of the ladder is: against three random bots, and against the rung below.

    python benchmarks/ladder_strength.py --games 4000 --seed 2027

Against random bots every rung gets the same deals, with the seats rotated, and its gain over the
rung below is taken deal by deal. The champion was trained on seeds 1001 to 1005.
"""

import argparse

from measure import print_header, print_row

from puzzlekit import ding
from puzzlekit.ding.rivals import Ladder


def interval(estimate: ding.Estimate) -> str:
    return f"{100 * estimate.value:.1f} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()

    def simulate(players: list, games: int) -> ding.Results:
        return ding.simulate(games, players, seed=args.seed, jobs=args.jobs, rotate=True)

    print_header("Rung", "% won against three random", "Gain in points", "% against the rung below")
    below = None
    for name, rival in ding.RIVALS.items():
        results = simulate([rival, "random", "random", "random"], args.games)
        gain = duel = ""
        if below:
            lower = below.names[0].split()[0]
            gain = interval(ding.Comparison(results, below, [name, lower], "wins").difference)
            match = simulate([rival, ding.RIVALS[lower]] * 2, args.games // 2)
            duel = interval(Ladder(name, {lower: match}).shares[lower])
        print_row([name, interval(results.win_rate()), gain, duel])
        below = results


if __name__ == "__main__":
    main()
