"""A night's photos, and the addresses of every page with a picture."""
