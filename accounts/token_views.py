"""The page on which a member makes and revokes tokens, and keeps their programs."""

from typing import Any

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import names, tokens
from accounts.guests import signed_in
from accounts.limits import is_over_limit
from accounts.models import Token, User
from accounts.personal_data import delete_account


class TokenForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("What it is for"), max_length=Token.NAME_LENGTH)
    scopes = forms.MultipleChoiceField(
        label=gettext_lazy("It may"),
        choices=[each for each in Token.Scope.choices if each[0] != Token.Scope.PLAY],
        widget=forms.CheckboxSelectMultiple,
        initial=[Token.Scope.READ],
        error_messages={"required": gettext_lazy("Choose at least one.")},
    )

    def __init__(self, account: User, data: Any = None) -> None:
        super().__init__(data, auto_id=f"%s-{account.pk}")
        self.account = account
        if account.is_program:
            self.fields["scopes"].choices = Token.Scope.choices  # type: ignore[attr-defined]
            self.initial["scopes"] = Token.Scope.values


class ProgramForm(forms.Form):
    program = forms.CharField(label=gettext_lazy("The program's name"), max_length=names.MAX_LENGTH)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@reauthentication_required  # type: ignore[untyped-decorator]
def page(request: HttpRequest) -> HttpResponse:
    member, post = signed_in(request), request.POST
    accounts = {str(each.pk): each for each in (member, *member.programs.order_by("id"))}
    if "revoke" in post or "delete" in post:
        _remove(request, member, accounts)
        return redirect("tokens")
    if request.method == "POST" and is_over_limit(request, "token"):
        return render(request, "429.html", status=429)
    token_forms = {
        key: TokenForm(each, post if post.get("account") == key else None) for key, each in accounts.items()
    }
    program_form, secret = ProgramForm(post if "program" in post else None), ""
    form = token_forms.get(post.get("account", ""), program_form)
    try:
        if isinstance(form, TokenForm) and form.is_valid():
            secret = tokens.make(form.account, form.cleaned_data["name"], form.cleaned_data["scopes"])
            token_forms[post["account"]] = TokenForm(form.account)
        elif form is program_form and form.is_valid():
            tokens.make_program(member, form.cleaned_data["program"])
            return redirect("tokens")
    except ValidationError as refusal:
        form.add_error(next(iter(form.fields)), refusal)
    context = {"token_forms": token_forms.values(), "program_form": program_form, "secret": secret}
    return render(request, "account/tokens.html", context)


def _remove(request: HttpRequest, member: User, accounts: dict[str, User]) -> None:
    for token in tokens.held_by(member):
        if str(token.pk) == request.POST.get("revoke"):
            tokens.revoke(token)
            messages.success(request, _("The token has been revoked."))
    if (program := accounts.get(request.POST.get("delete", ""))) and program.is_program:
        if program.is_banned:
            messages.error(request, _("You cannot do that while one of your programs is banned."))
        else:
            delete_account(program)
            messages.success(request, _("The program has been deleted."))
