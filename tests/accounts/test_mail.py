import re
from datetime import timedelta

import psycopg
import pytest
from django.test import Client
from django.utils import timezone

from accounts import mail, tasks
from accounts.models import Mail, User
from accounts.personal_data import everything_about
from tests.harness.clients import fetch
from tests.harness.process import PATIENCE
from tests.harness.sites import cluster_site, embedded_site

from .mail_server import mail_server

RESET = "/accounts/password/reset/"


@pytest.fixture
def server(settings):
    with mail_server() as server:
        settings.EMAIL_BACKEND = "accounts.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def letter(client, member):
    client.post(RESET, {"email": member.email})
    return Mail.objects.get()


def send_after(letter, **time):
    mail.send_due(lambda: letter.created_at + timedelta(**time))
    return Mail.objects.values_list("status", "attempts").get()


def test_the_page_is_the_same_for_any_address_and_never_calls_the_mail_server(member, server):
    def seen(address):
        page = Client().post(RESET, {"email": address}, follow=True)
        return page.redirect_chain, page.status_code, re.sub(r'value="\w{64}"', "", page.text)

    assert seen(member.email) == seen("nobody@example.org")
    assert (Mail.objects.get().address, server.calls.qsize()) == (member.email, 0)


def test_a_refused_message_is_tried_again_later_and_later_and_goes_out_once(letter, server):
    server.manner = "refuses"
    assert [send_after(letter, seconds=at)[1] for at in (1, 10, 11, 30, 31)] == [1, 1, 2, 2, 3]
    assert "No such mailbox" in mail.failing().get().error
    server.manner = "accepts"
    assert [send_after(letter, hours=at) for at in (1, 2)] == [("sent", 4)] * 2
    address, text = server.inbox.get_nowait()
    assert (address, text.split(), server.inbox.qsize()) == ("oie@example.org", letter.body.split(), 0)
    assert (Mail.objects.get().body, mail.failing().count()) == ("", 0)


def test_a_message_is_given_up_after_six_hours_and_cleared_away_after_a_week(letter, server):
    server.manner = "refuses"
    assert [send_after(letter, minutes=at) for at in (359, 361)] == [("waiting", 1), ("failed", 1)]
    assert mail.failing().get().body == ""
    for days, left in ((6, 1), (8, 0)):
        tasks.clear_away_at(timezone.now() + timedelta(days=days))
        assert Mail.objects.count() == left


@pytest.mark.parametrize(("manner", "limit"), [("hangs", "EMAIL_TIMEOUT"), ("drips", "EMAIL_DEADLINE")])
def test_a_server_that_never_finishes_is_left(letter, server, settings, manner, limit):
    server.manner = manner
    settings.EMAIL_TIMEOUT = settings.EMAIL_DEADLINE = 1000
    setattr(settings, limit, 0.1)
    assert send_after(letter, seconds=1) == ("waiting", 1)
    assert mail.failing().get().error.startswith("SMTP")


def test_a_message_is_left_to_the_worker_that_took_it_until_that_one_must_be_dead(
    letter, server, monkeypatch
):
    with monkeypatch.context() as dying:
        dying.setattr(mail, "_attempt", lambda *_: None)
        send_after(letter, seconds=1)
    assert [send_after(letter, minutes=at) for at in (1, 3)] == [("waiting", 1), ("sent", 2)]


def test_the_admin_shows_a_failure_but_never_the_link(client, letter, server):
    server.manner = "quotes"
    send_after(letter, seconds=1)
    client.force_login(User.objects.create_superuser("Olga"))
    assert "Mail not sent" in client.get("/admin/").text
    key = re.search(r"/key/([^/]+)/", letter.body)[1]
    for page in ("", f"{letter.pk}/change/"):
        text = client.get(f"/admin/accounts/mail/{page}").text
        assert ("Spam" in text, key in text) == (True, False)


@pytest.mark.parametrize("backend", ["console", "smtp"])
def test_the_admin_says_where_mail_goes_without_a_server(db, client, settings, backend):
    settings.EMAIL_BACKEND = f"django.core.mail.backends.{backend}.EmailBackend"
    client.force_login(User.objects.create_superuser("Olga"))
    assert ("<h2>No mail server" in client.get("/admin/accounts/mail/").text) == (backend == "console")


def test_mail_is_in_the_download_without_its_link_and_goes_with_the_account(member, letter):
    (listed,) = everything_about(member)["mail"]
    assert (listed["address"], "/key/" in str(listed)) == (member.email, False)
    member.delete()
    assert not Mail.objects.exists()


def ask_for_resets(site, count):
    site.shell(
        "from accounts.models import User\n"
        f"for n in range({count}): User.objects.create_user(f'U{{n}}', f'u{{n}}@example.org')"
    )
    for number in range(count):
        assert fetch(site.urls[0], RESET, form={"email": f"u{number}@example.org"}).status == 302


def test_an_embedded_server_sends_mail(tmp_path):
    with (
        mail_server() as server,
        embedded_site(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{server.port}") as site,
    ):
        ask_for_resets(site, 1)
        assert "/accounts/password/reset/key/" in server.inbox.get(timeout=PATIENCE)[1]


def test_a_cluster_stays_ready_while_the_server_hangs_and_sends_afterwards(tmp_path, redis_url, postgres_url):
    with mail_server() as server:
        server.manner = "hangs"
        env = {"EMAIL_URL": f"smtp://127.0.0.1:{server.port}", "ERS_DATABASE_CONNECTIONS": 2}
        with cluster_site(tmp_path, redis_url, postgres_url, webs=1, **env) as site:
            ask_for_resets(site, 6)
            server.calls.get(timeout=PATIENCE)
            assert fetch(site.urls[0], "/readyz").status == 200
            with psycopg.connect(site.env["DATABASE_URL"]) as database:
                assert database.execute("SELECT sum(attempts) FROM accounts_mail").fetchone() == (1,)
            server.manner = "accepts"
            server.released.set()
            assert len({server.inbox.get(timeout=PATIENCE)[0] for _ in range(5)}) == 5
