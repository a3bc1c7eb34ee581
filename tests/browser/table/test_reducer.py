import json

import msgspec

from tests.games.referee import chaos

GAMES = 14
FOLD = """async text => {
    const {reduce} = await import("/static/games/table/reducer.js");
    let [view, steps] = JSON.parse(text);
    return JSON.stringify(steps.map(events => view = events.reduce(reduce, view)));
}"""


def test_a_snapshot_plus_the_referees_events_equals_every_later_snapshot(visit):
    page = visit("/static/games/site/icon.svg")
    kinds = set()
    for seed in range(GAMES):
        game = chaos.play(seed, alone=seed >= GAMES - 2)
        (_, first), *steps = [(list(events), scene.view) for scene, events in game]
        sent = msgspec.json.encode([first, [events for events, _ in steps]]).decode()
        snapshots = json.loads(msgspec.json.encode([view for _, view in steps]))
        assert json.loads(page.evaluate(FOLD, sent)) == snapshots, seed
        kinds |= {event.__struct_config__.tag for events, _ in steps for event in events}
    assert kinds >= {
        "countdown",
        "go",
        "card",
        "taken",
        "late_slap",
        "false_slap",
        "left",
        "presence",
        "paused",
        "unpaused",
        "over",
    }
