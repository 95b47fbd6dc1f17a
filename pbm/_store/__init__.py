"""The SQLite database: its schema, its transactions, and counters kept in it."""
