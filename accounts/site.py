"""What the operator has chosen for the site. Each process keeps a copy, and reads it anew every second."""

import threading
import time
from typing import Final

from django.conf import settings
from django.db import Error, models
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts import refused_words

USUAL_NAME: Final = "Slap"
FRESH_FOR: Final = 1.0  # seconds
# A thread waits this many seconds for another one to finish reloading the settings.
_PATIENCE: Final = 0.25


def new_invitation() -> str:
    return get_random_string(22)


class Site(models.Model):
    """It has one row, or none until the operator first saves it."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open to anyone")
        INVITATION = "invitation", _("By invitation link")
        CLOSED = "closed", _("Closed")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("name"), max_length=40, default=USUAL_NAME)
    logo = models.BinaryField(default=b"")
    logo_digest = models.CharField(max_length=16, blank=True)
    contact = models.CharField(_("contact"), max_length=200, blank=True)
    is_privacy_reviewed = models.BooleanField(_("I have reviewed the privacy page"), default=False)
    sign_up = models.CharField(_("signing up"), max_length=10, choices=SignUp, default=SignUp.OPEN)
    invitation = models.CharField(max_length=22, default=new_invitation)
    has_guests = models.BooleanField(_("guests can play"), default=True)
    is_private = models.BooleanField(_("private site"), default=False)
    words = models.TextField(_("refused words"), blank=True, default=refused_words.DEFAULT)
    backups_kept = models.PositiveSmallIntegerField(_("daily backups to keep"), null=True, blank=True)
    days_kept = models.PositiveSmallIntegerField(
        _("days to keep private replays and guests' runs"), null=True, blank=True
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site")
        default_permissions = ()  # so it is for superusers alone

    def __str__(self) -> str:
        return self.name

    @property
    def admits_guests(self) -> bool:
        return self.has_guests and not self.is_private

    @property
    def contact_link(self) -> str:
        """Where the contact leads, if it is an address and not words."""
        if " " in self.contact:
            return ""
        if self.contact.startswith(("https://", "http://")):
            return self.contact
        return f"mailto:{self.contact}" if "@" in self.contact else ""


class SitePage(models.Model):
    """The operator's own Markdown, in place of the text that a page starts with."""

    class Kind(models.TextChoices):
        ABOUT = "about", _("About")
        PRIVACY = "privacy", _("Privacy")
        TERMS = "terms", _("Terms")

    kind = models.CharField(max_length=10, choices=Kind)
    language = models.CharField(max_length=10)
    text = models.TextField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "language"], name="one_page_in_each_language")]

    def __str__(self) -> str:
        return f"{self.kind} ({self.language})"


class Copy:
    def __init__(self) -> None:
        self.site: Site | None = None
        self.fresh_until = 0.0
        self._reading = threading.Lock()

    def read(self) -> Site:
        """Returns the cached settings, and reloads them if they are stale.

        While the database is down it returns the last copy, or raises the error if it has none.
        """
        if self.site and time.monotonic() < self.fresh_until:
            return self.site
        if not self._reading.acquire(timeout=_PATIENCE):
            return self.site or stored()
        try:
            if self.site is None or time.monotonic() >= self.fresh_until:
                self.fresh_until = self._refresh()
        finally:
            self._reading.release()
        assert self.site
        return self.site

    def _refresh(self) -> float:
        try:
            self.site = stored()
        except Error:
            if self.site is None:
                raise
        return time.monotonic() + FRESH_FOR


COPY = Copy()


def stored() -> Site:
    return Site.objects.defer("logo").first() or Site()


def current() -> Site:
    return COPY.read()


def known() -> Site:
    """The last copy, for an error's page or the event loop, which must not wait for the database."""
    return COPY.site or Site()


def forget() -> None:
    """The next `current` reads it anew."""
    COPY.fresh_until = 0.0


def absolute_url(request: HttpRequest, path: str) -> str:
    """The absolute URL of a path, built on PUBLIC_URL if that is set.

    On a home network any Host header is accepted, so it must not decide where a secret link leads.
    """
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
