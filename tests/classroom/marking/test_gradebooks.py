"""Marks go into the right cell of Moodle's worksheet or Canvas's gradebook, or nowhere."""

import csv
import io
from dataclasses import replace
from fractions import Fraction

import pytest
from class_work import write

from puzzlekit.classroom.marking.marks import Marks, Pupil
from puzzlekit.classroom.marking.run import Outputs, mark_class
from puzzlekit.course.checking.verdict import Verdict

ADA = "Ada King_11_assignsubmission_file/a"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Notes,Week 1 (71),Week 10 (72),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,10.00,5.00,(read only)
"King, Ada",11,007,ada,7B,shy,,4.00,80.00
"King, Ada",12,008,ada2,7B,,EX,,
"Student, Test",99,,x,7B,,,,
"""


class OneThird:
    """Gives each hand-in one point of three, without running anything."""

    blank = Marks({"x": ["a"]}, {"x": "X"}, {"a": Fraction(3)}, "X")
    sources, roster = [], []

    def mark(self, hand_ins, pictures, progress):
        verdicts = {"a": Verdict("a", "failed", "")}
        pupils = [Pupil(h.name, h.id, listed=h.listed, verdicts=verdicts) for h in hand_ins]
        for pupil, hand_in in zip(pupils, hand_ins, strict=True):
            pupil.automatic = {"a": Fraction(1)} if hand_in.entries else {}
        return replace(self.blank, pupils=pupils, notices=[])


def rows_of(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def filled(folder, text, *files, **options):
    write(folder, {"book.csv": text.encode()} | {f"in/{file}": b"" for file in files})
    outputs = Outputs(folder / "marks.csv")
    mark_class(folder / "in", OneThird(), outputs, gradebook=folder / "book.csv", **options)
    return rows_of((folder / "book-filled.csv").read_bytes().decode("utf-8-sig"))


def test_canvass_copy_holds_only_what_was_marked(tmp_path):
    assert filled(tmp_path, CANVAS, "kingada_11_900_a", assignment="week 1") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1 (71)"],
        ["    Points Possible", "", "", "", "", "10.00"],
        ["King, Ada", "11", "007", "ada", "7B", "3.33"],
    ]
    with pytest.raises(ValueError, match=r"Week 1 \(71\) or Week 10 \(72\)"):
        filled(tmp_path, CANVAS, "kingada_11_900_a")


def test_canvass_gradebook_with_the_names_apart_keeps_its_first_heading(tmp_path):
    text = "LastName,FirstName,ID,Section,Week 1 (71)\nPoints Possible,,,,3\nKing,Ada,11,7B,"
    filled(tmp_path, text, "kingada_11_900_a")
    assert (tmp_path / "book-filled.csv").read_text("utf-8").split() == f"{text}1.00".split()


@pytest.mark.parametrize(
    ("row", "mark"),
    [
        ("Uczestnik 11;Ada King;Przesłane;@;6,00;Tak", "2,00"),
        ("Uczestnik11;Ada King;;7;Przesłane;@;6;Tak;-;-", "2.00"),
        ("参加者11;Ada King;提出済み;A組;@;9;Yes;-;7;-;8", "3.00"),
        ('Participant 11;Ada King;;7;Remis;@;"1\n2\n3";Oui', "2"),
        ('Participant 11;Ada King;Remis;@;"Non\n Presque \n Oui";Oui', "Presque"),
        ('Participant 11;Ada King;Remis;@;20;Oui;-;"two\nlines"', "6.67"),
    ],
)
def test_moodles_grade_is_found_by_its_place_in_any_language(row, mark, tmp_path):
    [cells] = rows_of(row.replace("@", mark), ";")
    headings = [f"heading {letter}" for letter in "abcdefghijkl"[: len(cells)]]
    text = ";".join(headings) + "\n" + row.replace("@", "")
    boundaries = "3=90 2=30 1=0" if mark == "2" else "oui=90 presque=30 non=0"
    assert filled(tmp_path, text, ADA, boundaries=boundaries) == [headings, cells]


def test_blind_marking_and_groups_reach_their_rows(tmp_path):
    text = "Identifiant,Statut,Note,Max\nParticipant 7,Remis,,3\nParticipant 8,Rien,1,3"
    rows = filled(tmp_path / "a", text, "Participant_7_assignsubmission_file/a")
    assert [row[2] for row in rows[1:]] == ["1.00", "1"]
    text = "Identifiant,Statut,Groupe,Note,Max\n"
    text += "".join(f"Participant {n},Remis,{group},,3\n" for n, group in enumerate("ABA", start=7))
    rows = filled(tmp_path / "b", text, "A_8_assignsubmission_file/a")
    assert [row[3] for row in rows[1:]] == ["1.00", "", "1.00"]


def test_a_class_list_leads_from_a_user_name_to_the_gradebook(tmp_path):
    write(tmp_path, {"list.csv": b"Name,Username\nKing Ada,adak"})
    text = "Identifier,Full name,Status,Grade,Max\nParticipant 11,Ada King,x,,3"
    rows = filled(tmp_path, text, "w-submissions/w-adak/a", roster=tmp_path / "list.csv")
    assert rows[1][3] == "1.00"


@pytest.mark.parametrize(
    ("row", "file", "cause"),
    [
        ("Participant 11,Ada King,,x,,20", ADA.replace("11", "99"), "Nobody"),
        ("Participant 11,Ada King,,x,,20", ADA.replace("Ada King", "Blue group"), "Nobody"),
        ('Participant 11,Ada King,,x,,"No\nYes"', ADA, "scale: No and Yes"),
        ("Participant 11,Ada King,7,x,,", ADA, "not certain which column"),
        ("Participant 11,Ada King,,x,,20\nParticipant 12,Bo,,x,ill,20", ADA, "not certain which"),
        ("Participant 11,,7,x,,20\nParticipant 12,,7,x,,", ADA, "not certain which"),
        ("Participant 11,King,Ada,,x,,20", ADA, "more cells"),
        ("11,Ada King,,x,,20", ADA, "neither Moodle's"),
    ],
)
def test_a_worksheet_that_is_not_certain_is_refused(row, file, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        filled(tmp_path, f"Identifier,Full name,Year,Status,Grade,Max\n{row}", file)
    assert not list(tmp_path.glob("marks*"))


def test_unclear_work_can_be_settled_in_the_gradebook_itself(tmp_path):
    text = "Student,ID,Section,W (1),Handed in as\nPoints Possible,,,3\nAda,11,7B,,“Untitled”"
    assert filled(tmp_path, text, "Untitled.py")[2] == ["Ada", "11", "7B", "1.00"]
