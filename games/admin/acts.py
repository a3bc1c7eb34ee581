"""Gives a record's page its buttons, each of which leads to a form that calls one moderation function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.guests import signed_in
from accounts.models import User
from games.admin.forms import ReasonForm
from games.admin.links import admin_url
from games.models import Action
from games.moderation import rights
from games.outages import OUTAGES

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, kw_only=True)
class Act:
    name: str
    label: StrOrPromise
    explanation: StrOrPromise
    done: StrOrPromise
    perform: Callable[..., None]  # takes the record, the moderator and the form's fields
    is_allowed: Callable[[User, Any], bool]
    applies_to: Callable[[Any], bool] = lambda record: True
    form: type[forms.Form] = ReasonForm
    ends_on_list: bool = False
    logged_as: Action.Kind | None = None  # for an act that refuses to be done twice


class ActionsAdmin(admin.ModelAdmin[M]):
    acts: tuple[Act, ...] = ()

    def details(self, request: HttpRequest, record: M) -> dict[str, Any]:
        """What the record's page shows besides its fields."""
        return {}

    def describe(self, record: M) -> str:
        """What a moderator is shown of the record when asked to confirm an act."""
        return str(record)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.act_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [path(f"<str:pk>/{act.name}/", view, {"act": act}, f"{prefix}_{act.name}") for act in self.acts]
        return [*own, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (record := kwargs.get("obj")) is not None:
            context |= self.details(request, record) | {"title": context["subtitle"], "subtitle": None}
            context["acts"] = [
                (act.label, admin_url(self.model, act.name, record.pk))
                for act in self.acts
                if act.applies_to(record) and act.is_allowed(signed_in(request), record)
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def act_view(self, request: HttpRequest, pk: str, act: Act) -> HttpResponse:
        rights.require(self.has_view_permission(request))
        record = self.get_object(request, unquote(pk))
        if record is None:
            if self._was_just_done(request, pk, act):
                return self._done(request, pk, act)
            raise Http404
        by, status = signed_in(request), 200
        rights.require(act.is_allowed(by, record))
        form = act.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                act.perform(record, by, **form.cleaned_data)
            except ValidationError as refusal:
                if self._was_just_done(request, pk, act):
                    return self._done(request, pk, act)
                form.add_error(None, refusal)
            except PermissionDenied:
                form.add_error(None, _("You do not have the right to do all of that."))
                status = 403
            except OUTAGES:
                form.add_error(None, _("The live tables do not answer. Try again when they do."))
            else:
                return self._done(request, pk, act)
        context = {
            "title": act.label,
            "act": act,
            "form": form,
            "record": self.describe(record),
            "page": admin_url(self.model, "change", record.pk),
            "log_end": Action.objects.order_by("-id").values_list("id", flat=True).first() or 0,
        }
        response = admin_page(self, request, "admin/act.html", context)
        response.status_code = status
        return response

    def _was_just_done(self, request: HttpRequest, pk: str, act: Act) -> bool:
        """Whether this very form has already done its work. The browser shows the second click's answer."""
        if act.logged_as is None:
            return False
        try:
            return Action.objects.filter(
                id__gt=int(request.POST.get("log_end", "")),
                by=signed_in(request),
                kind=act.logged_as,
                **{f"{self.opts.model_name}__pk__exact": pk},
            ).exists()
        except (ValueError, OverflowError):
            return False

    def _done(self, request: HttpRequest, pk: str, act: Act) -> HttpResponse:
        messages.success(request, act.done)
        if act.ends_on_list:
            return redirect(admin_url(self.model, "changelist"))
        return redirect(admin_url(self.model, "change", pk))


def admin_page(
    owner: admin.ModelAdmin[Any], request: HttpRequest, template: str, context: dict[str, Any]
) -> TemplateResponse:
    shared = owner.admin_site.each_context(request) | {"opts": owner.opts}
    return TemplateResponse(request, template, shared | context)
