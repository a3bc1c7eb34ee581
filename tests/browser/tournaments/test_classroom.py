"""A teacher, a projector and pupils on phones, against the real server."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.layout import SCREENS, survey
from tests.browser.pages import PHONE, button, sign_up
from tests.browser.table.test_accessibility import AXE, findings

PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
PUPIL = PHONE | {"reduced_motion": "reduce"}
PATIENCE_MS = 150_000
NAMES = ["Mari", "Jüri", "Õie", "Otto", "-Kärt"]
# Flips on every turn and slaps every card, so that a game is short whatever the deal.
PLAY = """setInterval(() => {
    if (!localStorage.isPlaying) return;
    document.querySelector('.zone-flip[aria-disabled=false]')?.click();
    if (document.querySelector('[data-me][data-seat="1"]')) document.querySelector('.zone-slap').click();
}, 200)"""


def create(page, teacher, name, *choices):
    page.get_by_role("link", name="Create a tournament").click()
    sign_up(page, teacher)
    page.get_by_label("Name", exact=True).fill(name)
    for choice in choices:
        page.get_by_label(choice).check()
    button(page, "Create the tournament").click()
    expect(button(page, "Start")).to_be_visible()
    return page


def join(page, code, name):
    page.add_init_script(PLAY)
    page.goto("/")
    page.get_by_label("Have a code?").fill(code.lower())
    button(page, "Join").tap()
    page.get_by_label("Your name").fill(name)
    button(page, "Join").tap()
    expect(page.get_by_text("You are in")).to_contain_text(name)
    return page


def test_five_guests_on_phones_play_a_knockout_with_the_projector(visit, new_page):
    teacher = create(visit("/tournaments/"), "Teacher", "5B <cup>", "Knockout", "A game for third place")
    screen = visit(f"{teacher.url}screen/", PROJECTOR)
    code = screen.locator(".screen-join .event-code").inner_text()
    phones = [join(new_page(PUPIL), code, name) for name in NAMES]
    expect(screen.locator(".standings .name")).to_have_text(NAMES[::-1])
    expect(screen.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)

    button(teacher, "Start").click()
    # The fourth and fifth seeds play for the right to meet the first.
    expect(phones[0].locator(".event-own")).to_have_text(re.compile("the winner of .Otto. and .-Kärt"))
    expect(phones[3].locator("[data-me]")).to_contain_text("Otto")
    expect(screen.locator(".screen-game .players")).to_contain_text(re.compile("Jüri|Otto"))
    expect(screen.locator(".tie.is-live")).to_have_count(2)
    for phone in phones:
        phone.context.add_init_script("localStorage.isPlaying = 1")
        phone.evaluate("localStorage.isPlaying = 1")

    expect(screen.locator(".top-three b")).to_have_text(["1", "2", "3"], timeout=PATIENCE_MS)
    for phone in phones:
        expect(phone.locator(".event-own")).to_contain_text(re.compile("You won|You finished in place"))
    winner = screen.locator(".is-place-1 .name").inner_text()
    expect(phones[NAMES.index(winner)].locator(".event-own")).to_have_text("You won the tournament!")
    assert not (AXE.exists() and findings(teacher) + findings(screen))
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the results").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["Place"] for row in rows] == ["1", "2", "3", "4", "5"]
    assert {row["Name"] for row in rows} == {*NAMES[:4], "'-Kärt"}

    button(teacher, "Run it again").click()
    expect(screen.locator(".screen-join .event-code")).not_to_have_text(code)
    expect(phones[0].get_by_text("You are in")).to_contain_text("Mari")


def test_an_organiser_steers_an_arena_and_everyone_is_told(visit, new_page):
    teacher = create(visit("/tournaments/"), "Steerer", "Friday")
    code = teacher.locator(".event-code").inner_text()
    mari, rude = (join(new_page(PUPIL), code, name) for name in ("Mari", "Rude"))
    twin = visit(teacher.url, PUPIL)
    twin.get_by_label("Your name").fill("MARI")
    button(twin, "Join").tap()
    expect(twin.get_by_role("alert")).to_contain_text("has that name already")
    expect(twin.get_by_label("Your name")).to_have_value("MARI")
    twin.close()
    button(teacher, "Manage: Rude").click()
    teacher.get_by_label("New name").fill("mari")
    teacher.keyboard.press("Enter")
    expect(teacher.get_by_role("alert")).to_contain_text("has that name already")
    teacher.get_by_label("New name").fill("Rudolf")
    teacher.keyboard.press("Enter")
    expect(mari.locator(".event-news")).to_contain_text("Rudolf")

    button(teacher, "Start").click()
    expect(rude.locator("[data-me]")).to_contain_text("Rudolf")
    button(teacher, "Pause between games").click()
    expect(button(teacher, "Carry on")).to_be_visible()
    expect(mari.locator(".table-event")).to_contain_text("The organiser paused the tournament.")
    other_tab = rude.context.new_page()
    other_tab.goto(rude.url)
    expect(rude.get_by_text("Your seat is open in another tab")).to_be_visible()
    other_tab.close()
    button(teacher, "Manage: Mari").click()
    button(teacher, "Stop their game, and give them the win").click()
    expect(mari.locator(".event-own")).to_contain_text("You are in place 1, with 2 points.")
    expect(rude.locator(".event-news li").first).to_contain_text("gave a game to")
    assert not survey(teacher, [(size,) for size in SCREENS] + [(SCREENS[3], 200)])
