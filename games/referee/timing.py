"""Every number that the referee judges time by, in milliseconds."""

# Scoring a slap.
SLACK = 25  # added to a round trip to make the allowance
ALLOWANCE_CAP = 300
ROUND_TRIP_STEP = 10  # a seat's round trip is rewritten only when it moves this far
# A round trip counts for no more than the pings' own plus this. With the slack and some 10 ms of the pings'
# jitter, it is all that a page can gain by delaying its probes.
DRAWING = 40
LONGEST_ROLL_CALL = 300  # how long a race waits for a web process that has not read its sockets
RACE_MARGIN = 10  # covers a round trip that has moved by less than one step
LATE_SLAPS = 1_000  # how long after a verdict a beaten slap is still added to it
SPILL_OVER = 250  # a slap this soon after a missed pattern was meant for that pattern
MAX_HANDICAP = 500
MAX_LEAST_REACTION = 1_000  # for programs
LONGEST_REACTION = 600_000

# Measuring a socket.
PROBES_KEPT = 10
PROBE_INTERVAL = 2_000
LEASE = 6_000

# Absence.
MISSED_TURNS = 3  # a count: this many turns in a row make a player away
AUTO_FLIPS = 20  # a count: a page may flip this many times for a player who does nothing else
AWAY_LIMIT = 60_000  # in a ranked game, a player away this long has left
NO_SHOW = 20_000  # how long a dealt match waits for its players to arrive
HOST_GRACE = 30_000  # long enough for a host on a phone to share the link from another app
SEAT_GRACE = 90_000  # between games
IDLE_TABLE = 300_000
PAUSES = 900_000  # all the pauses of one game together
SCREEN_SILENCE = 2_000  # a screen that takes this long to draw a card has dropped out
SCREEN_GRACE = 300_000  # how long a table waits for its screen

BOTS_MAY_MISS = 0.05  # a share of their tasks; past it, a match is not rated
OUTAGE = 2_000  # a deadline found this far past means that the server was down
START_LIMIT = 8_000  # how long "Start" waits for a worker to deal
REACTION_INTERVAL = 2_000
