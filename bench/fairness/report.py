"""Turns the races into tables, targets and a plot."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.fairness.browsers import SHAVED, BrowserDuel
from bench.fairness.duels import FAR, NEAR, Race, Tally
from bench.fairness.lateness import Span, overlaps
from bench.fairness.parties import Party
from bench.fairness.proxy import JITTER
from bench.figures import Targets, percentile, print_table, share_with_interval
from games.referee import timing

PROMISED_LAG = 250
MOST_GAINED = 75  # ms, by a page that delays its probes
OVERHEAD = 10  # ms that the server, the proxy and the players may add to a round trip


def wins(races: Sequence[Race]) -> int:
    return sum(race.winner == FAR for race in races)


def wins_by_arrival(races: Sequence[Race]) -> float:
    """A slap that arrived too late to be heard of came last. A tie counts half."""
    order = [[race.slaps.get(seat, {}).get("arrived", 10**6) for seat in (NEAR, FAR)] for race in races]
    return sum(1 if far < near else 0.5 if far == near else 0 for near, far in order)


def honest(faster: Sequence[Tally], equal: Sequence[Tally], races: int, targets: Targets) -> None:
    print("The distant player's share of races, with 95% intervals\n")
    rows = []
    for pair in zip(faster, equal, strict=True):
        shares = [
            share_with_interval(count(t.races), len(t.races))
            for t in pair
            for count in (wins, wins_by_arrival)
        ]
        rows.append([f"{pair[0].case.lag} ms", min(len(tally.races) for tally in pair), *shares])
    print_table(("Round trip", "Races", "10 ms faster", "by arrival", "Equal", "by arrival"), rows)

    def promised(tallies: Sequence[Tally]) -> list[float]:
        return [wins(t.races) / max(len(t.races), 1) for t in tallies if t.case.lag <= PROMISED_LAG]

    fewest = min(len(tally.races) for tally in (*faster, *equal))
    targets.check(f"{races} races in each case", f"{fewest} or more", fewest >= races)
    worst, low, high = min(promised(faster)), min(promised(equal)), max(promised(equal))
    targets.check("10 ms faster wins 99% at every lag", f"{worst:.2%} or more", worst >= 0.99)
    targets.check("Equals win 50% ± 3", f"{low:.1%} to {high:.1%}", 0.47 <= low <= high <= 0.53)
    control = max(wins_by_arrival(t.races) / max(len(t.races), 1) for t in faster if t.case.lag >= 50)
    targets.check("By arrival, the faster loses from 50 ms on", f"wins {control:.1%} at most", control < 0.5)


def harmless(tallies: Sequence[Tally], flagged_after: Mapping[str, int], targets: Targets) -> None:
    for tally in tallies:
        if tally.case.is_unopposed:
            share = share_with_interval(wins(tally.races), len(tally.races))
            print(f"Alone at {tally.case.lag} ms, with the next flip in, a good slap wins: {share}\n")
    penalties = sum(tally.penalties for tally in tallies)
    targets.check("No good slap is penalised", f"{penalties} were", penalties == 0)
    players = [player for tally in tallies for player in tally.distant_players]
    flagged = sum(player in flagged_after for player in players)
    targets.check("No honest distant player is flagged", f"{flagged} of {len(players)}", flagged == 0)


def verdicts(loopback: Tally, targets: Targets) -> None:
    waits = [race.verdict_wait for race in loopback.races if race.winner is not None]
    p50, p99 = percentile(waits, 0.5), percentile(waits, 0.99)
    targets.check("Verdict on loopback: p99 under 60 ms", f"p50 {p50:.0f} ms, p99 {p99:.0f} ms", p99 < 60)


def busy(named: Mapping[str, tuple[Tally, Sequence[Span]]], targets: Targets) -> None:
    """With each tally come the times at which the generator or its proxy ran late."""
    print("A player 200 ms away and 10 ms faster, on a server that is held up. Lateness is the p99, in ms\n")
    rows = []
    for name, (tally, stalls) in named.items():
        races, late = tally.races, sorted(stalls)
        clean = [
            r for r in races if not overlaps(late, r.began, max(r.sent.values()) + tally.case.lag / 1000)
        ]
        near = [
            (race.late_by[NEAR], race.slaps[NEAR]["arrived"] - race.reactions[NEAR])
            for race in races
            if NEAR in race.slaps
        ]
        generator, server = (
            percentile((own for own, _ in near), 0.99),
            percentile((whole - own for own, whole in near), 0.99),
        )
        share = share_with_interval(wins(races), len(races))
        on_time = f"{wins(clean)} of {len(clean)}"
        rows.append((name, len(races), share, on_time, f"{generator:.0f}", f"{server:.0f}"))
        targets.check(
            f"{name}: the faster hand wins 99%", f"{share} of {len(races)}", wins(races) >= 0.99 * len(races)
        )
    print_table(
        ("Server", "Races", "Wins", "With the generator on time", "Its lateness", "The server's"), rows
    )
    penalties = sum(tally.penalties for tally, _ in named.values())
    targets.check("No good slap is penalised on a busy server", f"{penalties} were", penalties == 0)


def shaving(duel: BrowserDuel, flagged_at: Mapping[str, float], targets: Targets) -> None:
    """Seat 0 is an honest, throttled phone, and seat 1 shaves. `flagged_at` is in ms since the epoch."""
    phone, shaver = ([(at, slap) for at, slap in duel.slaps if slap["seat"] == seat] for seat in (NEAR, FAR))
    gained = [slap["reaction"] + SHAVED - slap["score"] for _, slap in shaver]
    found = f"a mean of {mean(gained):.0f} ms, at most {max(gained)}, in {len(gained)} slaps"
    targets.check(f"Chromium, shaving {SHAVED} ms: gains 75 ms at most", found, max(gained) <= MOST_GAINED)
    when = flagged_at.get(duel.players[FAR])
    before = sum(at <= when for at, _ in shaver) if when else None
    found = f"after {before} slaps, in mid-game" if before and before < len(shaver) else "not in mid-game"
    targets.check(
        f"Chromium, shaving {SHAVED} ms: flagged within 60 slaps", found, bool(before and before <= 60)
    )
    lost = [slap["score"] - slap["reaction"] for _, slap in phone]
    capped = sum(
        slap["trips"][0] > slap["round_trip"] and slap["score"] > slap["reaction"] for _, slap in phone
    )
    found = (
        f"{capped} of {len(phone)} slaps did; {sum(each > 0 for each in lost)} lost any for other causes too"
    )
    found += f", the worst {max(lost):.0f} ms"
    targets.check("A phone throttled four times over loses nothing by pings", found, capped == 0)
    targets.check(
        "That phone is not flagged",
        "it was" if duel.players[NEAR] in flagged_at else "it was not",
        duel.players[NEAR] not in flagged_at,
    )


def gains(tally: Tally) -> list[tuple[float, float]]:
    """For each slap, the ms gained and the slack: its allowance less the proxy's shortest trip."""
    scored = [(race.reactions[FAR], race.slaps[FAR]) for race in tally.races if FAR in race.slaps]
    shortest = tally.case.lag * (1 - JITTER)
    return [(true - slap["score"], slap["allowance"] - shortest) for true, slap in scored]


