from django.urls import path

from .views import notices, sign_in

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-in/email/", sign_in.ask_for_link, name="ask_for_link"),
    path("hello/<slug:token>/", sign_in.open_link, name="open_link"),
    path("sign-out/", sign_in.sign_out, name="sign_out"),
    path("notices/<int:message_id>/dismiss/", notices.dismiss_notice, name="dismiss_notice"),
]
