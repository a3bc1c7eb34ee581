import msgspec
import pytest

from games.bots.levels import LEVELS
from games.matches import sources
from games.models import Match
from games.moderation.voiding import void_match
from games.referee.events import Over
from games.referee.length import by_length
from games.referee.public import Ending
from games.rules.house import Rules
from solo import campaign, courses
from tests.games.ladder import club

from .playing import Hand

SPRINT = by_length(sources.setup())["sprint"]


def duel(user, bot="pip", places=(0, 1), slaps=(7, 3), false_slaps=0, setup=SPRINT):
    match = club.end(club.deal(user, bot, kind="private"), Ending(places))
    match.setup = msgspec.to_builtins(setup)
    players = list(match.players.order_by("seat"))
    players[0].slaps_won, players[1].slaps_won, players[0].false_slaps = *slaps, false_slaps
    sources.played.send(Match, match=match, players=players, events=[Over(Ending(places), None)], reflexes=[])
    return match


@pytest.mark.parametrize(
    ("game", "feats"),
    [
        ({}, {"win", "clean", "wide"}),
        ({"slaps": (7, 4)}, {"win", "clean"}),
        ({"false_slaps": 1}, {"win", "wide"}),
        ({"places": (1, 0)}, set()),
        ({"setup": sources.setup(Rules(patterns=("pair",)))}, set()),
        ({"setup": sources.setup(Rules(target=1))}, set()),
    ],
)
def test_a_bot_gives_three_stars_under_the_usual_rules(ada, game, feats):
    duel(ada, **game)
    assert campaign.ladder(ada.pk)[0].feats == feats


def test_a_win_offers_the_next_bot_and_a_void_takes_its_stars_back(as_, mod, ada, store):
    match = duel(ada, "dot")
    assert "Next bot: Fern" in as_(ada).get(f"/matches/{match.pk}/stars/").text
    assert campaign.next_rung(campaign.ladder(ada.pk)).level.key == "fern"
    void_match(match, mod, "Lag")
    assert campaign.next_rung(campaign.ladder(ada.pk)).level.key == "pip"


def test_each_bot_has_a_character_and_none_is_locked(client, db):
    page = client.get("/bots/").text
    assert list(campaign.CHARACTERS) == list(LEVELS)
    assert all(f'name="bot" value="{key}"' in page for key in LEVELS)


@pytest.mark.parametrize(("reaction", "bot"), [(250, "zap"), (None, "pip")])
def test_a_drill_says_which_bot_is_your_match(reaction, bot):
    piles = Hand(courses.drill(1200)).play([reaction] * 12)
    assert campaign.equal_of(piles, LEVELS.values()).key == bot
