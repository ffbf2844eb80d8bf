"""A program written against a release keeps working. The records are never to be loosened."""

import json
import re
from pathlib import Path

import pytest
import release_surface as today

RECORDS = [
    json.loads(file.read_bytes()) for file in sorted(Path(__file__).parent.glob("???????.json"))
]
BY_PLACE = {"POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD"}
ANY_NUMBER = {"VAR_POSITIONAL", "VAR_KEYWORD"}


def each(section):
    entries = [entry for record in RECORDS for entry in record[section].items()]
    assert entries
    return pytest.mark.parametrize(("name", "released"), entries, ids=[n for n, _ in entries])


def breaks(released, now):
    """The parameters on which a call that the release took would fail, or mean something else."""
    if released is None:
        return []
    if now is None:
        return ["no longer callable"]
    current = {name: (place, kind, default) for place, (name, kind, default) in enumerate(now)}
    broken = []
    for place, (name, kind, default) in enumerate(released):
        if kind in ANY_NUMBER:
            kept = kind in [each[1] for each in now]
        else:
            new_place, new_kind, new_default = current.pop(name, (None, None, None))
            kept = new_kind in (kind, "POSITIONAL_OR_KEYWORD") and default in (None, new_default)
            kept &= kind not in BY_PLACE or new_place == place
        broken += [name] * (not kept)
    required = [
        n for n, (_, kind, given) in current.items() if not given and kind not in ANY_NUMBER
    ]
    return broken + required


@pytest.mark.parametrize(
    ("later", "broken"),
    [
        (lambda card, seed=1, extra=2, *, jobs=1: None, []),
        (lambda puzzle, seed=1, *, jobs=1: None, ["card", "puzzle"]),
        (lambda card, extra=2, seed=1, *, jobs=1: None, ["seed"]),
        (lambda card, *, seed=1, jobs=1: None, ["seed"]),
        (lambda card, seed=2, *, jobs=1: None, ["seed"]),
        (lambda card, seed=1: None, ["jobs"]),
        (lambda card, seed=1, *, jobs=1, extra: None, ["extra"]),
    ],
)
def test_a_changed_signature_is_noticed(later, broken):
    released = today.parameters(lambda card, seed=1, *, jobs=1: None)
    assert breaks(released, today.parameters(later)) == broken


@each("names")
def test_a_released_name_is_public_and_takes_the_same_calls(name, released):
    assert name in today.public_paths()
    assert breaks(released, today.parameters(today.find(name))) == []


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("objects"))
        yield today.objects()


@each("members")
def test_an_object_keeps_what_the_manual_named(objects, name, released):
    thing = objects[name]
    assert [member for member in released if not hasattr(thing, member)] == []
    found = {m: breaks(was, today.parameters(getattr(thing, m))) for m, was in released.items()}
    assert {member: broken for member, broken in found.items() if broken} == {}


@each("commands")
def test_a_command_keeps_its_flags(name, released):
    now = today.commands()[name]
    for flag, (number, choices) in released.items():
        assert now[flag][0] == number, flag
        assert set(choices) <= set(now[flag][1]) or not now[flag][1], flag


@each("exercises")
def test_an_exercise_keeps_its_name_and_lesson(name, released):
    assert today.exercises()[name] == released


@each("columns")
def test_a_csv_keeps_its_columns_in_their_places(name, released):
    """Marks have a column for each exercise that was set, and subtotals that count them."""

    def uncounted(columns):
        return [re.sub(r" \(of \d+\)$", "", column) for column in columns]

    added = set(today.exercises()) - set(released)
    columns = [column for column in today.csv_columns()[name] if column not in added]
    assert uncounted(columns[: len(released)]) == uncounted(released)


@each("seeds")
def test_a_seed_gives_what_it_gave(name, released):
    assert today.digest(today.SEEDS[name]()) == released
