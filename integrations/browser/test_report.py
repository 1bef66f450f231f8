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
    titles = ["Challenge", "Pushes", "Moves", "Solve time", "Time against states expanded"]
    assert page.locator(".chart h3").all_text_contents() == titles
    page.select_option("#sort", "moves")
    page.click("#reverse")
    page.locator(".card").first.click()
    card = page.evaluate("player.card")
    assert card["moves"] == page.evaluate("Math.min(...data.gallery.map((card) => card.moves))")
    page.click("#replay")
    expect(page.locator("#state")).to_contain_text(f"Solved in {card['pushes']} push", timeout=30_000)

    page.click("#restart")
    for letter in card["solution"].lower():
        expect(page.locator("#state")).not_to_contain_text("Solved")
        page.keyboard.press(KEYS[letter])
    expect(page.locator("#state")).to_contain_text("Solved")
    assert page.locator("#stage use[href='#t4']").count() == 2
    solved = page.text_content("#state")
    for key in KEYS.values():
        page.keyboard.press(key)
    assert page.text_content("#state") == solved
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
    lines = page.locator(".chart > svg polyline")
    assert lines.count() == 8
    assert len(set(lines.evaluate_all("all => all.map((line) => line.getAttribute('stroke-dasharray'))"))) == 4
    assert page.locator(".legend li").all_text_contents() == ["auto", "dijkstra", "zero-one", "nested"] * 2
    assert page.locator(".chart text[transform]").all_text_contents() == ["time a level"] * 2


def test_a_benchmark_shows_who_failed_where(report, sokomill, tmp_path):
    sokomill("generate", "-n", 5, "--seed", 1, "-o", "levels.xsb")
    sokomill("bench", "levels.xsb", "--objective", "any", "--solver", "true", "--runs", 1, "-o", "bench.csv", status=1)
    page = report("bench.csv")
    assert page.locator("#standings tr").last.locator("td").all_text_contents() == [
        "true",
        "5 no_answer",
        "failed",
        "failed",
    ]
    assert page.locator("#grid .bad").all_text_contents() == ["no_answer"] * 5
    assert sorted({card["index"] for card in page.evaluate("data.gallery")}) == list(range(5))


def test_failed_levels_have_places_of_their_own(report, sokomill, tmp_path):
    sokomill("generate", "-n", 2000, "--size", "7x7", "--boxes", 2, "--seed", 1, "-o", "good.csv")
    sokomill("generate", "-n", 1, "--style", "depot", "--seed", 1, "-o", "large.csv")
    (tmp_path / "bad.xsb").write_text(
        "######\n#@$$.#\n######\nTitle: Overstock\n\n#####\n#$@.#\n#####\nTitle: Cornered\n"
    )
    sokomill("solve", "good.csv", "bad.xsb", "large.csv", "--max-states", 500, "-o", "all.csv", status=1)
    page = report("all.csv", status=1)
    for status, words in [("invalid", "equal in number"), ("unsolvable", "bad.xsb"), ("limit", "state limit")]:
        page.select_option("#failed-status", status)
        expect(page.locator("#failed tr")).to_have_count(1)
        expect(page.locator("#failed")).to_contain_text(words)
    page.select_option("#status", "unsolvable")
    assert page.locator(".card b").all_text_contents() == ["Cornered"]
    assert page.evaluate("Math.min(...data.gallery.map((card) => card.pushes ?? Infinity)) === data.pushes.least")
    assert "-0" not in page.locator(".chart text").all_text_contents()


@pytest.mark.parametrize("width, height", [(320, 568), (568, 320), (1280, 720)])
def test_the_player_waits_steps_pauses_and_fits(report, sokomill, width, height):
    sokomill("generate", "-n", 1, "--pushes", "20..", "--seed", 1, "-o", "level.csv")
    page = report("level.csv")
    page.set_viewport_size({"width": width, "height": height})
    page.clock.install()
    page.click(".card")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    assert page.text_content("#state") == "0 pushes, 0 moves"
    for part in page.locator("dialog button, #stage svg").all():
        box = part.bounding_box()
        assert min(box["x"], box["y"]) >= 0 and box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
    assert page.locator("#stage svg").bounding_box()["height"] > 200

    page.click("#step")
    assert page.text_content("#state").endswith(" 1 move")
    page.click("text=Play solution")
    page.clock.run_for(500)
    page.click("text=Pause")
    paused = page.text_content("#state")
    page.clock.run_for(5000)
    assert page.text_content("#state") == paused and not paused.endswith(" 1 move") and "Solved" not in paused
    page.click("text=Restart")
    assert page.text_content("#state") == "0 pushes, 0 moves"


def test_every_level_can_be_reached_and_the_kept_ones_downloaded(report, sokomill, tmp_path):
    sokomill("generate", "-n", 2000, "--size", "8x8", "--boxes", 2, "--seed", 1, "-o", "levels.csv")
    page = report("levels.csv")
    assert page.evaluate("data.gallery.length") == 2000 and "sample" not in page.text_content("#sampled")
    page.locator(".card").first.click()
    ids = []
    for button in ["#next", "#next", "#previous"]:
        ids.append(page.evaluate("player.card.id"))
        page.click(button)
    page.click("#keep")
    page.keyboard.press("n")
    page.keyboard.press("k")
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    with page.expect_download() as download:
        page.click("text=Download 2 kept")
    download.value.save_as(tmp_path / "kept.xsb")
    verdicts = sokomill("verify", "kept.xsb")
    assert verdicts.count(",ok,") == 2 and [level in verdicts for level in ids] == [False, True, True]


def test_watching_the_solution_keeps_the_readers_game(report, sokomill):
    sokomill("generate", "-n", 1, "--pushes", "10..", "--seed", 1, "-o", "level.csv")
    page = report("level.csv")
    page.click(".card")
    for letter in page.evaluate("player.card.solution")[:3].lower():
        page.keyboard.press(KEYS[letter])
    mine = page.text_content("#state")
    page.keyboard.press("Space")
    page.click("#step")
    page.click("text=My game")
    assert page.text_content("#state") == mine and mine.endswith("3 moves")
