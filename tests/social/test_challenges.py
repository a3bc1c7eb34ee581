import msgspec
import pytest
from django.utils import timezone

from accounts.models import User
from games.matches import sources
from games.models import FrontPlace, Maintenance, Match
from games.referee.public import Ending
from games.referee.setup import Setup
from social import challenges, friends, inbox
from social.models import Challenge
from social.terms import Terms
from tests.games.ladder import club
from tests.solo.playing import played

BLITZ = {"length": "five", "pace": "blitz", "patterns": ["pair", "tens"]}


def answer(press, user, how):
    return press(user, f"/challenges/{Challenge.objects.latest('id').pk}/{how}/")


def test_one_press_sends_a_sprint_and_accepting_puts_both_at_its_table(press, trio):
    ada, bo, cy = trio
    for _ in range(2):
        press(ada, "/challenges/", name="Bo")
    (seen,) = inbox.read([bo.pk]).inboxes[bo.pk].challenges
    assert (seen.incoming, seen.name) == (True, "Ada")
    assert [answer(press, user, "accept")["status"] for user in (ada, cy)] == [409, 409]
    first, second = answer(press, bo, "accept"), answer(press, bo, "accept")
    match = Match.objects.get()
    assert first["go_to"] == second["go_to"] == f"/t/{match.table_code}/"
    assert (match.rated, match.listed, match.setup["rules"]["target"]) == (False, False, 7)
    assert inbox.read([ada.pk, cy.pk]).tables == {ada.pk: match.table_code}


def test_chosen_terms_are_played_and_become_the_usual_game(press, trio):
    ada, bo, cy = trio
    press(ada, "/challenges/", name="Bo", **BLITZ)
    press(ada, "/challenges/", name="Cy")
    answer(press, cy, "accept")
    setup = Match.objects.get().setup
    assert (setup["pace"], setup["rules"]["limit"], setup["rules"]["patterns"]) == (
        "blitz",
        400,
        ["pair", "tens"],
    )
    assert not bo.challenges_received.open().exists()


@pytest.mark.parametrize("wrong", [{"length": "ever"}, {"pace": "x"}, {"patterns": ["x"]}, {"patterns": []}])
def test_terms_that_cannot_be_played_are_refused(press, trio, wrong):
    assert press(trio[0], "/challenges/", name="Bo", **BLITZ | wrong)["status"] == 409
    assert not Challenge.objects.exists()


@pytest.mark.parametrize(("length", "pool"), [("sprint", "sprint"), ("five", "duel")])
def test_a_rated_challenge_has_its_pools_rules_and_moves_ratings(press, trio, length, pool):
    ada, bo, _ = trio
    press(ada, "/challenges/", name="Bo", **BLITZ | {"length": length, "rated": "on"})
    answer(press, bo, "accept")
    match = club.end(Match.objects.get(), Ending((0, 1)))
    assert msgspec.convert(match.setup, Setup) == sources.ranked_setup(pool)
    assert club.rating(ada, pool).mu > 25 > club.rating(bo, pool).mu


def test_a_guest_is_challenged_to_casual_games_only(press, trio):
    guest = User.objects.create_user("Lucky Otter", is_guest=True)
    rated = BLITZ | {"rated": "on"}
    press(trio[0], "/challenges/", name="Bo", **rated)
    assert "two accounts" in press(trio[0], "/challenges/", name="Lucky Otter", **rated)["message"]
    press(trio[0], "/challenges/", name="Lucky Otter")
    assert not guest.challenges_received.get().terms.rated


def test_not_turning_up_for_a_challenge_costs_and_gains_nothing(trio):
    challenges.send(trio[0], trio[1], Terms.of_pool("duel"))
    challenges.accept(Challenge.objects.get())
    club.end(Match.objects.get(), Ending(void="no_show", absent=(0,)))
    assert (FrontPlace.objects.count(), hasattr(trio[0], "conduct")) == (0, False)


@pytest.mark.parametrize(
    ("ending", "words"), [("decline", "Bo declined"), ("withdraw", ""), ("lapse", "did not answer")]
)
def test_a_challenge_that_has_ended_cannot_be_accepted(press, as_, trio, ending, words):
    ada, bo, _ = trio
    press(ada, "/challenges/", name="Bo")
    if ending == "lapse":
        Challenge.objects.update(lapses_at=timezone.now())
    else:
        answer(press, bo if ending == "decline" else ada, "cancel")
    assert answer(press, bo, "accept")["message"] == "That challenge is no longer open."
    cards = as_(ada).get("/challenges/cards.html", {"gone": Challenge.objects.get().pk}).text.strip()
    assert (words in cards, bool(cards)) == (True, bool(words))


def test_two_who_challenge_each_other_get_one_game_which_is_rated_only_if_both_asked(trio):
    ada, bo, _ = trio
    assert challenges.send(ada, bo, Terms.of_pool("sprint")) is None
    code = challenges.send(bo, ada, Terms())
    assert challenges.send(bo, ada, Terms()) == code
    assert Match.objects.values_list("table_code", "rated").get() == (code, False)


def test_after_a_ranked_duel_either_can_offer_a_rematch(press, as_, trio):
    ada, bo, _ = trio
    first = club.play(ada, bo)
    assert "Rematch" in as_(bo).get(f"/matches/{first.pk}/people/").text
    press(bo, f"/matches/{first.pk}/rematch/")
    assert "wants a rematch" in as_(ada).get("/challenges/cards.html").text
    press(ada, f"/matches/{first.pk}/rematch/")
    assert Match.objects.filter(status="open", rated=True, pool="duel").count() == 1


@pytest.mark.parametrize(
    ("choice", "statuses"), [("everyone", [200, 200]), ("friends", [200, 409]), ("nobody", [409, 409])]
)
def test_you_choose_who_may_challenge_you(press, trio, choice, statuses):
    ada, bo, cy = trio
    friends.ask(ada, bo, is_invited=True)
    press(ada, "/friends/choices/", challengers=choice)
    assert [press(user, "/challenges/", name="Ada")["status"] for user in (bo, cy)] == statuses


def test_nobody_can_keep_challenging_someone_who_says_no(press, trio):
    statuses = []
    for _ in range(5):
        statuses.append(press(trio[0], "/challenges/", name="Bo")["status"])
        answer(press, trio[1], "cancel")
    assert statuses == [200] * 4 + [409]
    assert [press(trio[0], "/challenges/", name="Cy")["status"] for _ in range(8)][-2:] == [200, 429]


def test_maintenance_leaves_a_challenge_open_and_starting_a_run_withdraws_it(press, trio):
    press(trio[0], "/challenges/", name="Bo")
    Maintenance.objects.create()
    assert "maintenance" in answer(press, trio[1], "accept")["message"]
    assert Challenge.objects.open().exists()
    played(trio[0])
    assert not Challenge.objects.open().exists()
