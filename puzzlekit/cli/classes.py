"""The commands that work on a whole class: a quiz, marking and the league."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from puzzlekit.classroom.desktop.commands import program, quoted
from puzzlekit.cli.output import OK, save, show_list
from puzzlekit.text.arguments import whole
from puzzlekit.text.words import counted

if TYPE_CHECKING:
    from puzzlekit.classroom.marking.owners import Listed

LAYOUTS = ["moodle", "canvas", "teams", "google", "github", "plain"]


def roster_from(path: Path | None) -> "list[Listed]":
    from puzzlekit.classroom.marking.class_lists import read_roster
    from puzzlekit.classroom.marking.tables import guessed_letters

    if not path:
        return []
    roster = read_roster(path)
    for warning in guessed_letters(path, [pupil.name for pupil in roster]):
        print(warning)
    return roster


def run_quiz(args: Namespace) -> int:
    from puzzlekit.classroom.quiz import making

    roster = roster_from(args.roster)
    quiz = making.make_quiz(args.lessons, args.versions, roster, args.questions, args.seed)
    quiz = making.write_quiz(quiz, args.dir, args.paper, any_seed=args.seed is None)
    count = counted(len(quiz.versions), "version")
    print(f"{quiz.title}: {len(quiz.lessons)} questions, in {count}.")
    print(f"To print, on one side of the paper: {args.dir / making.PAPERS}")
    print(f"Or give each pupil their notebook from: {args.dir / making.NOTEBOOKS}")
    print(f"The answers and the seed are for you alone: {args.dir / making.ANSWERS}")
    print(f"Mark the notebooks with: {program()} grade DOWNLOAD --quiz {quoted(args.dir)}")
    named = [(version.pupil.name, version.code) for version in quiz.versions if version.pupil]
    lacking = [f"{name} (version {code})" for name, code in named if not making.can_print(name)]
    show_list("The paper's font lacks these names, so write them in:", lacking)
    if abs(quiz.seed) < making.GUESSABLE:
        print("A pupil can guess so short a seed, and make the key. For a test, leave out --seed.")
    return OK


def run_grade(args: Namespace) -> int:
    from puzzlekit.classroom.marking.exercises import ExerciseMarker
    from puzzlekit.classroom.marking.run import Marker, Outputs, mark_class

    marker: Marker
    if args.quiz:
        from puzzlekit.classroom.quiz.making import key_file, read_key
        from puzzlekit.classroom.quiz.marking import QuizMarker

        if args.lessons or args.exercises:
            raise ValueError("--lessons and --exercises are not for a quiz.")
        marker = QuizMarker(read_key(args.quiz), key_file(args.quiz))
    else:
        marker = ExerciseMarker(args.lessons, args.exercises, args.jobs, args.seconds)
    mark_class(
        args.dir,
        marker,
        Outputs(args.csv, args.report, args.feedback, ";" if args.semicolon else ","),
        layout=args.layout,
        roster=args.roster,
        gradebook=args.gradebook,
        assignment=args.assignment,
        changes=args.changes,
        boundaries=" ".join(args.boundaries),
        say=lambda text: print(text, flush=True),
    )
    return OK


def run_league(args: Namespace) -> int:
    from puzzlekit.classroom.league import holding, projector
    from puzzlekit.classroom.marking import downloads
    from puzzlekit.classroom.marking.names import printable
    from puzzlekit.classroom.marking.run import check_paths
    from puzzlekit.classroom.runner.pool import Runner

    if (args.cards if args.kind == "ding" else args.games) is not None:
        raise ValueError("--games is for the league ding, and --cards for the league search.")
    for name in ("games", "cards", "top"):
        if vars(args)[name] is not None:
            whole(f"--{name}", vars(args)[name], 1)
    runner, inputs = Runner(args.jobs, args.seconds), [args.roster] * bool(args.roster)
    csv = args.csv or Path(f"league-{args.kind}.csv")
    check_paths([csv], inputs)  # The page's name is made from this one.
    check_paths([page := args.page or csv.with_suffix(".html")], [args.dir, csv, *inputs])
    roster = roster_from(args.roster)
    download = downloads.read_download(args.dir, args.layout, [*inputs, csv, page], roster)
    print(*map(printable, download.notices), sep="\n")

    size = args.games or args.cards
    league = holding.hold(args.kind, download.hand_ins, runner, size, args.seed, args.top)
    holding.give_nicknames(league.competitors, holding.read_nicknames(csv))
    print(league.summary(args.nicknames))
    print(f"For the same deals or cards with other entries, add --seed {league.contest.seed}")
    save(csv, league.spreadsheet(";" if args.semicolon else ","))
    save(page, projector.page(league, args.nicknames))
    return OK
