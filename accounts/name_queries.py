"""Finds users and former names by a name, or by what it looks like."""

from typing import Any

from django.db import connection, models

from accounts import names


def named(rows: models.QuerySet[Any], name: str) -> models.QuerySet[Any]:
    """The row with this name in any case or Unicode form, if there is one.

    An exact key is tried first, since two names from an earlier release may differ only by a dotless i.
    """
    exact = rows.filter(name_key=names.key(name))
    return exact if exact.exists() else named_caselessly(rows, name)


def named_caselessly(rows: models.QuerySet[Any], name: str) -> models.QuerySet[Any]:
    """For a name whose exact key no row has."""
    alike = rows.filter(name_look_lower=names.looks(name)[1]).values_list("pk", "username")
    found = [pk for pk, username in alike if names.caseless(username) == names.caseless(name)]
    return rows.filter(pk=found[0]) if len(found) == 1 else rows.none()


def looking_like(name: str) -> models.Q:
    looks = names.looks(name)
    return (
        models.Q(name_key=names.key(name))
        | models.Q(name_look__in=looks)
        | models.Q(name_look_lower__in=looks)
    )


def lock_looks(name: str) -> None:
    """Takes advisory locks, so that look-alike names are claimed one at a time. SQLite needs none.

    A unique index cannot do this, because look-alikes from an earlier release keep their names.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for look in sorted(set(names.looks(name))):
                cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [look])
