"""The form of the admin's Site page."""

import hashlib
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import Any, Final

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import refused_words, site
from accounts.models import User
from accounts.signals import site_changed
from accounts.site import Site, SitePage
from ers_site import backups
from ers_site.hosting import logos
from ers_site.hosting.pages import first_text
from games.models import Action

LONGEST_PAGE: Final = 30_000


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends a carriage return with each line."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class _Line(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if any(unicodedata.category(each) in ("Cc", "Zl", "Zp") for each in value):
            raise forms.ValidationError(_("That must be one line of text."))


class SiteForm(forms.ModelForm[Site]):
    """Bind it to a row that is locked, and save it in the same transaction."""

    # Digests of the invitation and of each setting, as they were when the page was made.
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    before = forms.CharField(widget=forms.HiddenInput, required=False)
    new_logo = forms.FileField(
        label=gettext_lazy("Logo"),
        help_text=gettext_lazy("A square PNG, JPEG or WebP picture of up to 200 KiB."),
        widget=forms.FileInput(
            {"accept": "image/png,image/jpeg,image/webp", "data-most": logos.MOST_KIB * 1024}
        ),
        required=False,
    )
    drop_logo = forms.BooleanField(label=gettext_lazy("Remove the logo"), required=False)
    renew = forms.BooleanField(
        label=gettext_lazy("Replace the link, so that this one stops working"), required=False
    )

    class Meta:
        model = Site
        fields = (
            *("name", "contact", "sign_up", "has_guests", "is_private", "words"),
            *("backups_kept", "days_kept", "is_privacy_reviewed"),
        )
        field_classes = {"name": _Line, "contact": _Line, "words": _Text}
        help_texts = {
            "contact": gettext_lazy(
                "An e-mail address, a web address or a few words. It is at the foot of the pages."
            ),
            "has_guests": gettext_lazy("People can play without signing up."),
            "is_private": gettext_lazy(
                "Nothing is shown without signing in, and there are no guests. "
                "While signing up is open, anyone can still make an account."
            ),
            "words": gettext_lazy(
                "One to a line, for new names of players, rooms and tournaments. A word counts only on "
                "its own, unless a * at either end lets other letters in. A ! in front allows a word."
            ),
            "backups_kept": gettext_lazy(
                "They go into the data folder, under backups. Leave it empty to make none."
            ),
            "days_kept": gettext_lazy("Older ones are removed for good. Leave it empty to keep them all."),
        }

    def __init__(self, data: Any = None, files: Any = None, *, instance: Site) -> None:
        super().__init__(data, files, instance=instance)
        self.initial.update(seen=_digest(instance.invitation), words=instance.words.strip())
        self.fields["backups_kept"].disabled = not backups.has_the_database(settings.DATA_DIR)
        own = {(page.kind, page.language): page.text for page in SitePage.objects.all()}
        for name, kind, language in _pages():
            self.initial[name] = own.get((kind, language)) or first_text(kind, language)
            self.fields[name] = _Text(
                label=dict(settings.LANGUAGES)[language],
                max_length=LONGEST_PAGE,
                required=False,
                widget=forms.Textarea({"rows": 14, "lang": language}),
            )
        self.editable = [*self.Meta.fields, *(name for name, _kind, _code in _pages())]
        self.initial["before"] = " ".join(_digest(self.initial[name]) for name in self.editable)

    def pages(self) -> list[tuple[SitePage.Kind, list[forms.BoundField]]]:
        return [
            (kind, [self[name] for name, its, _code in _pages() if its == kind]) for kind in SitePage.Kind
        ]

    def clean_new_logo(self) -> bytes:
        if (upload := self.cleaned_data["new_logo"]) is None:
            return b""
        picture: bytes = upload.read()
        if len(picture) > logos.MOST_KIB * 1024 or not logos.type_of(picture):
            raise forms.ValidationError(_("That is not a whole PNG, JPEG or WebP picture of up to 200 KiB."))
        return picture

    def clean_words(self) -> str:
        words: str = self.cleaned_data["words"]
        if len(words.split("\n")) > refused_words.MOST_LINES:
            raise forms.ValidationError(
                _("The list can have up to %(most)d lines.") % {"most": refused_words.MOST_LINES}
            )
        try:
            refused_words.read(words)
        except refused_words.BadLine as error:
            message = _("“%(line)s” needs 2 to 40 letters or digits, and can have a * only at its ends.")
            raise forms.ValidationError(message % {"line": str(error)[:50]}) from None
        return words

    def clean_backups_kept(self) -> int | None:
        return self.cleaned_data["backups_kept"] or None

    def clean_days_kept(self) -> int | None:
        return self.cleaned_data["days_kept"] or None

    def _changes(self) -> list[str]:
        """Sending the same form again, as a double click does, changes nothing."""
        data, has_logo = self.cleaned_data, bool(self.instance.logo_digest)
        blank_pages = {name: first_text(kind, language) for name, kind, language in _pages()}
        changes = [
            name
            for name in (*self.Meta.fields, *blank_pages)
            if (data[name] or blank_pages.get(name, data[name])) != self.initial[name]
        ]
        is_new_logo = data["new_logo"] and logos.digest(data["new_logo"]) != self.instance.logo_digest
        changes += (
            ["logo"] if is_new_logo or (data["drop_logo"] and has_logo and not data["new_logo"]) else []
        )
        return changes + (["invitation"] if data["renew"] and data["seen"] == self.initial["seen"] else [])

    def clean(self) -> None:
        """A page that has been open for a while changes only what was edited on it."""
        super().clean()
        if self.errors:
            return
        data = self.cleaned_data
        before = dict(zip(self.editable, data["before"].split(), strict=False))
        data.update({name: self.initial[name] for name in before if before[name] == _digest(data[name])})
        self.changes = self._changes()
        now = {name: _digest(self.initial[name]) for name in self.changes if name in before}
        if clashes := [str(self.fields[name].label) for name in now if now[name] != before[name]]:
            self.data = {**dict(self.data.items()), "before": " ".join((before | now).values())}
            message = _(
                "Changed since you opened this page: %(fields)s. Save again to put yours in its place."
            )
            raise forms.ValidationError(message % {"fields": ", ".join(clashes)})

    def apply(self, by: User) -> None:
        chosen, data = self.instance, self.cleaned_data
        if not self.changes:
            return
        if "logo" in self.changes:
            chosen.logo, chosen.logo_digest = data["new_logo"], logos.digest(data["new_logo"])
        if "invitation" in self.changes:
            chosen.invitation = site.new_invitation()
        chosen.save()
        for name, kind, language in _pages():
            SitePage.objects.filter(kind=kind, language=language).delete()
            if data[name] not in ("", first_text(kind, language)):
                SitePage.objects.create(kind=kind, language=language, text=data[name])
        Action.objects.create(kind=Action.Kind.EDIT_SITE, by=by, detail=", ".join(self.changes))
        transaction.on_commit(site.forget)
        transaction.on_commit(partial(site_changed.send_robust, Site, chosen=chosen))


def _digest(value: object) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:8]


def _pages() -> Iterator[tuple[str, str, str]]:
    """Each one's field, kind and language."""
    for kind in SitePage.Kind.values:
        yield from ((f"{kind}_{language}", kind, language) for language, _name in settings.LANGUAGES)
