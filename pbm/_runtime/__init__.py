"""Worker processes, locks, alarms, and keeping slow work from holding up the event loop."""
