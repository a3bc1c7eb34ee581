import re

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def simulate(capsys):
    def run(arguments):
        call_command("simulate", *arguments.split())
        return capsys.readouterr()

    return run


def test_it_reports_lengths_and_shares_with_a_progress_bar(simulate):
    printed = simulate("Zap pip --games 20 --seed 1")
    assert re.search(r"Cards: median \d+.*\n +zap +wins 100.0% +\(83.9% to 100.0%\)", printed.out)
    assert "0/20" in printed.err


def test_it_takes_any_house_rules_and_a_seed_repeats_the_games(simulate):
    arguments = (
        "pip dot+queen kit --games 5 --seed 7 --preset party --rule limit=40 --rule patterns=pair,joker"
    )
    first, second = (simulate(arguments).out.partition("Games:")[0] for _ in range(2))
    assert first == second
    assert '"patterns":["pair","joker"]' in first
    assert re.search(r"median 4\d,", first)


def test_the_two_studies_cover_every_bot_and_every_strategy(simulate):
    assert len(re.findall(r"\(in use: \d+\)", simulate("--ladder --games 1").out)) == 12
    assert simulate("--blind --games 1").out.count("otto+") == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pip", "name 2 to 10 bots"),
        ("pip hal", "no bot 'hal'"),
        ("pip pip+luck", "no blind strategy 'luck'"),
        ("--games 0", "above 0"),
        ("--rule burn=9", "burn cannot be '9'"),
        ("--rule patterns=twins", "patterns cannot be"),
        ("--rule colour=red", "NAME=VALUE"),
        ("--ladder pip", "name none"),
    ],
)
def test_bad_arguments_get_the_cause(simulate, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(arguments)
