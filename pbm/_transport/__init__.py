"""How mail gets in and out: the listener, the mailbox and the relay."""
