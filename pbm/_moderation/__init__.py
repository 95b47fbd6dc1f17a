"""What a moderator can see and do. Each change is one transaction, with its audit row."""
