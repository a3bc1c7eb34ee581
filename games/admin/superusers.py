"""The admin for users and groups, which only superusers may edit. Each edit is logged."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db import transaction
from django.db.models import Model
from django.forms import CheckboxSelectMultiple, ModelMultipleChoiceField, ValidationError
from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import signed_in
from accounts.models import User
from games.models import Action
from games.moderation.locks import REPEAT_WINDOW, lock_user

M = TypeVar("M", bound=Model)


class _Rows(ModelMultipleChoiceField[Any]):
    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite cannot be asked about a key of over 64 bits.
            raise ValidationError(self.error_messages["invalid_list"], code="invalid_list") from None


class EditedBySuperusers(admin.ModelAdmin[M]):
    """No permission opens these forms, since whoever can edit a user or a group can give themselves more."""

    edits_are: Action.Kind
    filter_horizontal = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return signed_in(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return signed_in(request).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return signed_in(request).is_superuser

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> M | None:
        """Django edits and deletes in a transaction. A double click's second request waits for the first."""
        if request.method == "POST" and transaction.get_connection().in_atomic_block:
            lock_user(signed_in(request))
        return super().get_object(request, object_id, from_field)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Uses checkboxes for many-to-many fields, since Django's own widgets break the CSP."""
        if db_field.many_to_many:
            boxes = {"form_class": _Rows, "widget": CheckboxSelectMultiple}
            return self.formfield_for_manytomany(db_field, request, **boxes | kwargs)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def log_addition(self, request: HttpRequest, obj: M, message: Any) -> Any:
        self._log(request, obj, f"added; {message}")

    @transaction.atomic
    def log_change(self, request: HttpRequest, obj: M, message: Any) -> Any:
        """A form that is sent twice changes nothing the second time, unless it sets a password."""
        by = signed_in(request)
        lock_user(by)
        just_logged = Action.objects.filter(
            by=by, user=obj.pk, detail=message, at__gt=timezone.now() - REPEAT_WINDOW
        )
        if message and not (message == "password" and just_logged.exists()):
            self._log(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for record in queryset:
            self._log(request, record, "deleted")

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """The rights as they now are, and only the names of the other fields."""
        return ", ".join(_describe(name, form.cleaned_data.get(name)) for name in form.changed_data)

    def _log(self, request: HttpRequest, record: M, change: str) -> None:
        """Writes to the moderation log, because Django's own log can be edited."""
        user = record if isinstance(record, User) else None
        detail = change if user else f"{record}: {change}"
        Action.objects.create(kind=self.edits_are, by=signed_in(request), user=user, detail=detail)


def _describe(field: str, value: Any) -> str:
    if field in {"groups", "permissions"}:
        return f"{field}=[{', '.join(getattr(item, 'codename', item.name) for item in value)}]"
    return f"{field}={value}" if isinstance(value, bool) else field
