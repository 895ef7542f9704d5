from django.urls import include, path

from . import home, worker

urlpatterns = [
    path("", home.home, name="home"),
    path("worker.js", worker.worker, name="worker"),
    path("kept/", worker.kept_schedule, name="kept_schedule"),
    path("", include("games.urls")),
    path("", include("schedule.urls")),
    path("", include("members.urls")),
    path("", include("schedule.money.urls")),
    path("", include("schedule.photos.urls")),
    path("", include("games.views.money")),
    path("", include("games.rules_pages.urls")),
    path("", include("games.history.urls")),
    path("", include("games.merging.urls")),
    path("", include("games.printing.urls")),
    path("", include("bunco_club.setup.urls")),
    path("", include("bunco_club.backup.urls")),
]

handler400 = "bunco_club.server.errors.bad_request"
handler500 = "bunco_club.server.errors.server_error"
