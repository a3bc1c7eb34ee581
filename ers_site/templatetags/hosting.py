"""The checklist and the version, for the admin's pages."""

from django import template
from django.utils import timezone

from ers_site import VERSION
from ers_site.hosting import checklist

register = template.Library()


@register.simple_tag
def slap_version() -> str:
    return VERSION


@register.simple_tag
def things_to_do() -> list[checklist.Item]:
    return list(checklist.items(timezone.now()))
