from .game import Game, LogEntry, Receipt, Round
from .history import Award, NightResult, Partnership
from .notebook import NotebookName, NotebookNight
from .own_rules import OwnRules, rules_for
from .play import Hold, Seating, Tally, Tap
from .sheets import CopiedResult, RollOff, Sheet, Stint, TrophyWord

__all__ = [
    "Award",
    "CopiedResult",
    "Game",
    "Hold",
    "LogEntry",
    "NightResult",
    "NotebookName",
    "NotebookNight",
    "OwnRules",
    "Partnership",
    "Receipt",
    "RollOff",
    "Round",
    "Seating",
    "Sheet",
    "Stint",
    "Tally",
    "Tap",
    "TrophyWord",
    "rules_for",
]
