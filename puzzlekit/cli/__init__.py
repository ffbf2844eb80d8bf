"""The `puzzlekit` command: arguments and printing only. See docs/commands.md."""

import io
import os
import re
import sys

from puzzlekit.cli.output import BAD_INPUT, INTERRUPTED, OK
from puzzlekit.cli.parser import make_parser


def explain(error: Exception) -> str:
    if isinstance(error, PermissionError) and error.filename:
        return f"{error.filename}: {error.strerror}. Is it read-only, or open in another program?"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, ValueError | OSError) else f"Unexpected {error!r}"


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows code page lacks most letters.
            stream.reconfigure(errors="backslashreplace")
    parser = make_parser()
    words = sys.argv[1:] if arguments is None else arguments
    # argparse would take a JupyterLab option that holds a space for the folder's name.
    jupyters = [word for word in words if words[0] == "lab" and re.match(r"--\w+\.\w+=", word)]
    args, rest = parser.parse_known_args([word for word in words if word not in jupyters])
    if args.command == "print" and not any(word.startswith("-") for word in rest):
        args.cards, rest = args.cards + rest, []  # argparse misses those that follow an option
    if rest and not (args.command == "lab" and all(word.startswith("-") for word in rest)):
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    args.jupyter = rest + jupyters
    if args.command is None:
        parser.print_help()
        return OK
    try:
        code = args.run(args)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # as in `puzzlekit solve FILE | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return OK
    except Exception as error:  # Python itself would exit with 1, which means "no solution".
        print(f"puzzlekit {args.command}: {explain(error)}", file=sys.stderr)
        return BAD_INPUT
