"""What carries mail: the listener, the IMAP mailbox, the relay and the Maildir."""
