from django.urls import path

from . import views

urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("setup/<slug:token>/<slug:step>/", views.setup, name="setup_step"),
    path("welcome/", views.welcome, name="welcome"),
]
