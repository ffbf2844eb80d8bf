"""Work on the site: whose it is, and that none of it is lost, whatever a pupil does."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from site_driver import files_of, served, visiting

RELEASED = Path(__file__).parents[1] / "release" / "ecb6f9d-site"
EXERCISES = "exercises/02-where-is-a-triangle.ipynb"
COPY = "exercises/02-where-is-a-triangle-1.ipynb"
AT_EXERCISES = f"7b/lab/index.html?path={EXERCISES}"
LABEL = "puzzlekit-work.json"
RESTORE_STORAGE = """({ version, stores }) => new Promise((resolve) => {
    const opening = indexedDB.open("JupyterLite Storage - /7b/", version);
    opening.onupgradeneeded = () => {
        for (const [name, entries] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(name);
            for (const [key, value] of Object.entries(entries)) store.put(value, key);
        }
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


@pytest.fixture
def computer(browser, sites):
    """Gives a function that opens a tab on lesson 2's exercises, without Python."""
    with served(sites / "monday") as port, visiting(port) as follow_link:
        yield lambda **options: follow_link(browser, AT_EXERCISES, python=False, **options)


def test_only_a_real_conflict_makes_a_second_copy(computer, tmp_path):
    school, home = computer(), computer()
    school.type_in("def is_up", "  # Monday")
    monday = school.download(tmp_path / "monday")
    home.bring_back(monday)
    assert "is back" in home.read_and_close_dialog()
    school.type_in("def is_up", ", at school")
    tuesday = school.download(tmp_path / "tuesday")
    school.bring_back(monday)
    assert "is newer here" in school.read_and_close_dialog()

    home.type_in("# Monday", ", later at home")
    home.bring_back(tuesday)
    assert "changed in both places" in home.read_and_close_dialog()
    home.bring_back(tuesday)
    assert "is newer here" in home.read_and_close_dialog()
    school.bring_back(home.download(tmp_path / "wednesday"))
    assert "both places" not in school.read_and_close_dialog()
    expect(school.cell_with("def is_up")).to_contain_text("later at home")
    files = files_of(school.download(tmp_path))
    assert set(files) == {LABEL, EXERCISES, COPY} and "Monday, at school" in files[COPY]

    school.bring_back(monday)  # What she has done since was a mistake.
    school.press("Go back to the older work")
    expect(school.cell_with("def is_up")).not_to_contain_text("later at home")
    school.press("Reset notebook")
    school.press("Reset")
    assert "backups/" in school.read_and_close_dialog()
    files = files_of(school.download(tmp_path))
    assert "Monday" not in files[EXERCISES]
    assert "later at home" in files[f"backups/{COPY}"]
    assert "# Monday\n" in files[f"backups/{COPY}".replace("-1.", "-2.")]


def test_what_is_typed_survives_a_reload_two_tabs_and_a_lost_network(computer, tmp_path):
    one = computer()
    one.type_in("def is_up", "  # first")
    one.wait_until_saved()
    one.page.reload()
    expect(one.cell_with("def is_up")).to_contain_text("# first")

    two = computer(beside=one)
    two.type_in("# first", " second")
    expect(one.cell_with("def is_up")).to_contain_text("# first second")
    for tab in (one, two):  # From now on each is changed before it has heard of the other.
        tab.wait_until_saved()
        tab.page.evaluate("void (BroadcastChannel.prototype.postMessage = () => {})")
    for tab, text in [(one, "# in tab one"), (two, "# in tab two")]:
        tab.type_in("# first second", text, replace=True)
        tab.wait_until_saved()
    assert COPY in two.read_and_close_dialog()
    for tab in (one, two):
        expect(tab.page.locator(".jp-Dialog")).to_have_count(0)

    two.page.context.set_offline(True)  # The teacher has shut the laptop.
    two.type_in("in tab two", ", offline")
    files = files_of(two.download(tmp_path))
    assert "in tab two, offline" in files[EXERCISES] and "in tab one" in files[COPY]


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return path


def test_a_zip_comes_back_to_its_place_and_its_owner_or_gets_a_sentence(computer, tmp_path):
    ada = computer()
    ada.press("Download my work")
    assert "not changed or made any file" in ada.read_and_close_dialog()
    ada.type_in("def is_up", "  # Ada's")
    download = ada.download(tmp_path)
    with zipfile.ZipFile(download) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    repacked = {f"exercises/Ada King/{name}": content for name, content in files.items()}
    repacked |= {"__MACOSX/Ada King/._exercises": b"", "exercises/Ada King/.DS_Store": b""}

    shared = computer(name="Bo")
    for content, sentence in [
        ({}, "has no work in it"),
        ({"Ada/": b"", f"Ada/{LABEL}": files[LABEL]}, "has no work in it"),
        (files | repacked, "several downloads"),
    ]:
        shared.bring_back(zip_of(tmp_path / "bad.zip", content))
        assert sentence in shared.read_and_close_dialog()
    for content in [b"", download.read_bytes()[:-100]]:
        (tmp_path / "cut.zip").write_bytes(content)
        shared.bring_back(tmp_path / "cut.zip")
        assert "not a whole zip" in shared.read_and_close_dialog()

    shared.bring_back(zip_of(tmp_path / "Archive.zip", repacked))
    shared.press("Work as Ada King")
    assert f"{EXERCISES} is back" in shared.read_and_close_dialog()
    shared.wait_for_page("Ada King")
    assert set(files_of(shared.download(tmp_path / "again"))) == {LABEL, EXERCISES}
    shared.switch_to("Bo")
    shared.press("Download my work")
    assert "not changed or made any file" in shared.read_and_close_dialog()


def test_the_page_asks_who_is_working_until_it_knows(computer, tmp_path):
    pupil = computer(name=None)
    pupil.page.clock.install()
    pupil.page.goto(pupil.link)
    pupil.dialog.get_by_role("textbox").fill("   ")
    pupil.press("Start")
    expect(pupil.dialog).to_contain_text("Type your name first.")
    pupil.page.keyboard.press("Escape")
    expect(pupil.dialog).not_to_contain_text("Type your name first.")
    pupil.sign_in("<b>Ad</b>")
    pupil.type_in("def is_up", "  # mine")
    pupil.press("<b>Ad</b>")
    pupil.press("Correct the name “<b>Ad</b>”")
    expect(pupil.dialog.get_by_role("textbox")).to_have_value("<b>Ad</b>")
    pupil.dialog.get_by_role("textbox").fill("Ada King")
    pupil.press("Correct it")
    pupil.wait_for_page("Ada King")
    files = files_of(pupil.download(tmp_path))
    assert json.loads(files[LABEL])["pupil"] == "Ada King" and "# mine" in files[EXERCISES]

    pupil.page.clock.fast_forward("20:00")  # The tab was left open for the next class.
    expect(pupil.dialog).to_contain_text("Who is working?")


def test_what_the_first_site_kept_in_a_browser_is_the_first_pupils(computer, tmp_path):
    pupil = computer(name=None)
    pupil.page.goto(re.sub(r"lab/.*", "catalogue.json", pupil.link))
    storage = json.loads((RELEASED / "browser-storage.json").read_bytes())
    pupil.page.evaluate(RESTORE_STORAGE, storage)
    pupil.page.goto(pupil.link)
    expect(pupil.dialog).to_contain_text("will belong to the first name")
    pupil.sign_in("Ada King")
    expect(pupil.cell_with("def is_up")).to_contain_text("# Ada's")
    expect(pupil.row("Lesson 2")).to_contain_text("1 of")
    assert files_of(RELEASED / "download.zip").items() <= files_of(pupil.download(tmp_path)).items()
    pupil.switch_to("Bo")
    pupil.press("Exercises", pupil.row("Lesson 2"))
    expect(pupil.cell_with("def is_up")).to_contain_text("your code here")


@pytest.mark.parametrize("around", ["", "Ada King/"])
def test_a_download_of_the_first_site_comes_back_whole(computer, tmp_path, around):
    with zipfile.ZipFile(RELEASED / "download.zip") as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    repacked = zip_of(tmp_path / "new.zip", {around + name: files[name] for name in files})
    pupil = computer()
    pupil.bring_back(repacked if around else RELEASED / "download.zip")
    pupil.press("It is mine")
    assert f"{EXERCISES} is back" in pupil.read_and_close_dialog()
    expect(pupil.cell_with("def is_up")).to_contain_text("# Ada's")
    with zipfile.ZipFile(pupil.download(tmp_path)) as packed:
        assert json.loads(packed.read(EXERCISES))["cells"][3]["outputs"]
        assert all(packed.read(name) == files[name] for name in files if name != EXERCISES)
