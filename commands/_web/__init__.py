"""What people tap: the web board."""
