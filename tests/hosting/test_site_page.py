import io
import re
import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from PIL import Image

from accounts import site
from accounts.models import Mail
from accounts.site import SitePage
from accounts.tasks import GUESTS_KEPT, MAIL_KEPT
from ers_site import VERSION
from games.models import Action, Reflex
from tests.games.ladder.club import people, play
from tests.harness.sites import ROOT, Site

from .conftest import PAGE, filled_in

ESTONIAN = {"Accept-Language": "et"}


def picture(kind):
    Image.new("RGB", (8, 8), "red").save(data := io.BytesIO(), kind)
    return data.getvalue()


def test_saving_the_form_as_it_is_changes_nothing(save):
    assert save().status_code == 302
    assert (Action.objects.count(), SitePage.objects.count()) == (0, 0)


def test_the_name_and_contact_are_text_on_every_page_and_in_mail(save, admin_user):
    save(name="<b>Kool & Co</b>", contact="help@example.org")
    for path in ("/", "/rules/", "/nothing/", "/accounts/login/"):
        page = Client().get(path).text
        assert "&lt;b&gt;Kool &amp; Co" in re.search("<title>.*</title>", page)[0]
        assert "<b>Kool" not in page
        assert 'href="mailto:help@example.org"' in page
    Client().post("/accounts/password/reset/", {"email": admin_user.email})
    mail = Mail.objects.get()
    assert mail.subject.startswith("<b>Kool & Co</b>: ")
    assert mail.body.endswith("<b>Kool & Co</b>\nhelp@example.org")
    assert Action.objects.get().detail == "name, contact"


@pytest.mark.parametrize(
    "bad", [{"name": "a\nb"}, {"name": " "}, {"words": "a*b"}, {"days_kept": "-1"}, {"days_kept": "9" * 30}]
)
def test_bad_input_saves_nothing_and_loses_nothing(save, bad):
    page = save(about_en="My long text", **bad).text
    assert ("Nothing was saved" in page, "My long text" in page, Action.objects.count()) == (True, True, 0)


def test_a_double_click_saves_once_and_a_second_tab_is_warned(save, owner):
    form = filled_in(owner)
    assert [save(form, name="Club", renew="on").status_code for _ in range(2)] == [302, 302]
    warned = save(form, name="Other")
    assert ("since you opened this page: Name." in warned.text, Action.objects.count()) == (True, 1)
    save(form, name="Other", before=warned.context["form"]["before"].value())
    assert site.current().name == "Other"


def test_an_old_tab_undoes_nothing_that_was_not_edited_in_it(save, owner):
    old = filled_in(owner)
    save(is_private="on", terms_en="Be kind", days_kept=9)
    assert save(old, contact="Room 12").status_code == 302
    chosen = site.current()
    assert (chosen.contact, chosen.is_private, chosen.days_kept) == ("Room 12", True, 9)
    assert SitePage.objects.get().text == "Be kind"


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_logo_is_shown_until_it_is_removed_and_must_be_whole(save, kind):
    data = picture(kind)
    for bad in (data[:-20], b"<svg/>", data + bytes(200 * 1024)):
        assert "not a whole PNG" in save(new_logo=SimpleUploadedFile("a.png", bad)).text
    save(new_logo=SimpleUploadedFile("a.html", data))
    save(name="Club")
    logo = Client().get(re.search(r'src="(/logo[^"]*)', Client().get("/").text)[1])
    assert (logo.content, logo["Content-Type"]) == (data, f"image/{kind}")
    save(drop_logo="on")
    assert (Client().get("/logo").status_code, "/logo" in Client().get("/").text) == (404, False)


def test_a_page_is_markdown_without_html_and_the_operators_words_come_first(save):
    assert "Mängi oma kätega" in Client().get("/terms/", headers=ESTONIAN).text
    save(terms_en="**Be kind** <script>x</script> [a](javascript:alert(1))")
    for page in (Client().get("/terms/", headers=headers).text for headers in ({}, ESTONIAN)):
        assert "<strong>Be kind</strong> &lt;script&gt;" in page
        assert 'href="javascript' not in page
    save(terms_et="Ole lahke", terms_en="")
    assert "Ole lahke" in Client().get("/terms/").text


def test_the_privacy_page_has_the_codes_figures_and_says_until_when_it_is_unreviewed(save):
    page = Client().get("/privacy/").text
    for words in ("yet to review", f"{GUESTS_KEPT.days} days", f"{MAIL_KEPT.days} days", f"{Reflex.KEPT:,}"):
        assert words in page
    save(is_privacy_reviewed="on", days_kept=30)
    page = Client().get("/privacy/").text
    assert ("yet to review" in page, "after 30 days" in page) == (False, True)


def test_the_last_copy_holds_while_the_database_is_down_and_with_none_nothing_is_shown(monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(site, "stored", fail)
    site.COPY.site.is_private = True
    site.forget()
    assert site.current().is_private
    with pytest.raises(OperationalError):
        site.Copy().read()


def test_the_checklist_follows_what_is_done(save, owner, settings):
    def done():
        return {item.topic for item in owner.get("/admin/").context["items"] if item.is_done}

    assert done() == set()
    save(contact="Room 12", is_privacy_reviewed="on")
    settings.PUBLIC_URL = "https://slap.example.org"
    for address in ("nobody", "me@example.org", "me@example.org"):
        owner.post(f"{PAGE}mail/", {"address": address})
    assert Mail.objects.get().address == "me@example.org"
    Mail.objects.update(error="Refused")
    assert "not sent: Refused" in owner.get("/admin/").text
    Mail.objects.update(status="sent")
    assert done() == {"Contact", "Privacy", "HTTPS", "Mail"}


def test_crawlers_are_led_to_public_pages_alone(save):
    players = people("Ada", "Bo")
    public, private = play(*players), play(*players, kind="private")
    sitemap = Client().get("/sitemap.xml").text
    assert (public.id in sitemap, private.id in sitemap) == (True, False)
    for address in re.findall("<loc>(.*?)</loc>", sitemap):
        page = Client().get(address)
        assert (page.status_code, "noindex" in page.text) == (200, False), address
    assert "noindex" in Client().get(private.get_absolute_url()).text
    assert "noindex" in Client().post("/tables/new/", follow=True).text
    assert {"Disallow: /t/", "Sitemap: http://testserver/sitemap.xml"} < set(
        Client().get("/robots.txt").text.split("\n")
    )
    save(is_private="on")
    assert Client().get("/robots.txt").text == "User-agent: *\nDisallow: /\n"


def test_the_command_and_the_admin_give_the_packages_version(owner, tmp_path):
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"] == VERSION
    assert Site(tmp_path).ers("--version").stdout == f"Slap {VERSION}\n"
    assert f"Slap {VERSION}" in owner.get("/admin/").text
