from .night import Night

__all__ = ["Night"]
