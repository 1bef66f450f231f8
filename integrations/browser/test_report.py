import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

TITLE = "</script><img src=x onerror=alert(1)>"
KEYS = {"l": "ArrowLeft", "u": "ArrowUp", "r": "ArrowRight", "d": "ArrowDown"}


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "install chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def report(browser, sokomill, tmp_path):
    """Opens a report of some files. The page may log no error and ask for nothing but itself."""
    page, troubles = browser.new_page(), []
    address = (tmp_path / "report.html").as_uri()
    page.on("console", lambda message: message.type in ("error", "warning") and troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("dialog", lambda dialog: troubles.append(dialog.message))
    page.on("request", lambda request: request.url != address and troubles.append(request.url))

    def visit(*files, status=0):
        sokomill("report", *files, "-o", "report.html", status=status)
        page.goto(address)
        return page

    yield visit
    page.close()
    assert troubles == []


def test_a_replay_ends_solved_and_the_reader_can_play(report, sokomill):
    sokomill("generate", "-n", 3000, "--size", "8x8", "--boxes", 2, "--metrics", "--seed", 1, "-o", "levels.csv")
    page = report("levels.csv")
    titles = ["Challenge", "Pushes", "Moves", "Difficulty", "Solve time", "Time against states expanded"]
    assert page.locator(".chart h3").all_text_contents() == titles
    page.select_option("#sort", "moves")
    page.click("#reverse")
    page.locator(".card").first.click()
    card = page.evaluate("player.card")
    assert card["moves"] == page.evaluate("Math.min(...data.gallery.map((card) => card.moves))")
    expect(page.locator("#state")).to_contain_text(f"Solved in {card['pushes']} push", timeout=30_000)

    page.click("#restart")
    for letter in card["solution"].lower():
        expect(page.locator("#state")).not_to_contain_text("Solved")
        page.keyboard.press(KEYS[letter])
    expect(page.locator("#state")).to_contain_text("Solved")
    assert page.locator("#stage use[href='#t4']").count() == 2
    page.keyboard.press("z")
    expect(page.locator("#state")).not_to_contain_text("Solved")


def test_titles_stay_text_on_a_narrow_screen(report, sokomill, tmp_path):
    (tmp_path / "odd.xsb").write_text(f"#####\n#@$.#\n#####\nTitle: {TITLE}\n\n#####\n#@.$#\n#####\n\n###\n#.#\n###\n")
    sokomill("solve", "odd.xsb", "-o", "odd.csv", status=1)
    for name in ["odd.xsb", "odd.csv"]:
        page = report(name, status=1)
        page.set_viewport_size({"width": 360, "height": 700})
        page.get_by_text(TITLE).click()
        assert page.text_content("#name") == TITLE and page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert {"solved", "unsolvable", "invalid"} <= set(page.locator(".figure span").all_text_contents())


def test_a_benchmark_is_drawn_with_a_line_for_each_solver(report, sokomill):
    sokomill("bench", "-n", 25, "--runs", 1, "-o", "bench.csv")
    page = report("bench.csv")
    assert page.locator(".chart h3").all_text_contents() == ["Cactus plot", "Time against size"]
    assert page.locator(".chart polyline").count() == 8
