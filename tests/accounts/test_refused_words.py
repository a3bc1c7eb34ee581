import pytest

from accounts import names, site
from accounts.refused_words import DEFAULT, BadLine, is_refused, read
from games.referee.refusal import Refused
from games.sockets import commands, protocol
from social import rooms
from tournaments import organiser

from .conftest import sign_up

RUDE = (
    "Fuck|f u c k|F.U.C.K.er|fuuuck|xXfuckXx|mother fu ck|fvck|fu\u200dck|ｆｕｃｋ|fυсk|Fück"
    "|BigAss|a55|аss|Sh1t|shit99"
    "|Scunthorpe cunt|bigcunt|Türa|T ü r a|suur munn|PERSE|s1tt"
)
INNOCENT = (
    "Scunthorpe|SCUNTHORPE United|Cassandra|Room 455|Class 4B|Marc Unter"
    "|Push it|Who Reads|Let's Hit It|8 Bit Champs|Yoshito"
    "|S Hitchcock|Dickens|Arsenal"
    "|Perseus|Assar|Sitter|Alits|Natura|Pedersen|Nigel|Niger|Bass|Паула|李明"
)


@pytest.mark.parametrize("name", RUDE.split("|"))
def test_it_sees_through_spacing_and_look_alikes(name):
    assert is_refused(name, DEFAULT)


@pytest.mark.parametrize("name", INNOCENT.split("|"))
def test_it_lets_innocent_names_in(name):
    assert not is_refused(name, DEFAULT)


def test_a_line_may_be_a_phrase_a_number_or_in_any_script():
    listing = "bad dog\n1488\nдурак*"
    assert [is_refused(name, listing) for name in ("Bad_Dog", "Kai 1488", "ДУРАКИ", "Dog")] == [True] * 3 + [
        False
    ]


@pytest.mark.parametrize("line", ["*", "a", "a*b", "!", "x" * 41])
def test_a_line_that_cannot_work_is_named(line):
    with pytest.raises(BadLine):
        read(f"fine\n{line}")


def test_every_kind_of_name_is_held_to_the_operators_list_and_old_ones_stay(client, member):
    site.COPY.site.words = "turnip\nõie"
    assert "does not allow" in sign_up(client, "Big Turnip").text
    for choose in (
        lambda name: names.new_name(name, None, is_program=True),
        lambda name: rooms.create(member, name, is_unlisted=False),
        organiser.valid_name,
    ):
        with pytest.raises(names.ValidationError, match="does not allow"):
            choose("Tur nip")
    with pytest.raises(Refused, match="does not allow"):
        commands.command_for(protocol.Nickname("Turn1p"), commands.Sender("socket", "1", "Õie", 0))
    assert names.free_name("Õie", asker=member) == "Õie"
