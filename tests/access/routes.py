"""What each role must get from every HTTP route. A new route needs a row here."""

from typing import NamedTuple

# The player and the banned user have played {shared} against {suspect}. The watcher is an account that has
# not. Only the player has a second factor, and nobody has typed a password lately. The owner, a superuser,
# shows that what the others are refused can be done at all.
ROLES = ("visitor", "guest", "player", "watcher", "banned", "moderator", "owner")


def answers(line):
    """A status, or where a redirect leads: "on" is anywhere else. Only a + may change what is stored."""
    return dict(zip(ROLES, line.split(), strict=True))


def everyone(answer):
    return dict.fromkeys(ROLES, answer)


# fmt: off
#                            visitor guest   player  watcher banned  moderator owner
SIGNED_IN =         answers("login   200     200     200     200     200       200")
ACCOUNTS =          answers("login   signup  200     200     200     200       200")
ACCOUNTS_GO_ON =    answers("login   signup  on      on      on      on        on")
NEWCOMERS =         answers("200     200     on      on      on      on        on")
ENTERS =            answers("on+     on+     on      on      on      on        on")
PASSWORD_FIRST =    answers("login   signup  reauth  reauth  reauth  reauth    reauth")
SECOND_FACTOR =     answers("login   signup  reauth  on      on      on        on")
NO_SIGN_IN_BEGUN =  answers("login   on      on      on      on      on        on")
PLAYS =             answers("table+  table+  table+  table+  on      table+    table+")
RUNS =              answers("run+    run+    run+    run+    on      run+      run+")
STAFF =             answers("door    door    door    door    door    200       200")
STAFF_GO_ON =       answers("door    door    door    door    door    on        on")
STAFF_CHANGE =      answers("door    door    door    door    door    on+       on+")
STAFF_NOT_FOUND =   answers("door    door    door    door    door    404       404")
OWNER =             answers("door    door    door    door    door    403       200")
OWNER_CHANGES =     answers("door    door    door    door    door    403       on+")
NOBODY =            answers("door    door    door    door    door    403       403")
# fmt: on
ALL, GO_ON, NOT_FOUND, NO_METHOD = map(everyone, ["200", "on", "404", "405"])
TO_PASSWORD, TO_SIGN_IN = map(everyone, ["reauth", "login"])


class Route(NamedTuple):
    path: str
    get: dict
    post: dict
    form: dict | str | None = None  # a str is sent as JSON


PASSWORD = "seven-of-hearts"
NEW_PASSWORD = {"password1": "nine-of-clubs", "password2": "nine-of-clubs"}
REASON = {"reason": "Because"}

READ_ONLY = """
    / /rules/ /tutorial/ /leaderboard/ /players/Suspect/ /watch/ /t/{code}/ /t/{code}/qr.svg
    /t/{code}/screen/ /about/ /privacy/ /terms/ /robots.txt /sitemap.xml
    /matches/ /matches/{match}/ /matches/{match}/replay.json /matches/{match}/show.json /jsi18n/
    /preview.png /tables/preview.png /matches/{match}/preview.png
    /api/v1/ /api/v1/openapi.json /api/v1/leaderboards/duel /api/v1/players/Suspect
    /api/v1/players/Suspect/export /api/v1/matches /api/v1/matches/{match} /api/v1/matches/{match}/replay
    /games.html /players/Suspect/figures.html /players/Suspect/history.html
    /bots/ /runs/{run}/ /runs/{run}/result/ /runs/{run}/show.json
    /api/v1/runs/{run} /api/v1/players/Suspect/runs /api/v1/boards/daily
"""

