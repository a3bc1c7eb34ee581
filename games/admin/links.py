"""Addresses and links between the admin's pages."""

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User


def admin_url(model: type[Model], page: str, *args: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def link(url: str, text: object) -> str:
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, text)


def user_link(user: User | None, user_id: int | None) -> str:
    if user:
        return link(admin_url(User, "change", user.pk), user)
    return _("Deleted player #%(number)s") % {"number": user_id} if user_id else ""
