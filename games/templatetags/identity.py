"""The site's public address and its avatars, for any page."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.preferences import AVATARS

register = template.Library()

_AVATAR_NAMES = {
    "rat": _("Rat"),
    "cat": _("Cat"),
    "jackal": _("Jackal"),
    "falcon": _("Falcon"),
    "ibis": _("Ibis"),
    "cobra": _("Cobra"),
    "scarab": _("Scarab"),
    "crocodile": _("Crocodile"),
    "hippo": _("Hippo"),
    "lion": _("Lion"),
    "ram": _("Ram"),
    "frog": _("Frog"),
}


@register.simple_tag
def avatars() -> list[tuple[str, object]]:
    return [(key, _AVATAR_NAMES[key]) for key in AVATARS]


@register.simple_tag(takes_context=True)
def site_address(context: template.Context) -> str:
    """Without a final slash. Some error pages are made with no request."""
    request: HttpRequest | None = context.get("request")
    return settings.PUBLIC_URL or (request.build_absolute_uri("/").rstrip("/") if request else "")
