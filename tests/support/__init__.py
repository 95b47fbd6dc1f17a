"""What the tests share: harnesses, and real mail servers on loopback."""
