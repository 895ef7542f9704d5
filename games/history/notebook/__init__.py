"""The club's old notebook: file -> rows -> nights -> history.

A notebook says who hosted and who won a prize, and that is all that is kept. It says nothing of
wins, losses, money or who else came.
"""

MAX_ROWS = 5000
MAX_PEOPLE = 1000
# Hostesses and winners, in one night and in one file.
MAX_NAMES_A_NIGHT = 60
MAX_NAMES = 30_000
LONGEST_NAME = 60
LONGEST_NOTE = 1000


class Unclear(Exception):
    """Why a row can't be read, and how to put it right."""
