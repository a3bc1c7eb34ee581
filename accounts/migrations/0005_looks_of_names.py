"""Works out how each existing name looks. Names that look alike all stay."""

from typing import Any

from django.db import migrations

from accounts import names

BATCH = 1000


def fill_looks(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection
    users = apps.get_model("accounts", "User").objects.using(database.alias).order_by("pk")
    update = "UPDATE accounts_user SET name_look = %s, name_look_lower = %s WHERE id = %s"
    last = 0
    while batch := list(users.filter(pk__gt=last).values_list("pk", "username")[:BATCH]):
        with database.cursor() as cursor:
            cursor.executemany(update, [(*names.looks(name), pk) for pk, name in batch])
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_names_and_notices")]

    operations = [migrations.RunPython(fill_looks, migrations.RunPython.noop)]
