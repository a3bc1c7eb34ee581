"""What the database keeps of the game."""

from games.models.match import Match, MatchPlayer, Pool, Replay, new_match_id
from games.models.queue import QueueEntry
from games.models.rating import Rating, RatingChange

__all__ = ["Match", "MatchPlayer", "Pool", "QueueEntry", "Rating", "RatingChange", "Replay", "new_match_id"]
