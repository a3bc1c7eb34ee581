"""Starting a game against a bot, and what a table's page knows of its player's past."""

import msgspec
import pytest

from games.bots.levels import LEVELS
from games.ladder.results import QUEUE
from games.matches import codes, sources
from games.matches.start import Player, start_match
from games.models import Match, MatchPlayer
from games.rules.house import CLASSIC, SPRINT, Rules
from tests.games.ladder.conftest import four, store
from tests.games.replays.archive import DUEL
from tests.games.replays.played import keep

__all__ = ["four", "store"]

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("store")]


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ({}, CLASSIC),
        ({"length": "full"}, CLASSIC),
        ({"length": "five"}, Rules(limit=300)),
        ({"length": "sprint"}, SPRINT),
    ],
)
def test_a_bot_is_played_at_the_length_asked_for_and_otherwise_by_classic_rules(client, form, rules):
    assert client.post("/play/bot/", form).status_code == 302
    assert msgspec.convert(Match.objects.get().setup["rules"], Rules) == rules


def test_an_unknown_length_is_refused_in_words(client):
    response = client.post("/play/bot/", {"length": "ever"})
    assert (response.status_code, response.text, Match.objects.count()) == (
        400,
        "There is no such length.",
        0,
    )


def test_only_a_seated_player_is_told_their_best_slap_and_their_record_against_each_rival(client, four):
    ada, bo, cy, di = four
    for users in ([ada, bo], [ada, bo], [bo, ada], [ada, None]):
        last = keep(DUEL, users)
    last.players.filter(user=None).update(bot="otto")
    MatchPlayer.objects.update(best_ms=310)
    last.players.update(best_ms=40)  # a guess
    players = [Player(ada.pk), Player(bo.pk), Player(cy.pk), Player.from_level(LEVELS["otto"])]
    path = f"/t/{start_match(QUEUE, sources.ranked_setup(), players, pool='four').table_code}/"
    client.force_login(ada)
    assert client.get(path).context["past"] == {
        "best": 310,
        "records": {
            str(bo.pk): {"ahead": 2, "behind": 1},
            str(cy.pk): {"ahead": 0, "behind": 0},
            "bot-otto": {"ahead": 1, "behind": 0},
        },
    }
    client.force_login(di)
    assert client.get(path).context["past"] == {"best": None, "records": {}}


def test_a_code_that_spells_something_rude_is_drawn_again(monkeypatch):
    letters = iter("WTF7TK" + "FKPR9N")
    monkeypatch.setattr(codes.secrets, "choice", lambda _alphabet: next(letters))
    assert codes.new_codes(1) == ["FKPR9N"]
