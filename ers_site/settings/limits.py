"""How much one visitor, or all together, may ask of the site."""

from . import environment

_HIGHEST = 10_000_000

MAX_GAMES = environment.number("ERS_MAX_GAMES", 750, 1, _HIGHEST)
MAX_MISSED_CODES = environment.number("ERS_MAX_MISSED_CODES", 120, 1, _HIGHEST)  # by one address in a minute
MAX_MESSAGES_A_SECOND = environment.number("ERS_MAX_MESSAGES_A_SECOND", 60, 10, _HIGHEST)
# Each web process counts these three for itself.
MAX_SOCKETS_FOR_USER = environment.number("ERS_MAX_SOCKETS_FOR_USER", 20, 2, _HIGHEST)
MAX_SOCKETS_FOR_ADDRESS = environment.number("ERS_MAX_SOCKETS_FOR_ADDRESS", 600, 2, _HIGHEST)
MAX_WATCHERS = environment.number("ERS_MAX_WATCHERS", 1000, 0, _HIGHEST)
