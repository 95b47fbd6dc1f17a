"""Users, their addresses, passwords, preferences and limits."""
