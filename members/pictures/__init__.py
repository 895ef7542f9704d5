"""Pictures of any kind: making them safe and small, keeping them, and faces."""
