"""Every kind of page can be read on every screen, zoomed and with large text, in both languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS, ZOOMED, resize, speaking, survey, unreadable

VIEWS = [*((screen, 100) for screen in (*SCREENS, ZOOMED)), ((390, 844), 150), ((844, 390), 200)]
VIEWS += [((320, 568), 200)]
KEEP_A_MATCH = """
from accounts.models import User
from tests.games.replays.played import keep, short_duel
users = [User.objects.create_user(name) for name in ("Alexandria Montgomery", "xX_slapmaster_2000_Xx")]
keep(short_duel(), users, id="long-names")
from tournaments import entries
from tournaments.models import Tournament
Tournament.objects.create(id="cup", code="FKPR9N", name="The school's championship", is_public=True)
entries.join("cup", users[1])
"""
REPLAY = "/matches/long-names/?card=4"
PATHS = (
    "/",
    "/rules/",
    "/accounts/signup/",
    "/matches/",
    "/leaderboard/",
    "/players/Alexandria Montgomery/",
    "/api/v1/",
    "/drill/",
    "/daily/",
    "/bots/",
    "/friends/",
    "/players/Alexandria Montgomery/challenge/",
    "/tournaments/",
    "/tournaments/cup/",
    "/tutorial/",
    "/t/ZZZZZ/",
)


@pytest.fixture(scope="module", autouse=True)
def _match(site):
    site.shell(KEEP_A_MATCH)


@pytest.fixture(params=["en", "et"])
def page(request, new_page, site):
    page = new_page()
    with speaking(page, site.urls[0], request.param):
        yield page


def test_the_check_finds_words_that_are_cut_overlap_or_leave_the_screen(new_page):
    page = new_page()
    page.set_content("""<p style="width: 9px; overflow: hidden">Cut</p><p style="margin-left: -99px">Gone</p>
        <p style="margin: 0; height: 0">Over</p><p style="margin: 0">Under</p>""")
    assert unreadable(page) == ["cut: Cut", "off screen: Gone", "overlap: Under / Over"]


def test_pages_can_be_read(page):
    found = {}
    for path in PATHS:
        page.goto(path)
        found[path] = survey(page, VIEWS)
    assert not {path: faults for path, faults in found.items() if faults}


def test_the_waiting_room_can_be_read_and_start_leaves_room_for_it(page):
    page.goto("/")
    page.locator("form[action='/tables/new/'] button").first.click()
    page.locator("#lobby-add-bot button").click()
    expect(page.locator("#lobby-seats li")).to_have_count(2)
    assert not survey(page, VIEWS)
    for screen, text in VIEWS:
        resize(page, screen, text)
        expect(page.locator("#lobby-start")).to_be_in_viewport(ratio=0.99)
        bar = page.locator(".lobby-bar, #lobby-start").evaluate_all("all => all.map(box => box.offsetHeight)")
        assert max(bar) < screen[1] / 3, (screen, text)


def test_a_replay_opens_with_play_and_the_photo_finish_on_screen(page):
    page.goto(REPLAY)
    expect(page.locator(".lane")).to_have_count(2)
    assert not survey(page, VIEWS)
    for screen in SCREENS:
        resize(page, screen)
        expect(page.locator(".replay-toggle")).to_be_in_viewport(ratio=1)
        expect(page.locator(".lane-head .name").first).to_be_in_viewport(ratio=1)
