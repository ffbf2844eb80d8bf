"""DING! beside RLCard's UNO: four random players, one core, one run.

    python benchmarks/ding_speed.py                  speed, as ratios to RLCard
    python benchmarks/ding_speed.py --memory 1000000 peak memory of that many games

The contestants take short turns, and each is timed in CPU seconds, so that a busy
machine slows them alike. The ratio reported is the median over the rounds.
"""

import argparse
import platform
import statistics
import time
from collections.abc import Callable
from importlib.metadata import version

from puzzlekit import ding

PLAYERS = 4
Contestant = Callable[[int], tuple[int, int]]  # seed -> (games, steps)


def uno(games: int, bare: bool) -> Contestant:
    """RLCard's usual `env.run()`, or a bare loop of `env.step()` that keeps no trajectories."""
    import numpy
    import rlcard
    from rlcard.agents import RandomAgent

    env = rlcard.make("uno", config={"seed": 1})
    env.game.configure({"game_num_players": PLAYERS})  # make() ignores this setting for UNO
    env.num_players, agent = PLAYERS, RandomAgent(env.num_actions)
    env.set_agents([agent] * PLAYERS)

    def bare_game() -> None:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(agent.step(state))

    def run(seed: int) -> tuple[int, int]:
        env.seed(seed)
        numpy.random.seed(seed)
        env.timestep = 0
        for _ in range(games):
            bare_game() if bare else env.run()
        assert len(env.game.players) == PLAYERS
        return games, env.timestep

    return run


def dings(games: int, rules: ding.Rules) -> Contestant:
    return lambda seed: (games, sum(ding.simulate(games, PLAYERS, rules, seed).turns))


def timed(contestant: Contestant, seed: int) -> tuple[float, float]:
    """Games per second, and steps per second."""
    start = time.process_time()
    games, steps = contestant(seed)
    seconds = time.process_time() - start
    return games / seconds, steps / seconds


def speed(rounds: int) -> None:
    contestants = {
        "RLCard, env.run()": uno(150, bare=False),
        "RLCard, bare steps": uno(150, bare=True),
        "DING!, calls off": dings(300, ding.Rules(dings=False)),
        "DING!, 81 conditions": dings(300, ding.Rules()),
    }
    times = [[timed(each, seed) for each in contestants.values()] for seed in range(rounds)]
    print(f"RLCard {version('rlcard')}")
    print(f"{'':22}{'games/s':>10}{'steps/s':>10}")
    for index, name in enumerate(contestants):
        games, steps = (statistics.median(row[index][unit] for row in times) for unit in (0, 1))
        print(f"{name:22}{games:10,.0f}{steps:10,.0f}")
    for label, ours, unit in [
        ("Steps per second with calls off (target 4x)", 2, 1),
        ("Games per second with 81 conditions (target 2x)", 3, 0),
    ]:
        print(label)
        for peer, name in enumerate(list(contestants)[:2]):
            ratios = [row[ours][unit] / row[peer][unit] for row in times]
            spread = f"rounds {min(ratios):.2f} to {max(ratios):.2f}"
            print(f"  {statistics.median(ratios):.2f}x {name} ({spread})")


def memory(games: int) -> None:
    """The most that this whole process holds: Python, the games, a summary and a replay."""
    import psutil

    process, peak = psutil.Process(), 0

    def measure(*_: int) -> None:
        nonlocal peak
        peak = max(peak, process.memory_info().rss)

    results = ding.simulate(games, PLAYERS, progress=measure)
    print(results, results.game(games - 1), sep="\n")
    measure()
    print(f"Peak resident memory {peak / 1e6:.0f} MB (target 200 MB for a million games)")
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure DING! simulations.")
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--memory", type=int, metavar="GAMES")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    if arguments.memory:
        memory(arguments.memory)
    else:
        speed(arguments.rounds)
