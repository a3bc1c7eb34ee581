from tests.games.replays.archive import archive

__all__ = ["archive"]
