"""A mail that asks for the mail to stop, or to leave: what it asks, and what is done."""
