"""A league's table for the teacher: in the terminal, and as a spreadsheet."""

from puzzlekit.classroom.league.bots import DingContest
from puzzlekit.classroom.league.heats import Competitor
from puzzlekit.classroom.league.holding import League
from puzzlekit.classroom.league.nicknames import ASKED_FOR
from puzzlekit.classroom.marking.marks import printable
from puzzlekit.text.spreadsheet import csv_text
from puzzlekit.text.words import counted, listing

BOT_COLUMNS = ["wins", "games", "percent", "low", "high"]
SOLVER_COLUMNS = ["solved", "cards", "moves", "moves per card", "low", "high"]
WORD_COLUMNS = ["reason", "nickname", "id", "notes", ASKED_FOR]
HOW_TO_ALLOW = (
    f"To allow one, copy it in the CSV file from the column “{ASKED_FOR}” to “nickname”, or type "
    "another there. Save the file, and run this command again."
)


def spreadsheet(league: League, delimiter: str = ",") -> bytes:
    """A row for each pupil, best first. Its start tells a later run that it is nobody's work."""
    columns = BOT_COLUMNS if isinstance(league.contest, DingContest) else SOLVER_COLUMNS
    rows: list[list[object]] = [["pupil", "place", *columns, *WORD_COLUMNS]]
    for each in league.competitors:
        figures = _figures(each) if each.place else [""] * len(columns)
        words = [each.foul.reason if each.foul else "", each.nickname, each.id]
        words += [" ".join(each.notes), each.asked_for]
        rows.append([each.pupil, each.place or "", *figures, *words])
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
    if league.final and league.final.drawn:
        level, drawn = len(league.final.drawn_from), listing(e.pupil for e in league.final.drawn)
        lines.append(
            f"{level} bots were level for the final, so lots were drawn. They chose {drawn}."
        )
    asking = [each for each in league.competitors if each.asked_for not in ("", each.nickname)]
    if nicknames and asking:
        lines.append("The page does not show these nicknames, which pupils asked for:")
        lines += [f"  {each.pupil}: {each.asked_for}" for each in asking]
        lines.append(HOW_TO_ALLOW)
    return "\n".join(map(printable, lines))


def _result(competitor: Competitor) -> str:
    record, score = competitor.record, competitor.score
    if competitor.foul:
        return f"Out: {competitor.foul.reason}"
    if score and score.percent:
        return f"won {score}"
    cards, moves = counted(len(record.cards), "card"), counted(sum(record.moves), "move")
    return f"solved {record.solved} of {cards}, in {moves}"
