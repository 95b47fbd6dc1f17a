"""Accounts, their addresses and their passwords."""
