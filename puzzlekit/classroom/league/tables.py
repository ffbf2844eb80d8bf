"""A league's table for the teacher: in the terminal, and as a spreadsheet."""

from puzzlekit.classroom.league.bots import DingContest
from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.classroom.league.holding import League
from puzzlekit.classroom.marking.marks import printable
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted

BOT_COLUMNS = ["wins", "games", "percent", "low", "high"]
SOLVER_COLUMNS = ["solved", "cards", "moves", "moves per card", "low", "high"]


def spreadsheet(league: League, delimiter: str = ",") -> bytes:
    """A row for each pupil, best first. Its start tells a later run that it is nobody's work."""
    columns = BOT_COLUMNS if isinstance(league.contest, DingContest) else SOLVER_COLUMNS
    rows: list[list[object]] = [["pupil", "place", *columns, "reason", "nickname", "id", "notes"]]
    for each in league.competitors:
        figures = _figures(each) if each.place else [""] * len(columns)
        words = [each.foul.reason if each.foul else "", each.nickname, each.id]
        rows.append([each.pupil, each.place or "", *figures, *words, " ".join(each.notes)])
    return csv_text(rows, delimiter, newline="\r\n").encode("utf-8-sig", errors="replace")


def _figures(competitor: Competitor) -> list[object]:
    record, score = competitor.record, competitor.score
    assert score
    ends = score.value, score.low, score.high
    if score.percent:
        return [sum(record.won), len(record.won), *(round(100 * end, 1) for end in ends)]
    return [record.solved, len(record.cards), sum(record.moves), *(round(end, 1) for end in ends)]


def place_of(competitor: Competitor, league: League) -> str:
    """Such as "3", or "=3" if the place is shared."""
    shared = sum(each.place == competitor.place for each in league.ranked) > 1
    return f"{'=' * shared}{competitor.place}" if competitor.place else "-"


def summary(league: League, nicknames: bool = False) -> str:
    names = [f"{e.pupil} ({e.nickname})" if nicknames else e.pupil for e in league.competitors]
    width, lines = max(map(len, names), default=0), []
    for name, each in zip(names, league.competitors, strict=True):
        lines.append(f"{place_of(each, league):>4}  {name:{width}}  {_result(each)}")
        lines += [f"        {note}" for note in each.notes]
    return "\n".join(map(printable, lines))


def _result(competitor: Competitor) -> str:
    record, score = competitor.record, competitor.score
    if competitor.foul:
        return f"Out: {competitor.foul.reason}"
    if score and score.percent:
        return f"won {score}"
    cards, moves = counted(len(record.cards), "card"), counted(sum(record.moves), "move")
    return f"solved {record.solved} of {cards}, in {moves}"
