"""Copies of the club: backups that can be restored, and exports that people can read."""