GAME = [
    *(Route(path, ALL, NO_METHOD) for path in READ_ONLY.split()),
    Route("/static/000000000000/games/site/site.css", NOT_FOUND, NO_METHOD),
    Route("/logo", NOT_FOUND, NO_METHOD),
    Route("/healthz", ALL, NO_METHOD),
    Route("/readyz", everyone("503"), NO_METHOD),  # no worker runs here
    Route("/i18n/setlang/", GO_ON, answers("on on+ on+ on+ on+ on+ on+"), {"language": "en"}),
    Route("/play/bot/", GO_ON, PLAYS),
    Route("/tables/new/", GO_ON, PLAYS),
    *(Route(path, ALL, RUNS) for path in ("/daily/", "/survival/", "/drill/", "/runs/{run}/race/")),
    *(Route(f"/api/v1/{path}", ALL | {"visitor": "401"}, NO_METHOD) for path in ("me", "me/data")),
    Route("/api/v1/tables", NO_METHOD, answers("401 200+ 200+ 200+ 403 200+ 200+"), "{}"),
    Route(
        "/api/v1/challenges",
        ALL | {"visitor": "401"},
        answers("401 200+ 200+ 200+ 409 200+ 200+"),
        '{"name": "Suspect"}',
    ),
    Route("/api/v1/challenges/{challenge}", answers("401 404 200 404 404 404 404"), NO_METHOD),
    *(
        Route(
            "/api/v1/challenges/{challenge}/" + act, NO_METHOD, answers("401 404 200+ 404 404 404 404"), "{}"
        )
        for act in ("accept", "decline")
    ),
    Route("/matches/{match}/stars/", everyone("204"), NO_METHOD),
    Route("/join/?code={code}", everyone("table"), NO_METHOD),
    # The page tells a banned user why its socket is refused.
    Route("/queue/", answers("signup signup 200 200 200 200 200"), NO_METHOD),
    Route("/matches/open/", ALL, everyone("422"), "{}"),
    Route(
        "/matches/{shared}/report/",
        answers("login 403 200 403 403 403 403"),
        answers("login 403 on+ 403 403 403 403"),
        {"user": "{suspect}", "complaint": "cheating"},
    ),
    # Hands are secret until the end.
    Route("/matches/{live}/replay.json", NOT_FOUND, NO_METHOD),
    Route("/matches/{live}/show.json", NOT_FOUND, NO_METHOD),
    Route("/api/v1/matches/{live}/replay", NOT_FOUND, NO_METHOD),
    Route("/api/v1/nothing", NOT_FOUND, NO_METHOD),
]

# The suspect has challenged the player, who owns {room} and keeps {friends_room} for friends, of whom the
# watcher is one.
SUSPECT = {"name": "Suspect"}
REACHES = answers("on+ on+ on+ on+ on on+ on+")
OWN_ROWS = answers("on on+ on+ on+ on+ on+ on+")
ROOM_OWNER = answers("403 403 on+ 403 403 403 403")
SOCIAL_PAGES = """
    /friends/ /friends/lists.html /friends/brief.html /invite/{invitation}/ /players/Suspect/ties.html
    /players/Suspect/challenge/ /challenges/cards.html
"""
SOCIAL = [
    *(Route(path, ALL, NO_METHOD) for path in SOCIAL_PAGES.split()),
    Route("/friends/ask/", NO_METHOD, REACHES, SUSPECT),
    Route("/friends/block/", NO_METHOD, OWN_ROWS, SUSPECT),
    Route("/friends/choices/", NO_METHOD, OWN_ROWS, {"challengers": "nobody"}),
    Route("/friends/invitation/", NO_METHOD, everyone("on+")),
    Route("/invite/{invitation}/accept/", NO_METHOD, REACHES),
    Route("/matches/{shared}/people/", answers("204 204 200 204 200 204 204"), NO_METHOD),
    Route("/matches/{shared}/rematch/", NO_METHOD, answers("404 404 table+ 404 on 404 404")),
    Route("/challenges/", NO_METHOD, REACHES | {"player": "table+"}, SUSPECT),
    Route("/challenges/{challenge}/accept/", NO_METHOD, GO_ON | {"player": "table+"}),
    Route("/challenges/{challenge}/cancel/", NO_METHOD, GO_ON | {"player": "on+"}),
    Route("/rooms/new/", NO_METHOD, answers("on on on+ on+ on on+ on+"), {"name": "Attic"}),
    Route("/r/{room}/", ALL, PLAYS),
    Route("/r/{room}/games.html", ALL, NO_METHOD),
    Route("/r/{friends_room}/games.html", answers("403 403 200 200 403 403 403"), NO_METHOD),
    Route(
        "/r/{friends_room}/",
        answers("403 403 200 200 403 403 403"),
        answers("403 403 table+ table+ 403 403 403"),
    ),
    *(Route("/r/{room}/" + act, NO_METHOD, ROOM_OWNER) for act in ("lock/", "reset/", "delete/")),
]

