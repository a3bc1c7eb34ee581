"""Registers accounts with Django."""

from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in

        from accounts import personal_data, signals, tokens  # noqa: F401 (tokens has receivers)

        user = self.get_model("User")
        pre_delete.connect(personal_data.erase_from_history, user)
        post_delete.connect(signals.shut_out_on_commit, user)
        user_logged_in.connect(personal_data.keep_name_out_of_session)
