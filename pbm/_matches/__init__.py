"""Matches between people. `perform.perform` is the only way to change one."""
