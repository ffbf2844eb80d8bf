"""The commands that play a game, solve a puzzle and print sheets."""

from argparse import Namespace
from pathlib import Path

from puzzlekit import saving, ubongo
from puzzlekit.cli.output import NO, OK, save
from puzzlekit.text.language import set_language
from puzzlekit.tiling.errors import PuzzleError
from puzzlekit.tiling.notation import board_text, read_file
from puzzlekit.tiling.puzzle import Puzzle
from puzzlekit.tiling.search import solve

SHEETS = ["tiles", "cards", "key", "ding", "ding-low-ink", "rules", "paper", "tree", "dominoes"]


def card_or_file(name: str) -> Puzzle:
    if Path(name).is_file():
        return read_file(name)
    try:
        return ubongo.card(name)
    except PuzzleError as error:
        if name and (Path(name).exists() or not name.replace(" ", "").isalnum()):
            return read_file(name)
        raise PuzzleError(f"{error} Nor is there a file of that name.") from None


def run_play(args: Namespace) -> int:
    from tornado.web import RedirectHandler

    from puzzlekit.classroom.play.games import Games
    from puzzlekit.classroom.play.routes import ROUTES
    from puzzlekit.classroom.web.server import EVERY_NETWORK, SCRIPTS, USUAL_PORT, Server

    server = Server(args.host or EVERY_NETWORK, USUAL_PORT if args.port is None else args.port)
    front_page = ("/", RedirectHandler, {"url": "/play", "permanent": False})
    games = Games(args.game, args.language)
    server.run([front_page, SCRIPTS, *ROUTES], "/games", not args.no_browser, games=games)
    return OK


def run_solve(args: Namespace) -> int:
    puzzle = card_or_file(" ".join(args.puzzle))
    print(puzzle.describe(), *puzzle.notes, sep="\n", flush=True)
    board = solve(puzzle)
    if board is None:
        print("No solution.", puzzle.size_problem() or "Every way to lay the tiles fails.")
        return NO
    print(f"\n{board_text(board)}")
    return OK


def run_print(args: Namespace) -> int:
    from puzzlekit.pictures.sheets import printing

    set_language(args.language)
    fresh = args.fresh is not None or args.seed is not None or args.difficulty is not None
    if (args.cards or fresh) and args.sheet in printing.FIXED:
        raise ValueError(f"Choosing cards is for the sheets cards and key, not {args.sheet}.")
    if fresh:
        cards = printing.fresh_cards(args.cards, args.fresh, args.seed, args.difficulty)
    else:
        cards = printing.stored_cards(args.cards)
    for sheet in SHEETS if args.sheet == "all" else [args.sheet]:
        path = args.out or Path()
        if args.sheet == "all" or path.is_dir():
            path /= f"puzzlekit-{sheet}.pdf"
        saving.check_writable(path)
        save(path, printing.make_pdf(sheet, args.paper, cards))
    print('Print at "Actual size", and check the ruler line at the foot of the page.')
    return OK
