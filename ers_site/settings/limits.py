"""How much one visitor, or all together, may ask of the site."""

from . import environment
from .storage import REDIS_URL

_HIGHEST = 10_000_000

SERVER = environment.choice("ERS_SERVER", "daphne", ("daphne", "uvicorn"))
CORE = environment.number("ERS_CORE", 0, 0, 8191) if environment.text("ERS_CORE") else None
# One process does everything when embedded. `make rushes` measures the site at these defaults.
MAX_GAMES = environment.number("ERS_MAX_GAMES", 500 if REDIS_URL else 300, 1, _HIGHEST)
MAX_MISSED_CODES = environment.number("ERS_MAX_MISSED_CODES", 120, 1, _HIGHEST)  # by one address in a minute
MAX_MESSAGES_A_SECOND = environment.number("ERS_MAX_MESSAGES_A_SECOND", 60, 10, _HIGHEST)
# Each web process counts these for itself.
MAX_RUNS = environment.number("ERS_MAX_RUNS", 1000, 1, _HIGHEST)
MAX_SOCKETS_FOR_USER = environment.number("ERS_MAX_SOCKETS_FOR_USER", 20, 2, _HIGHEST)
MAX_SOCKETS_FOR_ADDRESS = environment.number("ERS_MAX_SOCKETS_FOR_ADDRESS", 1500, 2, _HIGHEST)
MAX_WATCHERS = environment.number("ERS_MAX_WATCHERS", 1000, 0, _HIGHEST)
