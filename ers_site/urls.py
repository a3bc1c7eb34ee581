"""Every address of the site."""

from django.contrib import admin
from django.urls import include, path, re_path

import social.api
import solo.api
import tournaments.api
from ers_site import catalog, home, shared_static
from ers_site.hosting import crawlers, pages
from ers_site.readiness import healthz, readyz
from games.api.urls import with_routers

handler400 = "ers_site.errors.bad_request"
handler500 = "ers_site.errors.error_page"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("jsi18n/", catalog.script, name="javascript-catalog"),
    re_path(r"^static/(?P<release>[0-9a-f]{12})/(?P<name>[ -~]{1,255})$", shared_static.serve),
    path("i18n/", include("django.conf.urls.i18n")),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include(with_routers(social.api.router, solo.api.router, tournaments.api.router))),
    path("", home.page, name="home"),
    path("games.html", home.games, name="home-games"),
    *(path(f"{kind}/", pages.page, {"kind": kind}, name=kind) for kind in ("about", "privacy", "terms")),
    path("logo", pages.logo, name="logo"),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("", include("games.urls")),
    path("", include("solo.urls")),
    path("", include("social.urls")),
    path("tournaments/", include("tournaments.urls")),
]
