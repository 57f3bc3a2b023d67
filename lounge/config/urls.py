from django.contrib import admin
from django.urls import include, path

from lounge.realtime import versions
from lounge.server import colours, downloads, errors

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("", include("lounge.hall.urls")),
    path("", include("lounge.tables.urls")),
    path("", include("lounge.champions.urls")),
    path("", include("lounge.ratings.urls")),
    path("", include("lounge.home.urls")),
    path("", include("lounge.solo.urls")),
    path("", include("lounge.reviews.urls")),
    path("", include("lounge.nights.urls")),
    path("", include("lounge.clubs.urls")),
    path("", include("lounge.alerts.urls")),
    path("", include("lounge.offline.urls")),
    path("", include("lounge.profiles.urls")),
    path("", include("lounge.desk.urls")),
    path("", include("lounge.server.install")),
    path("", include("lounge.lib.brand.urls")),
    path("colours/", colours.choose, name="colours"),
    path("reload/", versions.reload, name="reload"),
    path("accounts/", include("accounts.urls")),
    path("admin/backup/", downloads.backup, name="backup"),
    path("admin/", admin.site.urls),
]
