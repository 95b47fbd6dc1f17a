"""Users, their addresses, passwords, preferences and rations."""
