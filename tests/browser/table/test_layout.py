from itertools import combinations

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from games.rules.house import Rules
from games.rules.patterns import PATTERNS
from tests.browser.pages import DESKTOP, PHONE, PHONE_SIDEWAYS

AWKWARD = (
    "<img src=x onerror=alert(1)>",
    "🃏🎉👩‍👩‍👧‍👦" * 4,
    "مرحبا بالعالم الواسع",
    "W" * 30,
    "%(name)s &amp;",
) * 2
PARTS = "[data-seat], .pile, .fan-card:nth-last-child(4), .turn, .tally > span, .zone, .tool, .patterns"
BOXES = """parts => [...document.querySelectorAll(parts)].filter(part => part.checkVisibility())
    .map(part => ({name: part.className, ...part.getBoundingClientRect().toJSON()}))"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


@pytest.mark.parametrize(
    "device",
    [DESKTOP, PHONE, PHONE_SIDEWAYS, PHONE | {"viewport": {"width": 390, "height": 664}}],
    ids=["desktop", "phone", "sideways", "under_toolbars"],
)
def test_every_seat_count_fits_without_scrolling_or_overlap(scripted, device):
    table = scripted(device, seats=10, names=AWKWARD, rules=Rules(patterns=PATTERNS, limit=300))
    table.move(pile=("4H", "9C", "TD", "JS", "QH"), laid=5, burned=3, challenger=1, chances=2)
    width, height = device["viewport"].values()
    for seats in range(10, 1, -1):
        table.room = replace(table.room, seats=table.room.seats[:seats])
        table.move(counts=(104 // seats,) * seats, strikes=(0,) * seats)
        table.snapshot()
        expect(table.page.locator("[data-seat]")).to_have_count(seats)
        boxes = table.page.evaluate(BOXES, PARTS)
        outside = [b for b in boxes if min(b["left"], b["top"], width - b["right"], height - b["bottom"]) < 0]
        assert not outside, seats
        assert not [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)], seats
        page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert table.page.evaluate(page_size) == [width, height]


@pytest.mark.parametrize("device", [PHONE, PHONE_SIDEWAYS], ids=["phone", "sideways"])
def test_a_long_name_and_a_long_lag_fit_a_full_table(scripted, device):
    table = scripted(device, seats=10, names=AWKWARD, turn=3, challenger=2, chances=4)
    table.set_presence(0, round_trip=1438, lagging=True)
    boxes = table.page.evaluate(BOXES, "[data-seat], .pile, .turn, .tally > span")
    assert not [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)]
    facts, lag = table.page.evaluate(BOXES, "[data-me] :is(.player-facts, .player-lag)")
    assert facts["left"] <= lag["left"] < lag["right"] <= facts["right"]


def test_names_stay_text(scripted):
    table = scripted(seats=5, names=AWKWARD, me="1")
    expect(table.page.locator(".player-name")).to_have_text(AWKWARD[:5])
    expect(table.page.locator(".turn")).to_have_text(f"{AWKWARD[0]} to flip")
    assert table.page.locator(".arena img:not(.avatar)").count() == 0


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["oval", "rows"])
def test_seats_run_clockwise_from_the_viewer_at_the_bottom(scripted, device):
    boxes = scripted(device, seats=4, me="2").page.evaluate(BOXES, "[data-seat]")
    assert max(boxes, key=lambda box: box["top"]) is boxes[2]
    assert boxes[3]["left"] < boxes[0]["left"] < boxes[1]["left"]
