"""The pages of the operator's switches."""

from typing import Any, TypeVar

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts.guests import signed_in
from games.admin.acts import admin_page
from games.admin.forms import NoticeForm
from games.bots.levels import LEVELS
from games.bots.roster import on_duty
from games.models import Bot, Maintenance
from games.moderation import rights, switches

M = TypeVar("M", bound=Model)


class OnePage(admin.ModelAdmin[M]):
    """It has a page of its own in place of the list, and none for its rows."""

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name)]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Maintenance)
class MaintenanceAdmin(OnePage[Maintenance]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        by = signed_in(request)
        rights.require(rights.may_pause(by))
        if "resume" in request.POST:
            switches.allow_new_games(by)
            messages.success(request, _("New games are allowed."))
            return redirect(request.path)
        posted = request.POST if request.method == "POST" else None
        notice = Maintenance.objects.values_list("notice", flat=True).first()
        form = NoticeForm(posted, initial={"notice": notice})
        if form.is_valid():
            switches.stop_new_games(by, form.cleaned_data["notice"])
            messages.success(request, _("New games are stopped."))
            return redirect(request.path)
        return admin_page(self, request, "admin/maintenance.html", {"title": _("Maintenance"), "form": form})


@admin.register(Bot)
class BotAdmin(OnePage[Bot]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        by = signed_in(request)
        rights.require(rights.may_switch_bots(by))
        if request.method == "POST":
            key = request.POST.get("on") or request.POST.get("off")
            if key not in LEVELS:
                raise BadRequest
            switches.switch_bot(key, by, is_on="on" in request.POST)
            return redirect(request.path)
        context = {"title": _("Bots"), "levels": LEVELS.values(), "on_duty": on_duty()}
        return admin_page(self, request, "admin/bots.html", context)
