"""The way of a mail through the database: intake, the outbox, and manners towards senders."""