def cheats(named: Mapping[str, Tally], flagged_after: Mapping[str, int], targets: Targets) -> None:
    """`flagged_after` has the number of slaps at which each player who was flagged got their flag."""
    rows = []
    for name, tally in named.items():
        gained, case = gains(tally), tally.case
        flags = [flagged_after[player] for player in tally.distant_players if player in flagged_after]
        caught = f"{len(flags)} of {len(tally.distant_players)}" + (
            f", within {max(flags)} slaps" if flags else ""
        )
        share = share_with_interval(wins(tally.races), len(tally.races))
        rows.append((name, share, f"{mean(gain for gain, _ in gained):.0f} ms", caught))
        is_caught = len(flags) == len(tally.distant_players) and max(flags) <= 60
        targets.check(f"{name}: flagged within 60 slaps", caught, is_caught)
        if case.delays_probes:
            best = max(gain for gain, _ in gained)
            targets.check(
                f"{name}: gains 75 ms at most", f"at most {best:.0f} ms", round(best) <= MOST_GAINED
            )
        if case.claims_zero and not case.delays_probes:
            # Timers and scores are each rounded to a millisecond.
            beyond = sum(gain > slack + 3 for gain, slack in gained)
            most = f"at most {max(gain for gain, _ in gained):.0f} ms; {beyond} slaps gained more"
            targets.check(f"{name}: gains no more than its slack", most, beyond == 0)
            usual = percentile((slack for _, slack in gained), 0.5)
            fair = timing.SLACK + 2 * JITTER * case.lag + OVERHEAD
            targets.check(f"{name}: a usual slack of {fair:.0f} ms at most", f"{usual:.0f} ms", usual <= fair)
    print("Cheats against an equal next door\n")
    print_table(("Client", "Wins", "Mean gain", "Flagged"), rows)