# The player organises {cup}, which is open, and {past_cup}, which is over. The watcher has joined both.
CUP = "/tournaments/{cup}/"
ORGANISER = answers("403 403 on+ 403 403 403 403")
API_CUP = "/api/v1/tournaments/{cup}"
TOURNAMENTS = [
    *(Route(CUP + page, ALL, NO_METHOD) for page in ("", "screen/", "games/", "results.csv")),
    Route("/tournaments/", ALL, NO_METHOD),
    Route(
        "/tournaments/new/",
        answers("signup signup 200 200 on 200 200"),
        answers("signup signup on+ on+ on on+ on+"),
        {"name": "Cup", "format": "knockout", "length": "five", "best_of": "1"}
        | {"seeding": "rating", "start": "press"},
    ),
    Route(
        CUP + "report/",
        answers("login 200 403 200 403 200 200"),
        answers("login on+ 403 on+ 403 on+ on+"),
        {"complaint": "name"},
    ),
    Route(CUP + "join/", NO_METHOD, REACHES, {"name": "Mari"}),
    Route(CUP + "leave/", NO_METHOD, OWN_ROWS),
    *(Route(CUP + act, NO_METHOD, ORGANISER) for act in ("start/", "pause/", "resume/", "end/")),
    Route(CUP + "extend/", NO_METHOD, ORGANISER, {"minutes": "40"}),
    Route(CUP + "rename/", NO_METHOD, ORGANISER, {"entrant": "{entrant}", "name": "Mari"}),
    Route(CUP + "remove/", NO_METHOD, ORGANISER, {"entrant": "{entrant}"}),
    Route(CUP + "decide/", NO_METHOD, ORGANISER, {"entrant": "{entrant}", "match": "{live}"}),
    Route("/tournaments/{past_cup}/again/", NO_METHOD, ORGANISER),
    Route(
        "/api/v1/tournaments",
        ALL,
        answers("401 403 200+ 200+ 403 200+ 200+"),
        '{"name": "Cup", "format": "arena"}',
    ),
    Route(API_CUP, ALL, NO_METHOD),
    Route(API_CUP + "/join", NO_METHOD, answers("401 200+ 200+ 200+ 409 200+ 200+"), "{}"),
    Route(API_CUP + "/leave", NO_METHOD, everyone("200+") | {"visitor": "401"}),
    Route(API_CUP + "/start", NO_METHOD, answers("401 403 200+ 403 403 403 403")),
]

