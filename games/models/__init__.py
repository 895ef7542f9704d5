from .game import Game, LogEntry, RollOff, Sheet
from .play import Mark, Table, Tap
from .outcome import Award

__all__ = ["Award", "Game", "LogEntry", "Mark", "RollOff", "Sheet", "Table", "Tap"]
