"""Backups, restoring, moving to another machine, and checking the database."""
