"""Every address of the site."""

from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from ers_site.readiness import healthz, readyz

# One address serves every language and release, so a browser must ask whether its copy still holds.
catalog = gzip_page(
    conditional_page(cache_control(no_cache=True)(JavaScriptCatalog.as_view(packages=["games"])))
)

handler500 = "ers_site.errors.error_page"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("jsi18n/", catalog, name="javascript-catalog"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include("games.api.urls")),
    path("", include("games.urls")),
]
