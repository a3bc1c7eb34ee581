"""Sending a challenge, and the cards through which it is answered."""

from typing import Final

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.models import User
from accounts.preferences import avatar_of
from games.matches import quota, sources
from games.models import Match, Pool
from games.referee.length import lengths, minutes_by_length
from games.referee.timing import MAX_LEAST_REACTION
from games.rules.house import MIN_SEATS
from games.templatetags.figures import PACE_NAMES, PATTERN_NAMES
from games.views.acts import Done, act, check_rate
from social import challenges
from social.models import Challenge, Challenges, Choices
from social.terms import Terms
from social.views.friends import player_named

CARDS_SHOWN: Final = 3


class TermsForm(forms.Form):
    length = forms.ChoiceField(choices=[(name, name) for name in lengths("normal")])
    pace = forms.ChoiceField(label=gettext_lazy("Pace"), choices=PACE_NAMES)
    patterns = forms.MultipleChoiceField(
        choices=PATTERN_NAMES, required=False, widget=forms.CheckboxSelectMultiple
    )
    rated = forms.BooleanField(required=False)
    least_reaction = forms.IntegerField(
        label=gettext_lazy("A program's quickest slap (ms)"),
        min_value=0,
        max_value=MAX_LEAST_REACTION,
        required=False,
    )

    def terms(self) -> Terms:
        if not self.is_valid():
            raise ValidationError(_("That is not a game that can be played."))
        if not (self.cleaned_data["patterns"] or self.cleaned_data["rated"]):
            raise ValidationError(_("Choose at least one pattern."))
        patterns = [name for name in PATTERN_NAMES if name in self.cleaned_data["patterns"]]
        filled = {
            "patterns": patterns or Terms().patterns,
            "least_reaction": self.cleaned_data["least_reaction"] or 0,
        }
        return msgspec.convert(self.cleaned_data | filled, Terms)


def _own(request: HttpRequest) -> Challenges:
    return Challenge.objects.known_to(request.user.pk or 0)


def _to_table(code: str | None) -> Done:
    return Done(go_to=reverse("table", args=[code])) if code else Done()


@require_safe
@never_cache
def options(request: HttpRequest, name: str) -> HttpResponse:
    other = User.objects.find_or_404(name)
    user = request.user if isinstance(request.user, User) else None
    terms = challenges.usual_terms(user, other) if user else Terms()
    context = {
        "other": other,
        "avatar": avatar_of(other),
        "terms": terms,
        "form": TermsForm(initial=msgspec.to_builtins(terms)),
        "may_rate": user and user.may_be_rated and other.may_be_rated,
        "has_played_enough": user and quota.is_used_up(user.pk, other.pk),
        "minutes": minutes_by_length(sources.setup(), MIN_SEATS),
    }
    return render(request, "social/challenge.html", context)


@act
def send(request: HttpRequest) -> Done:
    """With no terms it asks for the user's usual game. Terms that are given become the usual ones."""
    other = player_named(request.POST.get("name", ""))
    chosen = TermsForm(request.POST).terms() if "length" in request.POST else None
    user = ensure_player(request)
    check_rate(request, "challenge")
    code = challenges.send(user, other, chosen or challenges.usual_terms(user, other))
    if chosen:
        Choices.objects.update_or_create(user=user, defaults={"usual_terms": msgspec.to_builtins(chosen)})
    return _to_table(code)


@act
def rematch(request: HttpRequest, match_id: str) -> Done:
    played = Match.objects.filter(
        players__user=request.user.pk or 0, kind=Match.Kind.RANKED, pool__in=(Pool.DUEL, Pool.SPRINT)
    )
    match = get_object_or_404(played, id=match_id)
    seat = match.players.exclude(user=request.user.pk or 0).first()
    if not (other := seat.user if seat else None):
        raise ValidationError(_("That player cannot play just now."))
    check_rate(request, "challenge")
    return _to_table(
        challenges.send(ensure_player(request), other, Terms.of_pool(match.pool), is_rematch=True)
    )


@act
def accept(request: HttpRequest, number: int) -> Done:
    if not (challenge := _own(request).filter(pk=number, recipient=request.user.pk or 0).first()):
        raise ValidationError(_("That challenge is no longer open."))
    return _to_table(challenges.accept(challenge))


@act
def cancel(request: HttpRequest, number: int) -> Done:
    if challenge := _own(request).filter(pk=number).first():
        challenges.cancel(challenge, request.user.pk or 0)
    return Done()


@require_safe
@never_cache
def cards(request: HttpRequest) -> HttpResponse:
    """The open challenges, and what became of those that the page names as `gone`."""
    gone = [int(each) for each in request.GET.getlist("gone")[:20] if each.isdecimal() and len(each) < 19]
    own = _own(request).select_related("sender", "recipient").order_by("id")
    ended = own.filter(pk__in=gone).exclude(status=Challenge.Status.ACCEPTED)
    incoming = own.open().filter(recipient=request.user.pk or 0)[:CARDS_SHOWN]
    shown = [*incoming, *own.open().filter(sender=request.user.pk or 0)]
    others = [each.recipient if each.sender_id == request.user.pk else each.sender for each in shown]
    spent = quota.used_up([(each.sender_id, each.recipient_id) if each.terms.rated else () for each in shown])
    context = {
        "cards": list(zip(shown, others, map(avatar_of, others), spent, strict=True)),
        "ended": [each for each in ended if not each.is_open],
    }
    return render(request, "social/parts/cards.html", context)
