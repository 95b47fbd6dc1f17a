"""The SQLite database: its schema, its migrations and its transactions.

Each table's queries live with its owner; docs/architecture.md lists them.
"""
