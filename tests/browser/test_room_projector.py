"""A teacher drives the room's projector, in front of made-up pupils."""

from playwright.sync_api import expect
from projector_driver import projecting

from puzzlekit.classroom.room.projector import screens
from puzzlekit.course import lessons

FITS = """[document.documentElement, document.querySelector("main")].every(
    (each) => each.scrollHeight <= each.clientHeight + 1 && each.scrollWidth <= each.clientWidth + 1
)"""


def test_guesses_intervals_and_an_exit_question(browser):
    with projecting() as room, browser.new_page(viewport={"width": 1024, "height": 768}) as page:
        errors, answer = [], page.locator(".pk-answer")
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://classroom.test:{room.server.port}/projector?key={room.server.key}")
        expect(page.locator(".pk-invitation")).to_contain_text(str(room.server.port))

        for name in ["Lessons", "9"]:
            page.get_by_role("button", name=name, exact=True).click()
        page.get_by_role("button", name="What does this one give").click()
        room.guess("small_numbers", [[2, 6, 1], "<a>1</a>", "1 " * 90, *([n] for n in range(37))])
        expect(page.locator("header")).to_contain_text("40 of 40 have guessed")
        expect(page.locator(".pk-bars")).to_have_count(0)
        expect(page.locator("pre")).to_contain_text("if card.number < 7")
        page.get_by_role("button", name="Show the guesses").dblclick()
        expect(page.locator(".pk-bars")).to_contain_text("<a>1</a>")
        expect(answer).to_have_count(0)
        page.keyboard.press("Space")  # It does not also press the button that has the focus.
        expect(answer).to_have_text("The answer: [2, 6, 1]")
        assert page.evaluate(FITS)

        for _ in range(3):
            page.keyboard.press("ArrowRight")
        room.simulate("own_deals", 400)
        expect(page.locator("main")).to_contain_text("All together")
        page.get_by_role("button", name="Show the true chance").click()
        expect(answer).to_contain_text("84.7%")
        missed = page.locator(".pk-miss").count()
        expect(answer).to_contain_text(f"{missed} of 400")
        assert page.evaluate(FITS)

        page.keyboard.press("l")
        page.get_by_role("button", name="Exit question 2").click()
        expect(page.locator("main")).to_have_text("What is the chance that two cards both miss?")
        page.keyboard.press("Space")
        expect(answer).to_contain_text("about 64%")
        page.keyboard.press("Home")
        expect(page.locator(".pk-invitation")).to_be_visible()
        assert errors == []


def test_every_question_fits_with_its_code(browser):
    with projecting() as room, browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.goto(f"http://classroom.test:{room.server.port}/projector?key={room.server.key}")
        for lesson in lessons.names():
            for name in ["Lessons", str(lessons.number(lesson)), "Address"]:
                page.get_by_role("button", name=name, exact=True).click()
            for screen in screens(lesson):
                page.keyboard.press("ArrowRight")
                expect(page.locator("main")).to_contain_text(screen.question.replace("`", ""))
                assert page.evaluate(FITS), screen.question
