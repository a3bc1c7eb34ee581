"""What the database keeps of the game."""

from games.models.action import Action
from games.models.case import Case
from games.models.conduct import Conduct
from games.models.match import Match, MatchPlayer, Pool, Replay, new_match_id
from games.models.queue import FrontPlace, QueueEntry, Summons
from games.models.rating import Rating, RatingChange
from games.models.reflex import Hand, Reflex
from games.models.switches import Bot, LiveTable, Maintenance

__all__ = [
    "Action",
    "Bot",
    "Case",
    "Conduct",
    "FrontPlace",
    "Hand",
    "LiveTable",
    "Maintenance",
    "Match",
    "MatchPlayer",
    "Pool",
    "QueueEntry",
    "Rating",
    "RatingChange",
    "Reflex",
    "Replay",
    "Summons",
    "new_match_id",
]
