"""Until now any stored address could reset a password. These go on doing so; new ones must be confirmed."""

from typing import Any

from django.db import migrations


def keep_addresses(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("account", "EmailAddress").objects.using(schema_editor.connection.alias)
    for pk in list(rows.order_by("-verified", "-primary", "pk").values_list("pk", flat=True)):
        row = rows.select_related("user").get(pk=pk)
        if not row.user.email:
            row.user.email = row.email
            row.user.save(update_fields=["email"])
        # allauth's table lets only one account have an address as verified.
        is_free = not rows.filter(email=row.email, verified=True).exists()
        if is_free and row.email.lower() != row.user.email.lower():
            rows.filter(pk=pk).update(verified=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_mail"), ("account", "0009_emailaddress_unique_primary_email")]
    operations = [migrations.RunPython(keep_addresses, migrations.RunPython.noop)]
