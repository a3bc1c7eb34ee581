"""The game's pages in the Django admin."""

from games.admin import matches

__all__ = ["matches"]
