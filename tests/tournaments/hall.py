"""A tournament on the real database and store, with the worker's turns and the clock in the test's hands."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.live import facade
from games.referee.commands import Void
from games.referee.public import Ending
from tests.games.ladder import club
from tournaments import board, entries, organiser, tasks
from tournaments.models import Game, Tournament

WIN = (Ending((0, 1)), Ending((1, 0)))


class Hall:
    def __init__(self, monkeypatch, names, **terms):
        self.now = timezone.now() + timedelta(hours=1)  # ahead of the fields that default to the real time
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        self.teacher = User.objects.get_or_create(username="Teacher")[0]
        self.id = organiser.create(self.teacher, Tournament(name="Cup", **terms)).pk
        self.url = f"/tournaments/{self.id}/"
        self.users = {}
        for name in names:
            self.join(name)

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def board(self):
        return board.read(self.id)

    def join(self, name):
        self.users[name] = User.objects.get_or_create(username=name)[0]
        entries.join(self.id, self.users[name])

    def entrant(self, name):
        return self.tournament.entrants.get(user=self.users[name]).pk

    def start(self):
        organiser.start(self.id)
        return self.wait(0)

    def wait(self, seconds=10):
        """Then the worker takes a turn. Unlike the real one, it lets a fault through."""
        self.now += timedelta(seconds=seconds)
        for due in Tournament.objects.filter(due_at__lte=self.now):
            tasks.advance(due, self.now)
        return self

    def open_games(self):
        return list(Game.objects.filter(tournament=self.id, outcome="open").order_by("id"))

    def pairs(self):
        return {f"{game.one} {game.two}" for game in self.open_games()}

    def game_of(self, name):
        return next(game for game in self.open_games() if name in (str(game.one), str(game.two)))

    def end(self, match, ending, left=()):
        facade.apply(match.table_code, Void(match.pk, "abandoned"))
        return club.end(match, ending, left, self.now)

    def win(self, name):
        game = self.game_of(name)
        return self.end(game.match, WIN[str(game.two) == name])

    def miss(self, *names):
        game = self.game_of(names[0])
        absent = tuple(seat for seat, each in enumerate((game.one, game.two)) if str(each) in names)
        return self.end(game.match, Ending(void="no_show", absent=absent))

    def points(self):
        return {row.name: row.points for row in self.board.standings}

    def places(self):
        return {row.name: row.place for row in self.board.standings}

    def doing(self, name):
        return next(row.doing for row in self.board.standings + self.board.unplaced if row.name == name)
