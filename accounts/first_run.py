"""The link that makes the first superuser. It works for a day, and only while there is none."""

from datetime import timedelta
from typing import Any, Final

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.forms import BaseUserCreationForm
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import NAME_TAKEN, User
from accounts.site import Site

LIFETIME: Final = timedelta(days=1)
_SALT: Final = "first-run"


class OwnerForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ("username",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        words = ((_("Name"), ""), (_("Password"), _("At least 8 characters.")), (_("Password again"), ""))
        for field, (label, help_text) in zip(self.fields.values(), words, strict=True):
            field.label, field.help_text = label, help_text


def _is_needed() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def path() -> str | None:
    return reverse("first-run", args=[signing.dumps(0, salt=_SALT)]) if _is_needed() else None


def _works(key: str) -> bool:
    try:
        signing.loads(key, salt=_SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return _is_needed()


@transaction.atomic
def _make_owner(owner: User) -> bool:
    """The lock lets only one of two requests through."""
    Site.objects.get_or_create()
    Site.objects.select_for_update().get()
    if is_first := _is_needed():
        owner.is_staff = owner.is_superuser = True
        owner.save()
    return is_first


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, key: str) -> HttpResponse:
    if not _works(key):
        return render(request, "account/first_run.html", status=404)
    form = OwnerForm(request.POST if request.method == "POST" else None)
    try:
        if form.is_valid():
            if _make_owner(owner := form.save(commit=False)):
                login(request, owner, backend=settings.AUTHENTICATION_BACKENDS[0])
            return redirect("admin:index")
    except IntegrityError:
        form.add_error("username", NAME_TAKEN)
    return render(request, "account/first_run.html", {"form": form})
