from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.pages import DESKTOP, PHONE, PHONE_SIDEWAYS, button, fits_sideways

PATHS = (
    "/",
    "/rules/",
    "/accounts/signup/",
    "/accounts/login/",
    "/matches/",
    "/watch/",
    "/tournaments/",
    "/t/ZZZZZ/",
    "/lost/",
)


def test_the_ways_to_play_are_on_the_first_screen_and_no_page_is_too_wide(new_page):
    page = new_page(PHONE)
    for path in PATHS:
        page.goto(path)
        for device in (DESKTOP, PHONE_SIDEWAYS, PHONE):
            page.set_viewport_size(device["viewport"])
            expect(page.get_by_role("heading", level=1)).to_be_visible()
            assert fits_sideways(page), (path, device)
            for name in ("Play a bot", "Play ranked", "Create a table") if path == "/" else ():
                expect(button(page, name)).to_be_in_viewport(ratio=1)


def test_an_unknown_code_says_so_and_offers_a_way_on(visit):
    page = visit()
    page.get_by_label("Have a code?").fill("zzzzzz")
    button(page, "Join").click()
    expect(page.get_by_role("heading", name="There is no such table")).to_be_visible()
    button(page, "Create a table").click()
    expect(page.get_by_text("Invite friends")).to_be_visible()


def test_the_language_switch_keeps_the_page(visit):
    page = visit("/matches/")
    button(page, "Eesti").click()
    expect(page.locator("html")).to_have_attribute("lang", "et")
    assert page.url.endswith("/matches/")


def test_the_language_can_be_switched_at_the_table(visit):
    page = visit()
    button(page, "Create a table").click()
    expect(page.locator("#lobby-next")).to_have_text("Invite a friend or add a bot.")
    button(page, "Preferences").click()
    button(page, "Eesti").click()
    expect(page.locator("#lobby-next")).to_have_text("Kutsu sõber või lisa robot.")


def test_the_manifest_has_the_icons_that_a_home_screen_needs(visit):
    page = visit()
    address = page.locator("link[rel=manifest]").evaluate("link => link.href")
    icons = page.request.get(address).json()["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    assert all(page.request.get(urljoin(address, icon["src"])).ok for icon in icons)


RATED_PLAYER = """
from django.utils import timezone
from accounts.models import User
from games.models import Match
from solo import progress
user, match = User.objects.create_user("Charted"), Match.objects.create(status="void", setup={}, deal={})
user.ratings.create(pool="duel", mu=26, sigma=8, games=1)
change = {"mu_before": 25, "sigma_before": 8, "mu_after": 26, "sigma_after": 8}
user.rating_changes.create(pool="duel", match=match, place=1, **change)
for time in (300, 400):
    progress.note(user.pk, timezone.now(), [("pair", time), ("sandwich", time + 200)])
"""


def test_a_profile_fetches_its_later_parts_or_says_so_and_keeps_the_readers_place(site, new_page):
    site.shell(RATED_PLAYER)
    page = new_page(PHONE)
    page.route("**/history.html", lambda route: route.abort())
    page.goto("/players/Charted/")
    expect(page.get_by_role("img", name="The rating went from 1500 to 1530.")).to_be_visible()
    expect(page.get_by_text("Part of this page could not be loaded.")).to_have_count(1)
    page.unroute("**/history.html")
    page.get_by_role("link", name="Load it again").click()

    (tab := page.get_by_role("link", name="Sandwich", exact=True)).press("Enter")
    expect(page.get_by_text("600 ms", exact=True)).to_be_visible()
    expect(tab).to_be_focused()
    place = page.evaluate("scrollTo(0, 600), scrollY")
    page.reload()
    expect(tab).to_have_attribute("aria-current", "true")
    page.wait_for_function("place => place > 0 && scrollY === place", arg=place)
