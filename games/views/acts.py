"""Answers a button's POST: in JSON for a script, or else with a message and a redirect."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.limits import is_over_limit


class Done(NamedTuple):
    message: str = ""
    go_to: str = ""  # otherwise back to the form's `next`


def check_rate(request: HttpRequest, action: str) -> None:
    if is_over_limit(request, action):
        raise ValidationError(_("That was too many in a short time. Wait a little."), "rate_limited")


def act(view: Callable[..., Done]) -> Callable[..., HttpResponse]:
    """The view refuses by raising ValidationError."""

    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            done, status, code = view(request, **kwargs), 200, ""
        except ValidationError as refusal:
            code = getattr(refusal, "code", "")
            done, status = Done(" ".join(refusal.messages)), 429 if code == "rate_limited" else 409
        if request.headers.get("Accept") == "application/json":
            headers = {"Retry-After": "3"} if code == "full" else None
            return JsonResponse(done._asdict(), status=status, headers=headers)
        if done.message:
            messages.add_message(request, messages.SUCCESS if status == 200 else messages.ERROR, done.message)
        back = request.POST.get("next", "")
        is_ours = back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)
        return HttpResponseRedirect(done.go_to or (back if is_ours else "/"))

    return answer
