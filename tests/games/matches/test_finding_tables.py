"""The ways to a private table: its code in whatever is pasted, and the link on its replays."""

import pytest
from django.urls import reverse

from games.live import facade
from games.matches import codes, sources
from games.matches.tables import open_waiting_room
from games.models import Maintenance
from games.referee import commands
from tests.games.matches.test_lifecycle import start


@pytest.mark.parametrize(
    "text",
    [
        "fkpr9n",
        "Table code:FKPR9N",
        "Laua kood: FKPR9N.",
        "https://example.org/t/FKPR9N/?fbclid=abc",
        "https://example.org/t/fkpr9n#top",
        "Come and play Slap with me. https://example.org/t/FKPR9N/ see you at 8/9",
        "https://example.org/t/FKPR9Nsee you",
        "https://example.com/out?h=XXXXXX&u=https%3A%2F%2Fexample.org%2Ft%2FFKPR9N%2F",
        "find your rhythm at FKPR9N",
        "the code is “fkp r9n”",
        "F-K-P-R-9-N",
        "\u200eFKP\u200bR9N\n",
        "\uff26\uff2b\uff30\uff32\uff19\uff2e",
        "コードはFKPR9Nです",
    ],
)
def test_the_code_is_found_in_what_people_paste_or_type(text):
    assert codes.find(text) == "FKPR9N"


@pytest.mark.parametrize(
    "text", [" ", "see you at eight", "https://example.org/rules/", "FKPR9", "FKPR9NN", "🂡"]
)
def test_the_box_says_when_there_is_no_code(client, db, text):
    response = client.get("/join/", {"code": text})
    assert (response.status_code, "There is no table code in that" in response.text) == (404, True)


def test_a_mistyped_code_is_shown_back(client, db, store):
    assert "“FKPR0N”" in client.get("/join/", {"code": "fkpr0n"}, follow=True).text


def test_an_address_with_words_stuck_to_its_code_leads_to_the_table(client):
    assert client.get("/t/FKPR9N see you/").url == "/t/FKPR9N/"


def test_a_replay_leads_back_only_those_who_have_sat_at_its_table(client, four, store):
    host, friend, stranger, removed = four
    match = start(sources.LOBBY, host, friend, removed)
    for command in (
        commands.CallOff(host.username, match.id),
        commands.Stand(friend.username),
        commands.Remove(host.username, str(removed.pk)),
    ):
        facade.apply(match.table_code, command)

    def is_led_back(user):
        client.force_login(user)
        return reverse("table", args=[match.table_code]) in client.get(match.get_absolute_url()).text

    assert list(map(is_led_back, (host, friend, stranger, removed))) == [True, True, False, False]


def test_the_waiting_room_shows_the_maintenance_notice(client, four, store):
    page = reverse("table", args=[open_waiting_room(sources.LOBBY, sources.setup(), four[0])])
    assert "paused for maintenance" not in client.get(page).text
    Maintenance.objects.create(notice="Back at <b>nine</b>")
    assert "Back at &lt;b&gt;nine" in client.get(page).text
