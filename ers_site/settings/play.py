"""The timings and sizes of games, with the periodic tasks that keep them going."""

import environ

_env = environ.Env()

PACES_MS = {
    "relaxed": _env.int("ERS_PACE_RELAXED_MS", 1200),
    "normal": _env.int("ERS_PACE_NORMAL_MS", 800),
    "blitz": _env.int("ERS_PACE_BLITZ_MS", 500),
}
TURN_MS = _env.int("ERS_TURN_MS", 5000)
COUNTDOWN_MS = _env.int("ERS_COUNTDOWN_MS", 3000)
# How long someone waits alone in the ranked queue before a bot steps in.
BOT_AFTER_MS = _env.int("ERS_BOT_AFTER_MS", 15000)
# The most cards dealt to one seat, for short games. Unset, the whole deck is dealt.
HAND_SIZE = _env.int("ERS_HAND_SIZE", None)
# The card limit of ranked games. Unset, it is the Ranked preset's.
RANKED_LIMIT = _env.int("ERS_RANKED_LIMIT", None)

CELERY_BEAT_SCHEDULE = {
    "pair": {"task": "games.ladder.tasks.pair", "schedule": 1.0, "options": {"expires": 5}},
    "sweep": {"task": "games.replays.tasks.sweep", "schedule": 5.0, "options": {"expires": 20}},
}
