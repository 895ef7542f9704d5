from django.urls import path

from .views import answering, by_link, joining, pages, planning

urlpatterns = [
    path("schedule/", pages.schedule, name="schedule"),
    path("schedule/print/", pages.printable_year, name="printable_year"),
    path("schedule/share/", pages.share, name="share_schedule"),
    path("schedule/calendar.ics", pages.year_calendar, name="year_calendar"),
    path("schedule/rotation/", planning.hostess_order, name="rotation"),
    path("schedule/pattern/", planning.meeting_pattern, name="meeting_pattern"),
    path("nights/add/", planning.add_night, name="add_night"),
    path("nights/<int:night_id>/", pages.night, name="night"),
    path("nights/<int:night_id>/calendar.ics", pages.night_calendar, name="night_calendar"),
    path("nights/<int:night_id>/answer/", answering.answer, name="answer"),
    path("nights/<int:night_id>/sub/", answering.sub_reply, name="sub_reply"),
    path("nights/<int:night_id>/bring/", answering.bring, name="bring"),
    path("nights/<int:night_id>/spare-seat/", answering.spare_seat, name="spare_seat"),
    path("nights/<int:night_id>/edit/", planning.edit_night, name="edit_night"),
    path("nights/<int:night_id>/cancel/", planning.cancel_night, name="cancel_night"),
    path("nights/<int:night_id>/restore/", planning.restore_night, name="restore_night"),
    path("nights/<int:night_id>/swap/", planning.swap, name="swap"),
    path("nights/<int:night_id>/swap/<int:other_id>/", planning.answer_swap, name="answer_swap"),
    path("seats/<int:seat_id>/", answering.seat, name="seat"),
    path("tell/", answering.errands, name="errands"),
    path("members/add/", joining.add_member, name="add_member"),
    path("members/<int:member_id>/kind/", joining.change_kind, name="change_kind"),
    path("members/<int:member_id>/retire/", joining.retire_member, name="retire_member"),
    path("answer/<slug:token>/", by_link.answer_link, name="answer_link"),
    path("sub/<slug:token>/", by_link.sub_link, name="sub_link"),
    path("sub/<slug:token>/calendar.ics", by_link.sub_calendar, name="sub_calendar"),
    path("calendar/<slug:token>/bunco.ics", by_link.calendar_feed, name="calendar_feed"),
    path("club/<slug:token>/", by_link.club_link, name="club_link"),
]
