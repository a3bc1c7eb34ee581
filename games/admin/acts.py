"""Gives a record's page its buttons, each of which leads to a form that calls one moderation function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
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
from games.live.store.base import StoreDown
from games.moderation import rights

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


class Acting(admin.ModelAdmin[M]):
    acts: tuple[Act, ...] = ()

    def details(self, request: HttpRequest, record: M) -> dict[str, Any]:
        """What the record's page shows besides its fields."""
        return {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.act_view)
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        own = [path(f"<str:pk>/{act.name}/", view, {"act": act}, f"{prefix}_{act.name}") for act in self.acts]
        return [*own, *super().get_urls()]

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> M | None:
        return None if "\0" in object_id else super().get_object(request, object_id, from_field)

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
            raise Http404
        by, page = signed_in(request), admin_url(self.model, "change", record.pk)
        rights.require(act.is_allowed(by, record))
        form = act.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                act.perform(record, by, **form.cleaned_data)
            except ValidationError as refusal:
                form.add_error(None, refusal)
            except (StoreDown, TimeoutError):
                form.add_error(None, _("The live tables do not answer. Try again when they do."))
            else:
                messages.success(request, act.done)
                return redirect(admin_url(self.model, "changelist") if act.ends_on_list else page)
        context = {"title": act.label, "act": act, "form": form, "record": record, "page": page}
        return admin_page(self, request, "admin/act.html", context)


def admin_page(
    owner: admin.ModelAdmin[Any], request: HttpRequest, template: str, context: dict[str, Any]
) -> TemplateResponse:
    shared = owner.admin_site.each_context(request) | {"opts": owner.opts}
    return TemplateResponse(request, template, shared | context)
