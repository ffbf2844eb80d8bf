"""A class list gives whole names and no heading as a pupil, or says what is unclear."""

import io

import openpyxl
import pytest
from class_work import write, zipped

from puzzlekit.classroom.marking.class_lists import read_roster
from puzzlekit.cli import main


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def read(folder, content):
    content = content.encode() if isinstance(content, str) else content
    return read_roster(write(folder, {"list": content}) / "list")


LISTS = [
    "Ada King\nŁucja Żak\n",
    "Name\r\n Ada  King \r\n\r\nŁucja\xa0Żak".encode("utf-16"),
    "Class 7B;;\nNr;Nazwisko;Imię\n1;King;Ada\n2;Żak;Łucja\n;;\n".encode("cp1250"),
    "sep=;\nEmail;Student name\na@x.org;Ada King\nl@x.org;Łucja Żak\n".encode("utf-8-sig"),
    "Name\tSurname\tClass\nAda\tKing\tBlue\nŁucja\tŻak\tBlue\n",
    "Time,No,Name\n4 May 9:00,#1,Ada King\n-----\n4 May 9:01,#2,Łucja Żak",
    "Pupils\nSurname,Forename\nKing,Ada\nSurname,Forename\nŻak,Łucja\nTotal,2\nPrinted: 4 May",
    "Class name,Legal Surname,Pupil's first name,Parent name\nB,King,Ada,X Y\nB,Żak,Łucja,Z Z",
    "Nom de l’élève;Prénom\nKing;Ada\nŻak;Łucja",
    "Sobrenome;Nome\nKing;Ada\nŻak;Łucja",
    "Lp.;Imię i nazwisko ucznia;Klasa\n1;Ada King;7b\n2;Łucja Żak;7b",
    "Prénom et nom,Ville\nAda King,Lyon\nŁucja Żak,Nice",
    "Tunniste,Nimi,Tila,Arvosana,Max\nOsallistuja1,Ada King,x,,5\nOsallistuja2,Łucja Żak,x,,5",
    workbook(["7B"], [], [None, "Name", "ID"], [None, "Ada King", 12], [None, "Łucja Żak", 13.0]),
]


@pytest.mark.parametrize("content", LISTS, ids=range(len(LISTS)))
def test_a_class_list_is_read_as_teachers_save_it(content, tmp_path):
    assert [pupil.name for pupil in read(tmp_path, content)] == ["Ada King", "Łucja Żak"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Piotr Woźniak", "Ewa Jabłońska"]),
        ("cp1250", ["Petr Černý", "Eliška Řezníčková"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
        ("cp1252", ["José Muñoz", "María Peña"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağrı Öztürk"]),
        ("mac-roman", ["Renée Dubois", "Zoë Müller"]),
    ],
)
def test_accents_survive_a_code_page(encoding, names, tmp_path):
    assert [pupil.name for pupil in read(tmp_path, "\n".join(names).encode(encoding))] == names


@pytest.mark.parametrize("command", ["grade in --lessons=2", "quiz q --lessons=12"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_names_that_rest_on_a_guess_are_told(command, encoding, tmp_path, monkeypatch, capsys):
    names = "Name\nAda King\nJo Muñoz".encode(encoding)
    monkeypatch.chdir(write(tmp_path, {"list.csv": names, "in/Ada King.pdf": b""}))
    assert main([*command.split(), "--roster=list.csv"]) == 0
    told = [line for line in capsys.readouterr().out.splitlines() if "are a guess" in line]
    assert len(told) == (encoding == "cp1252")
    assert all("Jo Mu" in line and "Ada" not in line and "CSV UTF-8" in line for line in told)


def test_a_surname_before_a_comma_stays_with_its_name(tmp_path):
    for title in ("", "Name\n"):
        roster = read(tmp_path, f"{title}King, Ada\nde la Cruz, Bo Jan")
        assert [pupil.name for pupil in roster] == ["King Ada", "de la Cruz Bo Jan"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('Ada King\n"Bo Li\nCy Ng', "quotation mark before “Bo Li”"),
        ('"Ada King\nBo Li"\nCy Ng', "several lines"),
        ("Etunimi;Sukunimi\nAda;King\nBo;Li", "what “Etunimi, Sukunimi” is"),
        ("Nro;Koko nimi\n1;Ada King\n2;Bo Li", "what “Nro, Koko nimi” is"),
        ("Oppilaat\nAda King\nBo Li", "what “Oppilaat” is"),
        ("Class 7B\nAda King\nBo Li", "what “Class 7B” is"),
        ("Name;Sukunimi\nAda;King\nBo;Li", "whether “Sukunimi” is part of the name"),
        ("1,Ada,King\n2,Bo,Li\n", "what “1, Ada, King” is"),
        ("Ada King, a@x.org\nBo Li, b@x.org\n", "what “Ada King, a@x.org” is"),
        ("Name\n", "names no pupils"),
        ("", "names no pupils"),
        (b"%PDF-1.4", "Save it as a CSV"),
        (zipped({"content.xml": ""}), "Save it as a CSV"),
    ],
    ids=range(13),
)
def test_a_list_that_is_not_clear_is_refused_with_the_cause(content, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        read(tmp_path, content)
