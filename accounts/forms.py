"""The account's forms, in the site's own words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.core import context as current
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import addresses, mail, names
from accounts.models import NAME_TAKEN, User

_NAME_INPUT = {"dir": "auto", "autocapitalize": "none", "spellcheck": "false"}


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "username", _("Name"), _("Other players see it."))
        _word(self, "password1", _("Password"), _("At least 8 characters."))
        _word(self, "password2", _("Password again"))
        if mail.has_server():
            use = _("Only for resetting a forgotten password. We send a link to confirm it.")
        else:
            use = _("This site sends no e-mail. Only whoever runs it can pass you a reset link.")
        _word(self, "email", _("E-mail (optional)"), use)
        self.fields["username"].widget.attrs.update(_NAME_INPUT)

    def validate_unique_email(self, value: str) -> str:
        """Accounts may share an address, and a refusal would tell a stranger who plays here."""
        return value

    def save(self, request: HttpRequest) -> User:
        address = self.cleaned_data.pop("email", "")
        user: User = super().save(request)
        if address:
            addresses.claim(user, address)
        return user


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
        return names.free_name(self.cleaned_data["username"], asker=self.guest)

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


class AddressForm(forms.Form):
    email = forms.EmailField(max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))

    def __init__(self, user: User, posted: QueryDict | None) -> None:
        super().__init__(posted)
        self.user = user
        _word(self, "email", _("New address") if user.email else _("E-mail address"))

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if addresses.spelling_on(self.user, address):
            raise forms.ValidationError(_("That is your address already."))
        return address


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "email", _("E-mail address"))

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        self.users = addresses.owners(address)
        return address


class NewPasswordForm(allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_new_password(self)


class ChangePasswordForm(allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "oldpassword", _("Current password"))
        _word_new_password(self)


class ReauthenticateForm(allauth.ReauthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word(self, "password", _("Password"))


class SecondStepForm(mfa.AuthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_code(self)


class ActivateTOTPForm(totp.ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keeps the TOTP secret that was shown first.

        allauth makes a new one each time, but a phone may reload the page after scanning the QR code.
        """
        session = current.request.session
        shown = session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = session[SECRET_SESSION_KEY] = shown
        _word_code(self)


def _word_new_password(form: forms.Form) -> None:
    _word(form, "password1", _("New password"), _("At least 8 characters."))
    _word(form, "password2", _("New password again"))


def _word_code(form: forms.Form) -> None:
    _word(form, "code", _("Code"))
    form.fields["code"].widget.attrs["inputmode"] = "numeric"


def _word(form: forms.Form, name: str, label: str, help_text: str = "") -> None:
    field = form.fields[name]
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)
