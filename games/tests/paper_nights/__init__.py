"""Random nights on paper, against a model that shares no code with the app."""
