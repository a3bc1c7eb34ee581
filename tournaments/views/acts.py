"""What the buttons of entrants and organisers do."""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.guests import ensure_player, signed_in
from accounts.models import User
from games.moderation import rights
from games.views.acts import Done, act, check_rate
from tournaments import entries, organiser
from tournaments.views.pages import found


@act
def join(request: HttpRequest, tournament_id: str) -> Done:
    tournament, name = found(tournament_id), request.POST.get("name", "")
    if not isinstance(request.user, User):  # a refusal should leave no guest behind
        entries.check_room(tournament, is_guest=True)
        entries.free_alias(tournament, name)
    user = ensure_player(request)
    check_rate(request, "tournament_act")
    entries.join(tournament.pk, user, name)
    return Done()


@act
def leave(request: HttpRequest, tournament_id: str) -> Done:
    tournament = found(tournament_id)
    if isinstance(request.user, User):
        check_rate(request, "tournament_act")
        entries.leave(tournament.pk, request.user)
    return Done()


def _number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise ValidationError(_("That did not go through. Reload the page, and try again."))
    return int(text)


@act
def manage(request: HttpRequest, tournament_id: str, how: str) -> Done:
    rights.require(organiser.may_run(request.user, found(tournament_id)))
    check_rate(request, "tournament_act")
    if how == "again":
        check_rate(request, "tournament")
        return Done(go_to=organiser.run_again(tournament_id, signed_in(request)).get_absolute_url())
    form = request.POST
    acts: dict[str, Callable[[str], None]] = {
        "start": organiser.start,
        "pause": organiser.pause,
        "resume": organiser.resume,
        "end": organiser.end,
        "extend": lambda own: organiser.extend(own, _number(request, "minutes")),
        "remove": lambda own: organiser.remove(own, _number(request, "entrant")),
        "rename": lambda own: organiser.rename(own, _number(request, "entrant"), form.get("name", "")),
        "decide": lambda own: organiser.decide(own, _number(request, "entrant"), form.get("match", "")),
    }
    acts[how](tournament_id)
    return Done()
