"""What each role must get on a socket. A new socket route or request needs a row here."""

# The host and the player have seats. In play, the player has laid one card and it is the host's turn.
ROLES = ("visitor", "guest", "watcher", "moderator", "banned", "player", "host")

# An error's code, "-" for no effect or "+" for one. Only a + may change the table.
WAITING = """
    flip           not_seated not_seated not_seated not_seated banned -             -
    slap           not_seated not_seated not_seated not_seated banned -             -
    back           not_seated not_seated not_seated not_seated banned -             -
    leave          not_seated not_seated not_seated not_seated banned -             -
    react          not_seated not_seated not_seated not_seated banned +             +
    sit            signed_out +          +          +          banned -             -
    stand          -          -          -          -          banned +             +
    configure      not_seated not_seated not_seated not_seated banned not_host      +
    add_bot        not_seated not_seated not_seated not_seated banned not_host      +
    remove         not_seated not_seated not_seated not_seated banned not_host      +
    start          not_seated not_seated not_seated not_seated banned not_host      +
    reopen         not_seated not_seated not_seated not_seated banned not_host      -
    hand_over      not_seated not_seated not_seated not_seated banned -             +
    lock           not_seated not_seated not_seated not_seated banned not_host      +
    list           not_seated not_seated not_seated not_seated banned not_host      +
    call_off       not_seated not_seated not_seated not_seated banned not_host      -
    handicap       not_seated not_seated not_seated not_seated banned not_host      +
    even_up        not_seated not_seated not_seated not_seated banned not_host      no_medians
    pause          not_seated not_seated not_seated not_seated banned -             -
    auto_flip      not_seated not_seated not_seated not_seated banned not_host      +
    buzz           not_seated not_seated not_seated not_seated banned -             -
    nickname       not_seated not_seated not_seated not_seated banned no_screen     no_screen
    drew           not_host   not_host   not_host   not_host   banned not_host      not_host
    line_up        not_host   not_host   not_host   not_host   banned not_host      not_host
    drop_screen    not_seated not_seated not_seated not_seated banned not_host      -
    least_reaction not_seated not_seated not_seated not_seated banned not_host      +
    sync           -          -          -          -          banned -             -
    pong           -          -          -          -          banned -             -
"""
PLAYING = """
    flip           not_seated not_seated not_seated not_seated banned not_your_turn +
    slap           not_seated not_seated not_seated not_seated banned +             +
    back           not_seated not_seated not_seated not_seated banned -             -
    leave          -          -          -          -          banned +             +
    react          not_seated not_seated not_seated not_seated banned +             +
    sit            signed_out +          +          +          banned -             -
    stand          -          -          -          -          banned not_now       not_now
    configure      not_seated not_seated not_seated not_seated banned not_host      not_now
    add_bot        not_seated not_seated not_seated not_seated banned not_host      not_now
    remove         not_seated not_seated not_seated not_seated banned not_host      not_now
    start          not_seated not_seated not_seated not_seated banned -             -
    reopen         not_seated not_seated not_seated not_seated banned not_host      not_now
    hand_over      not_seated not_seated not_seated not_seated banned -             +
    lock           not_seated not_seated not_seated not_seated banned not_host      +
    list           not_seated not_seated not_seated not_seated banned not_host      +
    call_off       not_seated not_seated not_seated not_seated banned not_host      +
    handicap       not_seated not_seated not_seated not_seated banned not_host      not_now
    even_up        not_seated not_seated not_seated not_seated banned not_host      not_now
    pause          not_seated not_seated not_seated not_seated banned no_pause      +
    auto_flip      not_seated not_seated not_seated not_seated banned not_host      not_now
    buzz           not_seated not_seated not_seated not_seated banned no_screen     no_screen
    nickname       not_seated not_seated not_seated not_seated banned no_screen     no_screen
    drew           not_host   not_host   not_host   not_host   banned not_host      not_host
    line_up        not_host   not_host   not_host   not_host   banned not_host      not_host
    drop_screen    not_seated not_seated not_seated not_seated banned not_host      -
    least_reaction not_seated not_seated not_seated not_seated banned not_host      not_now
    sync           -          -          -          -          banned -             -
    pong           -          -          -          -          banned -             -
"""

# The first frame on the queue's socket, or its error's code.
QUEUE = {
    "visitor": "signed_out",
    "guest": "signed_out",
    "watcher": "queued",
    "moderator": "queued",
    "banned": "banned",
    "player": "queued",
}
SOCKET_ROUTES = {r"^ws/t/(?P<code>[A-Z0-9]{1,12})/$", r"^ws/queue/$"}


def cells(table):
    """By request and role."""
    rows = (line.split() for line in table.strip().splitlines())
    return {(kind, role): due for kind, *dues in rows for role, due in zip(ROLES, dues, strict=True)}
