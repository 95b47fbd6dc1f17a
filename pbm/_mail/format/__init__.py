"""Mail as bytes: reading what clients send, and writing what any client can show."""
