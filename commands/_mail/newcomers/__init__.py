"""A stranger's first mail, and their answer to a welcome or an invitation."""
