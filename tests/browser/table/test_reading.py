"""A full table can be read on every screen, in both languages and with large text."""

from itertools import product

import pytest
from playwright.sync_api import expect

from games.referee import events
from games.referee.public import Advice, Award, Ending, Race, SeatResult, Story
from tests.browser.layout import SCREENS, resize, speaking, unreadable
from tests.browser.pages import DESKTOP
from tests.browser.table.scripted import scored
from tests.browser.table.test_layout import BOXES, overlap

NAMES = (
    "Christopher",
    "Christopher B",
    "Nimble Hedgehog 42",
    "Nimble Hedgehog 47",
    "Mari-Liis Õunapuu",
    "Alexandria Montgomery",
    "xX_slapmaster_2000_Xx",
    "Jo",
    "Väle Nahkhiir 18",
    "مرحبا بالعالم",
)
VIEWS = list(product(SCREENS, (100, 200)))
SHOWN_NAMES = "names => names.map(name => name.dataset.short ?? name.textContent)"


@pytest.fixture(params=["en", "et"])
def table(request, scripted, booths, site):
    with speaking(booths(DESKTOP).page, site.urls[0], request.param):
        table = scripted(seats=10, names=NAMES, me="1")
        expect(table.page.locator("html")).to_have_attribute("lang", request.param)
        yield table


def test_ten_names_and_ten_scores_are_whole_and_the_verdict_covers_no_seat(table):
    page = table.page
    page.emulate_media(reduced_motion="reduce")
    table.move(pile=("KH", "QC", "KD"), laid=3)
    table.give(
        *(scored((seat + 5) % 10, 300 + seat) for seat in range(10)), patterns=("sandwich", "marriage")
    )
    page.emulate_media(reduced_motion="null")
    for view in VIEWS:
        resize(page, *view)
        table.settle()  # A page that hears nothing for long reconnects.
        assert not unreadable(page), view
        assert page.locator(".player-name").evaluate_all(SHOWN_NAMES) == list(NAMES), view
        verdict, *others = page.evaluate(BOXES, ".verdict, .pile, [data-seat]")
        assert not [other["name"] for other in others if overlap(verdict, other)], view
        times = page.locator(".verdict li b, .player-score").filter(visible=True).all_text_contents()
        assert sorted(time[:3] for time in times) == [str(300 + seat) for seat in range(10)], view


def test_names_too_long_for_any_seat_still_differ(scripted, booths, site):
    names = ["W" * at + "M" + "W" * (23 - at) for at in (0, 12, 23)] + ["W" * 24, *NAMES[:6]]
    with speaking(booths(DESKTOP).page, site.urls[0], "en"):
        page = scripted(seats=10, names=names).page
        resize(page, (320, 568))
        shown = page.locator(".player-name").evaluate_all(SHOWN_NAMES)
        assert "…" in shown[1]
        assert len(set(shown)) == 10
        assert page.locator(".player-name").evaluate_all(
            "all => all.every(name => name.scrollHeight <= name.clientHeight + 1)"
        )


def test_results_show_whole_names_and_every_row_unless_the_phone_is_tiny(table):
    page = table.page
    table.set_presence(3, gone=True, connected=False)
    table.tell(events.Over(Ending(tuple(range(10))), table.board))
    story = Story((5, 0, 9), Race(9, 0, 1, 12), Award("challenger", 12), Advice("lost", 12, "sandwich", 140))
    result = SeatResult(slaps_won=12, false_slaps=12, best=312, median=1045, story=story)
    table.tell(events.Recorded((result,) * 10))
    for screen, text in VIEWS:
        resize(page, screen, text)
        table.settle()
        assert not unreadable(page, ".results"), (screen, text)
        if text > 100:
            continue
        expect(page.locator(".results-replay")).to_be_in_viewport(ratio=1)
        hidden = page.locator(".results-scroll").evaluate(
            "box => box.firstElementChild.offsetHeight - box.clientHeight"
        )
        assert hidden <= 1 or screen == (320, 568), screen
        assert page.locator(".results-scroll").evaluate("box => box.scrollWidth <= box.clientWidth"), screen


def test_the_table_says_that_it_is_loading_until_its_scripts_have_drawn_it(new_page, table_url):
    page = new_page()
    held = []

    def hold(route):
        held.append(route)

    page.route("**/live/page.js", hold)
    with page.expect_request("**/live/page.js"):
        page.goto(table_url, wait_until="commit")
    expect(page.get_by_text("Setting the table…")).to_be_in_viewport()
    held[0].continue_()
    expect(page.locator("#lobby")).to_be_visible()
    expect(page.get_by_text("Setting the table…")).to_be_hidden()


def test_no_avatar_covers_a_count_however_tall_the_stack(table):
    table.move(counts=(16, 0, 12, 1, 8, 2, 5, 3, 4, 0))
    table.lay("2C")
    covered = """() => [...document.querySelectorAll(".player")].filter((seat) => {
      const box = (part) => seat.querySelector(part).getBoundingClientRect();
      const [count, face] = [box(".player-count"), box(".avatar")];
      return Math.min(count.right, face.right) - Math.max(count.left, face.left) > 1
        && Math.min(count.bottom, face.bottom) - Math.max(count.top, face.top) > 1;
    }).map((seat) => seat.dataset.seat)"""
    for screen, text in VIEWS:
        resize(table.page, screen, text)
        assert table.page.evaluate(covered) == [], screen