def parties(named: Mapping[str, tuple[Party, Tally]], races: int, targets: Targets) -> None:
    print("In front of a screen: the share of races against a buzzer on good Wi-Fi\n")
    rows = []
    for name, (party, tally) in named.items():
        count, gained = len(tally.races), gains(tally)
        shares = [share_with_interval(won(tally.races), count) for won in (wins, wins_by_arrival)]
        rows.append((name, count, *shares, f"{mean(gain for gain, _ in gained):.0f} ms"))
        share, found = wins(tally.races) / count, f"{shares[0]} of {count}"
        if party.fault:
            # Each of two web processes rounds its times to a millisecond.
            beyond = sum(gain > allowance + 3 for gain, allowance in gained)
            most = f"at most {max(gain for gain, _ in gained):.0f} ms; {beyond} slaps gained more"
            targets.check(f"{name}: gains no more than its allowance", most, beyond == 0)
        elif party.faster_by is None:
            targets.check(f"{name}: wins 50% ± 3", found, count >= races and 0.47 <= share <= 0.53)
        elif party.faster_by > 0:
            targets.check(f"{name}: wins 97%", found, count >= races and share >= 0.97)
        else:
            targets.check(f"{name}: wins 3% at most", found, count >= races and share <= 0.03)
        if party.uses_whole_window:
            found = f"{tally.too_slow} of {2 * count} slaps were too slow"
            targets.check("The screen's lag costs nobody a window", found, tally.too_slow == 0)
    print_table(("Rival", "Races", "Wins", "by arrival", "Mean gain"), rows)
    penalties = sum(tally.penalties for party, tally in named.values() if not party.fault)
    targets.check("No good slap in front of a screen is penalised", f"{penalties} were", penalties == 0)


def plot(faster: Sequence[Tally], equal: Sequence[Tally], path: Path) -> None:
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, tallies, title in zip(panels, (faster, equal), ("10 ms faster", "Equally fast"), strict=True):
        lags = [tally.case.lag for tally in tallies]
        for count, label, style in ((wins, "Slap's verdict", "o-"), (wins_by_arrival, "By arrival", "s--")):
            axes.plot(lags, [100 * count(t.races) / len(t.races) for t in tallies], style, label=label)
        axes.axvspan(timing.ALLOWANCE_CAP, max(lags) + 20, color="0.92", label="Past the cap")
        axes.set(title=f"The distant player is {title.lower()}", xlabel="Round trip, ms", ylim=(-3, 103))
    panels[0].set_ylabel("Their share of races, %")
    panels[1].legend()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
