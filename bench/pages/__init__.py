"""How quick the pages are: on a large database, and in a slow browser."""

from bench.pages.serving import measure

__all__ = ["measure"]
