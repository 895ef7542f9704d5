from django.urls import path

from . import views
from .notebook import views as notebook

urlpatterns = [
    path("history/", views.season, name="history"),
    path("history/<int:year>/", views.season, name="season"),
    path("history/all-time/", views.all_time, name="all_time"),
    path("history/fuzzy-dice/", views.trophy_travels, name="trophy_travels"),
    path("history/nights/<int:night_id>/", views.recap, name="recap"),
    path("history/players/<int:member_id>/", views.player_page, name="player"),
    path("history/players/<int:member_id>/<int:year>/", views.her_year, name="player_season"),
    path("history/champions/", views.roll_of_champions, name="champions"),
    path("history/notebook/", notebook.notebook, name="notebook"),
    path("history/notebook/add/", notebook.night, name="add_old_night"),
    path("history/notebook/<int:old_id>/", notebook.night, name="old_night"),
    path("history/notebook/<int:old_id>/remove/", notebook.remove, name="remove_old_night"),
    path("history/notebook/<int:old_id>/undo/", notebook.remove, {"lot": True}, "undo_notebook"),
    path("history/notebook/names/", notebook.who_is_who, name="notebook_names"),
    path("history/notebook/names/<int:name_id>/", notebook.name, name="notebook_name"),
]
