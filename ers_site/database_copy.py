"""Copies every row from one database to another with the same tables."""

from itertools import islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

_BATCH = 1000


def copy_rows(source: str, target: str) -> int:
    """Replace all that `target` holds, in one transaction, keeping every id. Returns the number of rows.

    Django's own dump and load would round times to milliseconds, and hold the whole site in memory.
    """
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    database = connections[target]
    with transaction.atomic(target), database.cursor() as cursor:
        # Migrating made permissions and groups, under ids of its own.
        for model in models:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        copied = sum(_copy_table(model, source, target) for model in models)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied


def _copy_table(model: type[Model], source: str, target: str) -> int:
    database = connections[target]
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quoted = [
        database.ops.quote_name(name) for name in (model._meta.db_table, *(f.column or "" for f in fields))
    ]
    insert = f"INSERT INTO {quoted[0]} ({', '.join(quoted[1:])}) VALUES ({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(_BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(insert, batch)
    return model._base_manager.using(target).count()
