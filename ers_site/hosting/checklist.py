"""What the operator still has to do, or what is wrong, for the admin's front page."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts import mail, site
from accounts.models import Mail
from ers_site import backups
from ers_site.hosting.upkeep import BACKUP_EVERY


class Item(NamedTuple):
    topic: str
    is_done: bool
    words: str
    link: str = ""


def items(now: datetime) -> Iterator[Item]:
    chosen, page = site.current(), reverse("admin:accounts_site_changelist")
    if chosen.contact:
        yield Item(_("Contact"), True, chosen.contact)
    else:
        yield Item(_("Contact"), False, _("Say how players can reach you."), f"{page}#id_contact")
    if chosen.is_privacy_reviewed:
        yield Item(_("Privacy"), True, _("You have reviewed the privacy page."))
    else:
        yield Item(_("Privacy"), False, _("Review the privacy page."), f"{page}#privacy")
    if settings.PUBLIC_URL.startswith("https://"):
        yield Item("HTTPS", True, settings.PUBLIC_URL)
    else:
        advice = _(
            "Passwords travel unencrypted. Put a proxy in front, and set ERS_PUBLIC_URL to its https address."
        )
        yield Item("HTTPS", False, advice)
    yield _backup(now, f"{page}#id_backups_kept")
    yield _mail()


def _backup(now: datetime, page: str) -> Item:
    topic = _("Backup")
    if not backups.has_the_database(settings.DATA_DIR):
        return Item(
            topic, False, _("Back up the database with its own tools. Slap cannot see those backups.")
        )
    if (made := backups.last_made(settings.DATA_DIR)) is None:
        return Item(topic, False, _("There has been no backup. Switch daily ones on."), page)
    words = _("The last one was made %(time)s ago.") % {"time": timesince(made, now, depth=1)}
    return Item(topic, now - made < 2 * BACKUP_EVERY, words, page)


def _mail() -> Item:
    topic, outbox = _("Mail"), reverse("admin:accounts_mail_changelist")
    if not mail.has_server():
        advice = _("Mail is only printed on the server's console. Set EMAIL_URL and EMAIL_FROM.")
        return Item(topic, False, advice)
    latest = Mail.objects.order_by("-id").first()
    if latest is None:
        return Item(topic, False, _("No message has gone out in the last week. Send a test."))
    if latest.status == Mail.Status.SENT:
        return Item(topic, True, _("The mail server took the last message."), outbox)
    if latest.error:
        return Item(
            topic, False, _("The last message was not sent: %(error)s") % {"error": latest.error}, outbox
        )
    return Item(topic, False, _("The last message is waiting to be sent."), outbox)
