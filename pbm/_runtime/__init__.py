"""Worker processes, locks and alarms."""
