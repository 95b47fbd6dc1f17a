"""Accounts and their addresses."""
