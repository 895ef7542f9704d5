from django.urls import path

from .views import printing

urlpatterns = [
    path("nights/<int:night_id>/print/", printing, {"page": "choose"}, name="printing"),
    path("nights/<int:night_id>/print/sheets/", printing, {"page": "sheets"}, name="print_sheets"),
    path("nights/<int:night_id>/print/pads/", printing, {"page": "pads"}, name="print_pads"),
    path("nights/<int:night_id>/print/cards/", printing, {"page": "cards"}, name="print_cards"),
]
