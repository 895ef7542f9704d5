from django.urls import path

from bunco_club.backup import views

urlpatterns = [
    path("backups/", views.backups, name="backups"),
    path("backups/download/", views.download_backup, name="download_backup"),
    path("backups/spreadsheets/", views.download_export, name="download_export"),
]
