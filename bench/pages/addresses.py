"""What the benchmark asks for, and as whom."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bench.pages.filling import PLAYERS, Landmarks

_ADMIN_LISTS = {
    "accounts/user/": [
        "", "p=2000", "q=p", "q=p777", "q=nobody", "q=p777@example.org", "standing=banned", "standing=staff",
        "standing=guests",
    ],
    "games/match/": [
        "", "p=40", "p=2000", "q=Busy", "q=Plain", "q=ABCDEF", "q=Hermit&game=duel", "q=Busy&game=four",
        "status__exact=void", "status__exact=open", "game=private", "game=four",
        "status__exact=void&game=four", "q=Busy&status__exact=void",
    ],
    "solo/run/": ["", "p=2000", "q=Busy", "mode__exact=race"],
    "games/livetable/": [""],
    "tournaments/tournament/": ["", "q=Arena"],
    **{page: [""] for page in (
        "tournaments/schedule/", "social/room/", "social/challenge/", "accounts/notice/", "accounts/mail/",
        "games/bot/", "auth/group/",
    )},
    "games/case/": ["", "p=1000", "status__exact=open", "cause__exact=too_steady", "q=Busy"],
    "games/action/": ["", "p=1000", "kind__exact=ban", "q=Operator", "q=Busy"],
}  # fmt: skip
_PLAIN_PAGES = [
    "/rules/", "/tutorial/", "/about/", "/privacy/", "/terms/", "/robots.txt", "/sitemap.xml", "/jsi18n/",
    "/matches/open/", "/preview.png", "/tables/preview.png",
]  # fmt: skip
_ACCOUNT_PAGES = ("", "notices/", "email/", "2fa/")
_MATCH_PAGES = ("", "replay.json", "show.json", "report/", "people/", "preview.png")
_BOARD_VIEWS = ("", "device=touch", "page=200", f"page={PLAYERS}")


class Visit(NamedTuple):
    path: str
    viewer: str | None = None
    status: int = 200


def visits(marks: Landmarks) -> dict[str, list[Visit]]:
    """By the name of their row in the report."""
    played, searches = marks.played, _searches(marks)
    boards = [(board, period) for board in ("duel", "hands") for period in ("all", "month")][:3]
    pairs = [("Plain", None), ("Plain", "Busy"), ("Busy", None), ("Busy", "Rival"), ("Hermit", "Busy")]
    return {
        "home, /watch/ and a closed table": [
            *_as([None, "Busy", "Plain"], ["/", "/watch/"]),
            *_as(["Busy", "Plain"], ["/games.html"]),
            Visit(f"/t/{marks.old_code}/", "Busy", status=410),
        ],
        "a table in play": _as(
            [None, "Busy"], [f"/t/{marks.table}/{page}" for page in ("", "screen/", "qr.svg")]
        ),
        "rules, the queue and the site's own pages": [
            *_as([None, "Busy"], _PLAIN_PAGES),
            Visit("/queue/", "Busy"),
            Visit(f"/matches/{played}/stars/", "Busy", status=204),
        ],
        "accounts": [
            *_as([None], [f"/accounts/{page}/" for page in ("login", "signup", "password/reset")]),
            *_as(["Busy"], [f"/accounts/{page}" for page in _ACCOUNT_PAGES]),
        ],
        "/matches/": [Visit(f"/matches/?{query}", viewer) for query, viewer in searches],
        "a match and its replay": _as(["Busy"], [f"/matches/{played}/{page}" for page in _MATCH_PAGES]),
        "leaderboards": _as(
            [None, "Plain"],
            [
                f"/leaderboard/?board={board}&period={period}&page={page}"
                for board, period in boards
                for page in (1, PLAYERS // 100, PLAYERS)  # the first, the middle and the last
            ],
        ),
        "the daily, survival, a run and the bots": _as(
            [None, "Busy", "Plain"],
            [
                *(f"/{board}/?{query}" for board in ("daily", "survival") for query in _BOARD_VIEWS),
                *(
                    "/drill/",
                    "/bots/",
                    *(f"/runs/{marks.run}/{page}" for page in ("", "result/", "show.json", "race/")),
                ),
            ],
        ),
        "API: runs and their boards": _as(
            [None],
            [
                "/api/v1/players/Busy/runs",
                "/api/v1/boards/daily",
                "/api/v1/boards/survival",
                f"/api/v1/runs/{marks.run}",
            ],
        ),
        "friends, and boards among them": _as(
            ["Busy", "Plain"],
            [
                *(f"/friends/{page}" for page in ("", "lists.html", "brief.html")),
                "/leaderboard/?among=friends",
                "/daily/?among=friends",
            ],
        ),
        "challenges, rooms and invitations": _as(
            ["Rival", "Plain"],
            [
                *("/challenges/cards.html", "/players/Busy/ties.html", "/players/Busy/challenge/"),
                *(f"/r/{marks.room}/", f"/r/{marks.room}/games.html", f"/invite/{marks.invitation}/"),
            ],
        ),
        "tournaments": _as(
            ["Busy", "Plain"],
            [
                *(
                    "/tournaments/",
                    "/tournaments/new/",
                    "/api/v1/tournaments",
                    f"/api/v1/tournaments/{marks.arena}",
                ),
                *(f"/tournaments/{marks.arena}/{page}" for page in ("", "screen/", "games/", "results.csv")),
            ],
        ),
        "API: the caller, challenges and the document": _as(
            ["Busy"],
            [
                f"/api/v1/{page}"
                for page in ("", "openapi.json", "me", "challenges", f"challenges/{marks.challenge}")
            ],
        ),
        "profiles": [
            Visit(f"/players/{name}/{part}", viewer)
            for name, viewer in pairs
            for part in ("", "figures.html", "history.html")
        ],
        "API: 100 matches": [
            Visit(f"/api/v1/matches?limit=100&{query}", viewer) for query, viewer in searches
        ],
        "API: a match, a replay, an export": _as(
            [None],
            [f"/api/v1/matches/{played}", f"/api/v1/matches/{played}/replay", "/api/v1/players/Plain/export"],
        ),
        "API: players": [Visit(f"/api/v1/players/{name}", viewer) for name, viewer in pairs],
        "API: leaderboards": [
            Visit(f"/api/v1/leaderboards/{board}?period={period}&limit=100&start={start}")
            for board, period in boards
            for start in (0, PLAYERS * (49 if period == "month" else 99) // 100)
        ],
        "admin: front page and records": _as(
            ["Operator"],
            [
                "/admin/",
                "/admin/accounts/user/1/change/",
                f"/admin/games/match/{marks.old}/change/",
                f"/admin/games/case/{marks.case}/change/",
            ],
        ),
        "admin: lists": _as(
            ["Operator"],
            [f"/admin/{page}?{query}" for page, queries in _ADMIN_LISTS.items() for query in queries],
        ),
    }


def _searches(marks: Landmarks) -> list[tuple[str, str | None]]:
    microseconds = (marks.old_at - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1)
    deep, day = f"cursor={microseconds}-{marks.old}", marks.old_at.date()
    days = f"since={day - timedelta(days=2)}&until={day}"
    public = ["", deep, days, f"pool=four&{deep}", "player=Plain", f"player=Busy&{days}", "player=Hermit"]
    return [
        *((query, None) for query in public),
        *((query, "Busy") for query in ("", deep, "player=Busy&pool=four", "player=Hermit")),
        *((query, "Hermit") for query in ("player=Rival", f"player=Busy&{deep}", "player=Plain")),
    ]


def _as(viewers: Iterable[str | None], paths: list[str]) -> list[Visit]:
    return [Visit(path, viewer) for viewer in viewers for path in paths]
