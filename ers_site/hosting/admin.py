"""The admin's Site page, and the test message."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import mail, site
from accounts.guests import signed_in
from accounts.models import Mail
from accounts.site import Site, absolute_url
from ers_site.hosting.forms import SiteForm
from games.admin.acts import admin_page
from games.admin.switches import OnePage
from games.moderation import rights
from games.moderation.locks import REPEAT_WINDOW, lock_user
from games.views.acts import check_rate


@admin.register(Site)
class SiteAdmin(OnePage[Site]):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(_send_test_message))
        return [path("mail/", view, name="test_mail"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        by = signed_in(request)
        rights.require(by.is_superuser)
        if request.method != "POST":
            form = SiteForm(instance=site.stored())
        else:
            with transaction.atomic():
                Site.objects.get_or_create()
                form = SiteForm(request.POST, request.FILES, instance=Site.objects.select_for_update().get())
                if form.is_valid():
                    form.apply(by)
                    messages.success(request, _("The site's settings are saved."))
                    return redirect(request.path)
        saved = site.stored()
        link = absolute_url(request, reverse("site-invitation", args=[saved.invitation]))
        context = {"title": _("Site"), "form": form, "saved": saved, "invitation": link}
        return admin_page(self, request, "admin/site.html", context)


@transaction.atomic
def _send_test_message(request: HttpRequest) -> HttpResponse:
    by = signed_in(request)
    rights.require(by.is_superuser)
    lock_user(by)
    try:
        address = forms.EmailField(max_length=254).clean(request.POST.get("address"))
        check_rate(request, "test_mail")
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
        return redirect("admin:index")
    if not Mail.objects.filter(
        user=by, address=address, created_at__gt=timezone.now() - REPEAT_WINDOW
    ).exists():
        subject = site.known().name + ": " + _("A test message")
        mail.queue(EmailMessage(subject, _("If you can read this, the site's mail works."), to=[address]), by)
    messages.success(request, _("The test message is in the outbox. Reload this page to see how it went."))
    return redirect("admin:index")
