"""Tags for every template: the operator's choices, also where there is no request, and links."""

from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts import admission, site

register = template.Library()


@register.simple_tag
def this_site() -> site.Site:
    return site.known()


@register.simple_tag
def site_name() -> str:
    return site.known().name


@register.filter
def may_sign_up(request: HttpRequest | str | None) -> bool:
    if isinstance(request, HttpRequest) and hasattr(request, "session"):
        return admission.may_sign_up(request)
    return site.known().sign_up == site.Site.SignUp.OPEN


@register.simple_tag
@lru_cache(4096)
def link(name: str, *arguments: str) -> str:
    """As Django's `url`, but remembered. It is for addresses that every page has, or every row of a list."""
    return reverse(name, args=arguments)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str) -> str:
    is_current = getattr(context.get("request"), "path", None) == link(name)
    opening = '<a href="{}" aria-current="page">' if is_current else '<a href="{}">'
    return format_html(opening + "{}</a>", link(name), label)
