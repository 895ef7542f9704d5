"""The figures that the product is held to, as multiples of the baseline."""

from .evening import BELL, BUNCO, FIRST_TALLY, TAP

EVERYDAY = {
    "Home": "/",
    "Schedule": "/schedule/",
    "Members": "/members/",
    "Rules": "/rules/",
}
IN_PLAY = {"Pad": "pad/", "Hostess's screen": "host/", "Tally sheets": "tally/"}
HOSTESS_HOME = "Home, as the hostess"
SUB_HOME = "Home, as a sub with a seat on offer"
MEMBERS_NIGHT = "A night’s page, as a member"
TARGETS = {
    **dict.fromkeys([*EVERYDAY, *IN_PLAY, FIRST_TALLY], 2.8),
    **dict.fromkeys(["Home", "Schedule", HOSTESS_HOME, SUB_HOME], 2.2),
    MEMBERS_NIGHT: 2.8,
    "/nights/N/": 2.8,
    "/nights/N/dues/": 4,
    "/money/": 4,
    "/history/": 4,
    "/history/all-time/": 4,
    "/history/players/N/": 4,
    "/history/players/N/N/": 4,
    "/history/champions/": 4,
    TAP: 4,
    BUNCO: 4,
    BELL: 8,
}
# With 100 sheets to draw.
AT_A_PARTY = {"Tally sheets": 4, FIRST_TALLY: 4}
MOST_SLOWDOWN = 1.2
MOST_MEGABYTES = 130
