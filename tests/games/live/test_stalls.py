import pytest

from games.live.stalls import BEAT, Stalls


def run(stalls, start, end):
    """The loop is idle, and every beat is a millisecond late."""
    for now in range(start, end, BEAT + 1):
        stalls.beat(now)
    return now


def sent_at_100():
    stalls = Stalls()
    return stalls, stalls.mark(run(stalls, 1, 101))


def test_a_calm_loop_has_lost_nothing():
    stalls, sent = sent_at_100()
    assert stalls.lost(sent, run(stalls, 111, 500) + 5) == 0


@pytest.mark.parametrize("has_beaten", [False, True])
def test_a_stall_just_before_a_slap_is_read_counts_whichever_the_loop_does_first(has_beaten):
    stalls, sent = sent_at_100()
    now = run(stalls, 111, 400) + BEAT + 60
    if has_beaten:
        stalls.beat(now)
    assert (stalls.lost(sent, now), stalls.lost(None, now), stalls.unsent(sent, now)) == (60, 60, 0)


def test_a_stall_just_after_a_card_is_sent_counts():
    stalls, sent = sent_at_100()
    now = run(stalls, 100 + BEAT + 60, 500)
    assert (stalls.lost(sent, now), stalls.unsent(sent, now), stalls.lost(None, now)) == (60, 60, 0)


def test_a_stall_while_the_player_was_looking_at_the_card_held_nothing_up():
    stalls, sent = sent_at_100()
    assert stalls.lost(sent, run(stalls, run(stalls, 111, 200) + 70, 500)) == 0
