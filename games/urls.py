"""Each of a night's pages, with the least that a visitor needs to open it."""

from django.urls import URLPattern, path

from .keys import Level
from .views import (
    catch_up,
    door,
    emcee,
    held,
    live,
    paper,
    players,
    prizes,
    rounds,
    tally,
    tonight,
    tools,
    totals,
    trophies,
    tv,
    tv_code,
)
from .views.guard import NightView, by_key, by_sign_in

# Open to a QR code's holder as well as to members.
_SHARED: list[tuple[str, NightView, Level, str]] = [
    ("stream/", live.stream, Level.WATCH, "stream"),
    ("tally/", tally.tally, Level.WATCH, "tally"),
    ("leaders/", tv.leaders, Level.WATCH, "leaders"),
    ("winners/", prizes.winners, Level.WATCH, "winners"),
    ("news/", emcee.news, Level.WATCH, "news"),
    ("voice/", emcee.voice, Level.WATCH, "voice"),
    ("totals/", totals.totals, Level.SHEETS, "totals"),
    ("totals/<int:sheet_id>/", totals.one_sheet, Level.SHEETS, "hand_in"),
    ("act/", live.act, Level.TABLE, "act"),
    ("held/", held.held, Level.ROOM, "held"),
]
_MEMBERS: list[tuple[str, NightView, Level, str]] = [
    ("play/", tonight.right_screen, Level.WATCH, "play"),
    ("tv/", live.tv, Level.WATCH, "tv"),
    ("picture.png", emcee.night_picture, Level.WATCH, "night_picture"),
    ("pad/", live.pad, Level.TABLE, "pad"),
    ("pad/<int:table>/", live.pad, Level.ROOM, "table_pad"),
    ("host/", live.host, Level.ROOM, "host"),
    ("door/", door.door, Level.HOSTESS, "door"),
    ("seats/", door.seats, Level.HOSTESS, "seats"),
    ("seats/discard/", door.discard, Level.HOSTESS, "discard_draw"),
    ("start/", door.start, Level.HOSTESS, "start_play"),
    ("players/", players.players, Level.HOSTESS, "players"),
    ("players/arrive/", players.arrive, Level.HOSTESS, "arrive"),
    ("players/<int:sheet_id>/leave/", players.leave, Level.HOSTESS, "leave"),
    ("tools/", tools.tools, Level.HOSTESS, "tools"),
    ("tv/add/", tv_code.add_tv, Level.HOSTESS, "add_tv"),
    ("rounds/", rounds.rounds, Level.HOSTESS, "rounds"),
    ("rounds/<int:round_>/", rounds.one_round, Level.HOSTESS, "round"),
    ("catch-up/", catch_up.catch_up, Level.HOSTESS, "catch_up"),
    ("log/", tools.log, Level.HOSTESS, "log"),
    ("paper/", paper.paper_totals, Level.HOSTESS, "paper_totals"),
    ("fuzzy-dice/", trophies.trophy, Level.HOSTESS, "hand_trophy"),
    ("end/", prizes.end, Level.HOSTESS, "end_play"),
    ("prizes/", prizes.prizes, Level.HOSTESS, "prizes"),
    ("prizes/roll-off/", prizes.roll_off, Level.HOSTESS, "roll_off"),
    ("resume/", prizes.resume, Level.HOSTESS, "resume_play"),
    ("close/", prizes.close, Level.HOSTESS, "close_night"),
    ("reopen/", prizes.reopen, Level.HOSTESS, "reopen_night"),
    ("abandon/", prizes.abandon, Level.HOSTESS, "abandon_night"),
]

urlpatterns: list[URLPattern] = [
    path("tonight/", tonight.tonight, name="tonight"),
    path("tv/", tv_code.on_the_tv, name="tv_code"),
    *(
        path(f"nights/<int:night_id>/{route}", by_sign_in(view, level), name=name)
        for route, view, level, name in [*_SHARED, *_MEMBERS]
    ),
    path("key/<slug:token>/", by_key(live.keys_screen, Level.WATCH), name="key"),
    *(
        path(f"key/<slug:token>/{route}", by_key(view, level), name=f"key_{name}")
        for route, view, level, name in _SHARED
    ),
]
