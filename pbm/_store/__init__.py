"""The SQLite database: its schema, its migrations and its transactions.

Each table's queries live with its owner; tests/store/test_owners.py lists them.
"""