ACCOUNT = [
    Route("/accounts/", SIGNED_IN, answers("login on+ 200 200 200 200 200"), {"username": "Newname"}),
    Route("/accounts/guest/", NO_METHOD, answers("200+ 200 200 200 200 200 200")),
    Route("/accounts/guest/games/", *[GO_ON | {"visitor": "login"}] * 2),
    Route("/accounts/name/", NO_METHOD, answers("403 200+ 403 403 403 403 403"), {"username": "Newname"}),
    Route("/accounts/preferences/", NO_METHOD, everyone("200+") | {"visitor": "403"}, '{"swapZones": true}'),
    Route("/accounts/notices/", SIGNED_IN, NO_METHOD),
    Route("/accounts/notices/read/", NO_METHOD, answers("login on on+ on on on on"), {"notice": "{notice}"}),
    Route("/accounts/export/", NO_METHOD, SIGNED_IN),
    Route("/accounts/tokens/", PASSWORD_FIRST, PASSWORD_FIRST, {"program": "AnaBot"}),
    Route("/accounts/delete/", PASSWORD_FIRST | {"guest": "200"}, PASSWORD_FIRST | {"guest": "on+"}),
    Route("/accounts/signup/", NEWCOMERS, ENTERS, {"username": "Newname", **NEW_PASSWORD}),
    Route("/accounts/login/", NEWCOMERS, ENTERS, {"login": "Suspect", "password": PASSWORD}),
    Route("/accounts/logout/", ALL | {"visitor": "on"}, GO_ON),
    Route("/accounts/invitation/wrong/", everyone("signup"), NO_METHOD),  # signing up is open
    Route("/accounts/setup/wrong/", NOT_FOUND, NOT_FOUND, {"username": "Newname", **NEW_PASSWORD}),
    Route("/accounts/inactive/", ALL, NO_METHOD),
    Route("/accounts/reauthenticate/", ACCOUNTS, ACCOUNTS_GO_ON, {"password": PASSWORD}),
    Route("/accounts/reauthenticate/code/", TO_PASSWORD, TO_PASSWORD),
    Route("/accounts/reauthenticate/code/confirm/", TO_PASSWORD, TO_PASSWORD),
    Route("/accounts/login/code/confirm/", NO_SIGN_IN_BEGUN, NO_SIGN_IN_BEGUN),
    Route("/accounts/email/", ACCOUNTS, PASSWORD_FIRST, {"action_add": "", "email": "new@example.org"}),
    Route("/accounts/confirm-email/", GO_ON, GO_ON),
    Route("/accounts/confirm-email/wrong/", ALL, ALL),
    Route(
        "/accounts/password/change/",
        ACCOUNTS,
        answers("login signup on+ on+ on+ on+ on+"),
        {"oldpassword": PASSWORD, **NEW_PASSWORD},
    ),
    Route("/accounts/password/set/", ACCOUNTS_GO_ON, ACCOUNTS_GO_ON, NEW_PASSWORD),
    Route("/accounts/password/reset/", ALL, everyone("on+"), {"email": "suspect@example.org"}),
    Route("/accounts/password/reset/done/", ALL, NO_METHOD),
    Route("/accounts/password/reset/key/{suspect}-wrong/", ALL, ALL, NEW_PASSWORD),
    Route("/accounts/password/reset/key/done/", TO_SIGN_IN, TO_SIGN_IN),
    Route("/accounts/2fa/", ACCOUNTS, answers("login signup 405 405 405 405 405")),
    Route("/accounts/2fa/authenticate/", *[NO_SIGN_IN_BEGUN | {"guest": "login"}] * 2),
    Route("/accounts/2fa/reauthenticate/", TO_PASSWORD, TO_PASSWORD),
    Route("/accounts/2fa/totp/activate/", *[PASSWORD_FIRST | {"player": "on"}] * 2),
    Route("/accounts/2fa/totp/deactivate/", SECOND_FACTOR, SECOND_FACTOR),
    Route("/accounts/2fa/recovery-codes/", SECOND_FACTOR, SECOND_FACTOR | {"player": "405"}),
    Route("/accounts/2fa/recovery-codes/generate/", SECOND_FACTOR, SECOND_FACTOR),
    Route("/accounts/2fa/recovery-codes/download/", SECOND_FACTOR, SECOND_FACTOR),
]


def record(model, pk, readers=STAFF):
    """The pages of a record that staff read, and nobody edits."""
    return [
        Route(f"/admin/{model}/", readers, readers),
        Route(f"/admin/{model}/add/", NOBODY, NOBODY),
        Route(f"/admin/{model}/{pk}/", STAFF_GO_ON, STAFF_GO_ON),
        Route(f"/admin/{model}/{pk}/change/", readers, NOBODY),
        Route(f"/admin/{model}/{pk}/history/", readers, readers),
        Route(f"/admin/{model}/{pk}/delete/", NOBODY, NOBODY, {"post": "yes"}),
    ]


