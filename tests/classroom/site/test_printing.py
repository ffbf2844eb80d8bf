"""How a browser's kernel passes printed text on to the page."""

from types import SimpleNamespace

import pytest

from puzzlekit.classroom.site.kernel import printing


@pytest.fixture
def page(monkeypatch):
    page = SimpleNamespace(messages=[], now=1.0)
    page.output = printing.ShortOutput(SimpleNamespace(write=page.messages.append))
    monkeypatch.setattr(printing, "time", SimpleNamespace(monotonic=lambda: page.now))
    return page


def test_ordinary_printing_is_shown_whole_and_its_start_at_once(page):
    print("working", file=page.output)
    assert "".join(page.messages) == "working\n"
    for number in range(400):
        print(number, number, file=page.output)
    page.output.send()
    assert "".join(page.messages) == "working\n" + "".join(f"{n} {n}\n" for n in range(400))
    assert len(page.messages) < 250


def test_a_long_output_shows_its_start_and_its_end(page):
    for number in range(5000):
        print(number, file=page.output)
        page.now += 0.01
    page.output.send()
    shown = "".join(page.messages)
    assert shown.startswith("0\n1\n") and shown.endswith("4998\n4999\n") and "too long" in shown
    assert shown.count("\n") < 520


def test_a_progress_bar_keeps_moving(page):
    for step in range(3000):
        page.now += 0.3
        page.output.write(f"\r{step:>80}")
        assert page.messages[-1].endswith(f" {step}")


@pytest.mark.parametrize("text", ["ha\n", "ha", "", "\r1", "ha" * 10**6, "\n" * 999], ids=len)
def test_a_flood_is_stopped_with_little_sent(page, text):
    with pytest.raises(printing.Flood):
        for _ in range(200_000):
            page.output.write(text)
    page.output.send()
    assert len(page.messages) < 250 and len("".join(page.messages)) < 60_000
