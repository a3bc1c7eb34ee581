"""Lets those who were renamed earlier sign in with their old name, unless somebody has it now."""

from typing import Any

from django.db import migrations

from accounts import names


def keep_former_names(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(alias)
    former = apps.get_model("accounts", "FormerName").objects.using(alias)
    renames = apps.get_model("games", "Action").objects.using(alias).filter(kind="rename", user__in=users)
    for user_id, name in renames.order_by("-id").values_list("user", "old_name"):
        # A name may since have been struck out of the log, which leaves three dots.
        if "…" not in name and not users.filter(name_key=names.key(name)).exists():
            look, lower = names.looks(name)
            kept = {"user_id": user_id, "username": name, "name_look": look, "name_look_lower": lower}
            former.get_or_create(name_key=names.key(name), defaults=kept)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_looks_of_names"), ("games", "0001_initial")]

    operations = [migrations.RunPython(keep_former_names, migrations.RunPython.noop)]
