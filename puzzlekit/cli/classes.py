"""The commands that work on a whole class: a quiz, marking and the league."""

from argparse import Namespace
from pathlib import Path

from puzzlekit.classroom.desktop.commands import program, quoted
from puzzlekit.cli.output import OK, save, show_list
from puzzlekit.text.words import counted

LAYOUTS = ["moodle", "canvas", "teams", "google", "github", "plain"]


def run_quiz(args: Namespace) -> int:
    from puzzlekit.classroom.marking.class_lists import read_roster
    from puzzlekit.classroom.quiz import handouts, versions

    roster = read_roster(args.roster) if args.roster else []
    quiz = versions.make_quiz(args.lessons, args.versions, roster, args.questions, args.seed)
    handouts.write_quiz(quiz, args.dir, args.paper)
    count = counted(len(quiz.versions), "version")
    print(f"{quiz.title}: {len(quiz.lessons)} questions, in {count}.")
    print(f"To print, on one side of the paper: {args.dir / handouts.PAPERS}")
    print(f"Or give each pupil their notebook from: {args.dir / handouts.NOTEBOOKS}")
    print(f"The answers and the seed are for you alone: {args.dir / handouts.ANSWERS}")
    print(f"Mark the notebooks with: {program()} grade DOWNLOAD --quiz {quoted(args.dir)}")
    show_list("The paper's font lacks these names, so write them in:", handouts.unprintable(quiz))
    if abs(quiz.seed) < versions.GUESSABLE:
        print("A pupil can guess so short a seed, and make the key. For a test, leave out --seed.")
    return OK


def run_grade(args: Namespace) -> int:
    from puzzlekit.classroom.marking import class_lists, downloads, gradebooks, outputs, reports
    from puzzlekit.classroom.marking.marking import marker_for
    from puzzlekit.classroom.marking.marks import printable

    if args.gradebook and not (args.lessons or args.exercises or args.quiz):
        raise ValueError("Marks for a gradebook need --lessons, to say what was set.")
    boundaries, pictures = " ".join(args.boundaries), bool(args.feedback)
    options = args.jobs, args.seconds, boundaries, args.core_only, pictures
    marker = marker_for(args.exercises, args.lessons, *options)
    inputs = [path for path in (args.roster, args.gradebook, args.exercises) if path]
    if args.quiz:
        from puzzlekit.classroom.quiz import marking, versions

        if args.lessons or args.exercises or args.core_only:
            raise ValueError("--lessons, --exercises and --core-only are not for a quiz.")
        inputs.append(versions.key_file(args.quiz))
        marker = marking.QuizMarker(versions.read_key(args.quiz), boundaries, pictures)
    out = outputs.Outputs.named(args.csv, args.report, args.feedback, args.gradebook)
    out.check([args.dir, *inputs])
    download = downloads.read_download(args.dir, args.layout, ignore=[*inputs, *out.files])
    marker.enrol(download, class_lists.read_roster(args.roster) if args.roster else [])
    if book := args.gradebook and gradebooks.read_gradebook(args.gradebook, args.assignment):
        book.join(download, marker.blank.boundaries)
    out.check([args.dir, *inputs], download)
    print(*map(printable, download.notices), sep="\n")
    if not args.quiz:
        print("This runs the pupils' code with your own rights. It is no sandbox.", flush=True)

    marks = marker.mark(download)
    print(*map(printable, marks.notices[len(download.notices) :]), marks, sep="\n")
    save(out.csv, reports.spreadsheet(marks, ";" if args.semicolon else ","))
    save(out.report, reports.report(marks))
    if args.feedback:
        out.save_feedback(download, marks)
        print(f"Wrote {counted(len(marks.pupils), 'feedback page')} to {args.feedback}")
        if download.layout == "moodle":
            print(f"Wrote {args.feedback / outputs.MOODLE_ZIP}")
    if book and out.filled:
        content, notices = book.filled(marks)
        save(out.filled, content)
        print(*map(printable, notices), sep="\n")
    return OK


def run_league(args: Namespace) -> int:
    from puzzlekit.classroom.league import holding, projector, tables
    from puzzlekit.classroom.marking import class_lists, downloads
    from puzzlekit.classroom.marking.marks import printable
    from puzzlekit.classroom.marking.outputs import Outputs
    from puzzlekit.classroom.runner.wardens import checked_limits

    plan = holding.LeaguePlan(args.kind, args.games, args.cards, args.seed, args.top)
    limits, inputs = checked_limits(args.jobs, args.seconds), [args.roster] * bool(args.roster)
    out = Outputs.named(args.csv or Path(f"league-{args.kind}.csv"), args.page, None, None)
    out.check([args.dir, *inputs])
    download = downloads.read_download(args.dir, args.layout, ignore=[*inputs, *out.files])
    if args.roster:
        class_lists.enrol(download, class_lists.read_roster(args.roster))
    print(*map(printable, download.notices), sep="\n")
    print("This runs the pupils' code with your own rights. It is no sandbox.", flush=True)

    league = holding.hold(plan, download.hand_ins, *limits)
    print(tables.summary(league, args.nicknames))
    save(out.csv, tables.spreadsheet(league, ";" if args.semicolon else ","))
    save(out.report, projector.page(league, args.nicknames))
    return OK
