"""Tournaments: entries, pairings and standings."""
