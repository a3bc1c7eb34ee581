"""The operator's choices, also for a page or a message that is made without a request."""

from django import template
from django.http import HttpRequest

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
