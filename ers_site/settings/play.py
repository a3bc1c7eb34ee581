"""The timings and sizes of games, with the periodic tasks that keep them going."""

from . import environment

PACES_MS = {
    "relaxed": environment.number("ERS_PACE_RELAXED_MS", 1200, 10, 10_000),
    "normal": environment.number("ERS_PACE_NORMAL_MS", 800, 10, 10_000),
    "blitz": environment.number("ERS_PACE_BLITZ_MS", 500, 10, 10_000),
}
TURN_MS = environment.number("ERS_TURN_MS", 5000, 10, 30_000)
COUNTDOWN_MS = environment.number("ERS_COUNTDOWN_MS", 3000, 0, 30_000)
# Off behind a proxy that answers WebSocket pings itself, which would rob distant players of their allowance.
TIME_PINGS = environment.choice("ERS_TIME_PINGS", "on", ("on", "off")) == "on"
# How long someone waits alone in the ranked queue before a bot steps in.
BOT_AFTER_MS = environment.number("ERS_BOT_AFTER_MS", 15_000, 0, 3_600_000)
# The most cards dealt to one seat, for short games. 0 deals the whole deck.
HAND_SIZE = environment.number("ERS_HAND_SIZE", 0, 0, 54) or None
# The card limit of ranked games. 0 keeps the Ranked preset's.
RANKED_LIMIT = environment.number("ERS_RANKED_LIMIT", 0, 0, 20_000) or None

CELERY_BEAT_SCHEDULE = {
    "pair": {"task": "games.ladder.tasks.pair", "schedule": 1.0, "options": {"expires": 5}},
    "heartbeat": {"task": "games.live.tasks.show_pulse", "schedule": 1.0, "options": {"expires": 2}},
    "clear_away": {"task": "accounts.tasks.clear_away", "schedule": 3600.0, "options": {"expires": 600}},
    "back_up": {"task": "ers_site.hosting.tasks.back_up", "schedule": 10.0, "options": {"expires": 10}},
    "remove_old": {
        "task": "ers_site.hosting.tasks.remove_old",
        "schedule": 3600.0,
        "options": {"expires": 600},
    },
    "mail": {"task": "accounts.tasks.send_mail", "schedule": 2.0, "options": {"expires": 10}},
    "lapsed_runs": {"task": "solo.tasks.close_lapsed", "schedule": 600.0, "options": {"expires": 300}},
    "social": {"task": "social.tasks.clear_away", "schedule": 60.0, "options": {"expires": 60}},
    "tournaments": {"task": "tournaments.tasks.run_due", "schedule": 0.5, "options": {"expires": 2}},
    "schedules": {"task": "tournaments.tasks.open_scheduled", "schedule": 10.0, "options": {"expires": 10}},
    "sweep": {"task": "games.replays.tasks.sweep", "schedule": 5.0, "options": {"expires": 20}},
}