SCHEDULE = {"name": "Noon", "time": "12:00", "zone": "UTC", "weekdays": "0", "minutes": "9", "length": "five"}
SITE = {"name": "Club", "sign_up": "open", "has_guests": "on"}
USER = "/admin/accounts/user"
ADMIN = [
    Route("/admin/", STAFF, STAFF),
    Route("/admin/login/", *[answers("login login 403 403 403 login login")] * 2),
    Route("/admin/logout/", *[STAFF_GO_ON | dict.fromkeys(ROLES[:5], "on")] * 2),
    Route("/admin/password_change/", STAFF_GO_ON, STAFF_GO_ON),
    Route("/admin/password_change/done/", STAFF, STAFF_GO_ON | {"moderator": "405", "owner": "405"}),
    Route("/admin/jsi18n/", STAFF, STAFF_GO_ON | {"moderator": "405", "owner": "405"}),
    Route(
        "/admin/autocomplete/?app_label=games&model_name=case&field_name=user",
        STAFF,
        STAFF_GO_ON | {"moderator": "405", "owner": "405"},
    ),
    Route("/admin/r/{match_type}/{match}/", STAFF_GO_ON, STAFF_GO_ON),
    Route("/admin/games/", STAFF, STAFF),
    Route("/admin/nothing/", STAFF_NOT_FOUND, STAFF_NOT_FOUND),
    *record("games/case", "{case}"),
    *record("games/action", "{action}"),
    *record("accounts/mail", "{mail}", OWNER),
    *record("accounts/notice", "{notice}", OWNER),
    *record("games/match", "{match}"),
    *record("games/livetable", "{live}"),
    *record("social/challenge", "{challenge}"),
    *record("social/room", "{room_id}"),
    Route("/admin/social/room/{room_id}/rename/", STAFF, STAFF_CHANGE, {"name": "Newname", **REASON}),
    Route("/admin/social/room/{room_id}/close/", STAFF, STAFF_CHANGE, REASON),
    *record("tournaments/tournament", "{cup}"),
    Route("/admin/tournaments/tournament/{cup}/rename/", STAFF, STAFF_CHANGE, {"name": "New", **REASON}),
    Route("/admin/tournaments/tournament/{cup}/close/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/tournaments/schedule/", STAFF, STAFF),
    Route("/admin/tournaments/schedule/add/", OWNER, OWNER_CHANGES, SCHEDULE),
    Route("/admin/tournaments/schedule/{schedule}/", STAFF_GO_ON, STAFF_GO_ON),
    Route("/admin/tournaments/schedule/{schedule}/change/", STAFF, OWNER_CHANGES, SCHEDULE),
    Route("/admin/tournaments/schedule/{schedule}/history/", STAFF, STAFF),
    Route("/admin/tournaments/schedule/{schedule}/delete/", NOBODY, NOBODY, {"post": "yes"}),
    *record("solo/run", "{run}"),
    Route("/admin/solo/run/{run}/void/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/games/case/{case}/uphold/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/games/case/{case}/dismiss/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/games/case/{upheld}/refund/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/games/case/{upheld}/void/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/games/match/{match}/void/", STAFF, STAFF_CHANGE, REASON),
    Route("/admin/games/maintenance/", STAFF, STAFF_CHANGE, {"notice": "Back soon"}),
    Route("/admin/games/bot/", STAFF, STAFF_CHANGE, {"off": "pip"}),
    Route("/admin/accounts/site/", OWNER, OWNER_CHANGES, SITE),
    Route(
        "/admin/accounts/site/mail/",
        STAFF | {"moderator": "405", "owner": "405"},
        OWNER_CHANGES,
        {"address": "me@example.org"},
    ),
    Route(USER + "/", STAFF, STAFF),
    Route(USER + "/add/", OWNER, OWNER_CHANGES, {"username": "Newname", **NEW_PASSWORD}),
    Route(USER + "/{suspect}/", STAFF_GO_ON, STAFF_GO_ON),
    Route(USER + "/{suspect}/change/", STAFF, OWNER_CHANGES, {"is_active": "on", "is_superuser": "on"}),
    Route(USER + "/{suspect}/history/", STAFF, STAFF),
    Route(USER + "/{suspect}/delete/", NOBODY, NOBODY, {"post": "yes"}),
    Route(USER + "/{suspect}/password/", OWNER, OWNER_CHANGES, {"usable_password": "true", **NEW_PASSWORD}),
    Route(USER + "/{suspect}/ban/", STAFF, STAFF_CHANGE, {"until": "ever", **REASON}),
    Route(USER + "/{colleague}/ban/", OWNER, OWNER_CHANGES, {"until": "ever", **REASON}),
    Route(USER + "/{banned}/lift/", STAFF, STAFF_CHANGE, REASON),
    Route(USER + "/{suspect}/rename/", STAFF, STAFF_CHANGE, {"name": "Newname", **REASON}),
    Route(USER + "/{colleague}/totp/", OWNER, OWNER_CHANGES, REASON),
    Route(USER + "/{suspect}/erase/", OWNER, OWNER_CHANGES, REASON),
    Route("/admin/auth/group/", OWNER, OWNER),
    Route("/admin/auth/group/add/", OWNER, OWNER_CHANGES, {"name": "Newname"}),
    Route("/admin/auth/group/{group}/", STAFF_GO_ON, STAFF_GO_ON),
    Route("/admin/auth/group/{group}/change/", OWNER, OWNER_CHANGES, {"name": "Newname"}),
    Route("/admin/auth/group/{group}/history/", OWNER, OWNER),
    Route("/admin/auth/group/{group}/delete/", OWNER, OWNER_CHANGES, {"post": "yes"}),
]

ROUTES = GAME + SOCIAL + TOURNAMENTS + ACCOUNT + ADMIN
