"""A letter's way out: notifications, the outbox, reply tokens and bounces."""
