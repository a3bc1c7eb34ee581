"""The forms in which a player types a name."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.db import IntegrityError, transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.models import NAME_TAKEN, User
from accounts.naming import free_name

_NAME_INPUT = {"dir": "auto", "autocapitalize": "none", "spellcheck": "false"}


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "username", _("Name"), _("Other players see it."))
        _word(self, "password1", _("Password"), _("At least 8 characters."))
        _word(self, "password2", _("Password again"))
        _word(self, "email", _("E-mail (optional)"), _("Only for resetting a forgotten password."))
        self.fields["username"].widget.attrs.update(_NAME_INPUT)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "login", _("Name"))
        _word(self, "password", _("Password"))
        self.fields["login"].widget.attrs.update(_NAME_INPUT)

    def clean_login(self) -> str:
        """The name as its owner spells it, so that every spelling shares one limit on failed attempts."""
        typed: str = self.cleaned_data["login"]
        return User.objects.named(typed).values_list("username", flat=True).first() or names.key(typed)


class RenameForm(forms.Form):
    username = forms.CharField(
        label=gettext_lazy("Name"),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(_NAME_INPUT),
        error_messages={"required": gettext_lazy("A name needs a letter or a digit.")},
    )

    def __init__(self, guest: User, posted: QueryDict | None) -> None:
        super().__init__(posted, initial={"username": guest.username})
        self.guest = guest

    def clean_username(self) -> str:
        return free_name(self.cleaned_data["username"], asker=self.guest)

    def rename(self) -> bool:
        """Whether the guest now has the name. If not, `errors` says why."""
        if not self.is_valid():
            return False
        try:
            with transaction.atomic():
                self.guest.username = self.cleaned_data["username"]
                self.guest.save(update_fields=["username"])
        except IntegrityError:
            self.guest.refresh_from_db()
            self.add_error("username", NAME_TAKEN)
        return not self.errors


def _word(form: forms.Form, name: str, label: str, help_text: str = "") -> None:
    field = form.fields[name]
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
