"""The page for the projector. It needs no other file, and holds only what the class may see."""

import json
import math
from collections import Counter
from statistics import fmean
from typing import Any

from puzzlekit.classroom.league.bots import SEATS, WINS_NEEDED, DingContest
from puzzlekit.classroom.league.entries import Competitor
from puzzlekit.classroom.league.holding import League
from puzzlekit.classroom.league.solvers import MOST_MOVES, SolverRecord
from puzzlekit.classroom.marking.downloads import OUR_MARK
from puzzlekit.classroom.marking.names import sort_key
from puzzlekit.pictures.scene import lay_out
from puzzlekit.pictures.tiling.board_scene import BoardScene
from puzzlekit.text.words import counted
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.widgets.assets import addresses, styles
from puzzlekit.widgets.ding_table.scene import STYLES, open_hands

ENTRY = "projector/projector.js"
PAGE = """<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{styles}</style>
</head>
<body>
<noscript>This page needs JavaScript. The CSV file has the same table.</noscript>
<script type="application/json" id="league">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""
BOT_WORDS = {
    "title": "The DING! league",
    "rule": "Every bot played the same {work} against three random bots, from each seat in turn.",
    "key": "Share of games won, with its 95% interval. The dotted line is a random bot's 25%.",
    "sharing": "= marks a shared place: these games cannot tell those bots from the best of them.",
}
SOLVER_WORDS = {
    "title": "The search league",
    "rule": "Every solver got the same {work}, which nobody had seen.",
    "key": "Cards solved, then moves per card with the 95% interval. A longer bar is fewer moves.",
    "sharing": f"Log scale. An unsolved card counts as {MOST_MOVES:,} moves. = marks a tie.",
}


def page(league: League, nicknames: bool = False) -> bytes:
    data = contents(league, nicknames)
    script = f'{addresses(ENTRY)}\nimport(address["{ENTRY}"]);'
    return PAGE.format(
        mark=OUR_MARK.decode(),
        title=data["words"]["title"],
        styles=styles(*STYLES, "projector/projector.css"),
        data=json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
        script=script.replace("</", "<\\/"),
    ).encode("utf-8")


def contents(league: League, nicknames: bool) -> dict[str, Any]:
    def name(competitor: Competitor) -> str:
        return competitor.nickname if nicknames else competitor.pupil

    contest, shown = league.contest, league.shown
    failures = Counter(each.failure for each in league.competitors if each.failure)
    rows = [{"name": name(each), **_row(each, league)} for each in shown]
    # Level rows go by the names on the page, so that they give away neither lots nor register.
    rows.sort(key=lambda row: (row["rank"], -row["bar"], sort_key(row["name"])))
    data: dict[str, Any] = {
        "rows": rows,
        "onlyTop": bool(league.top),
        "firsts": sum(each.place == 1 for each in league.competitors),
        "out": [] if league.top else sorted(failures.items()),
    }
    if isinstance(contest, DingContest):
        words, work = BOT_WORDS, counted(contest.games, "deal")
        data["chance"] = 1 / SEATS
        if final := league.final:
            game = final.deciding_game(contest, list(map(name, final.finalists)))
            data["final"] = {
                "names": [game.names[(number + game.number) % SEATS] for number in range(SEATS)],
                "winners": final.winners,
                "needed": WINS_NEEDED,
                "steps": [open_hands(game, step) for step in range(game.moment + 1)],
            }
            if drawn := list(map(name, final.drawn)):
                level = sorted(map(name, final.level), key=sort_key)
                data["lots"] = {"level": level, "drawn": drawn}
    else:
        words, work = SOLVER_WORDS, counted(len(contest.cards), "new card")
        if best := shown[:3]:
            data["race"] = _race(contest.cards, list(map(name, best)), [e.record for e in best])
    return data | {"words": words | {"rule": words["rule"].format(work=work)}}


def _row(competitor: Competitor, league: League) -> dict[str, Any]:
    record, score = competitor.record, competitor.record.score
    ends = [score.low, score.high] if math.isfinite(score.high) else [score.value] * 2
    row = {"place": league.place_of(competitor), "rank": competitor.place}
    if score.percent:
        return row | {"bar": score.value, "interval": ends, "figure": f"{score.value:.1%}"}
    return row | {
        "bar": _saving(score.value),
        "interval": sorted(_saving(max(end, min(record.costs))) for end in ends),
        "figure": f"{score.value:,.{0 if score.value >= 1000 else 1}f}",
        "aside": f"{record.solved}/{len(record.cards)}",
    }


def _saving(moves: float) -> float:
    """The length of a solver's bar. It grows by the same amount each time that the moves halve."""
    return max(0, math.log(MOST_MOVES / max(moves, 1)))


def _race(cards: list[Puzzle], names: list[str], records: list[SolverRecord]) -> dict[str, Any]:
    """What it takes to grow some solvers' trees side by side, each over its board."""

    def oddness(card: int) -> float:
        """How far the solvers were from their own averages. The most typical card is shown."""
        return sum(math.log((r.moves[card] + 1) / (fmean(r.moves) + 1)) ** 2 for r in records)

    number = min(range(len(cards)), key=oddness)
    scene, searches = BoardScene(cards[number]), [record.cards[number] for record in records]
    moves = dict.fromkeys(move for search in searches for _, move in search.tries)
    index, solvers = {move: n for n, move in enumerate(moves)}, []
    for name, search in zip(names, searches, strict=True):
        parents = [0, *(parent for parent, _ in search.tries)]
        tiles = [None, *(index[move] for _, move in search.tries)]
        tree = {"parents": parents, "tiles": tiles, "places": lay_out(parents)}
        solvers.append({"name": name, "solved": search.solved, **tree})
    return {
        "board": scene.empty,
        "depth": len(scene.puzzle.tiles),
        "tiles": [scene.tile(*move) for move in moves],
        "solvers": solvers,
    }
