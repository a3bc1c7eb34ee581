from tests.games.ladder.conftest import four, store

__all__ = ["four", "store"]
